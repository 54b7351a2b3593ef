package ontology

import (
	"math"
	"slices"
	"strings"

	"slotd/speech"
)

// handled reports whether the bot's own reading of an utterance got one of its mentions.
func handled(reading *speech.Reading, m mention, all []mention) bool {
	if reading.Missed {
		return false
	}
	if m.slot.requested {
		return true // a bot takes a request as an intent, and it has found one
	}
	is := func(got speech.SlotValue, m mention) bool {
		return strings.EqualFold(got.Value, m.said) || spell(got.Value) == spell(m.value) || spell(got.Value) == spell(m.said)
	}
	return slices.ContainsFunc(reading.Slots, func(got speech.SlotValue) bool {
		switch {
		case is(got, m):
			return true
		case slices.ContainsFunc(all, func(other mention) bool { return is(got, other) }):
			return false
		case m.slot.typ != "":
			return strings.ContainsAny(got.Value, "0123456789") // it has turned "tomorrow" into a date
		}
		// It has filled the right slot with a word of its own, and not with a mere part of what was said.
		b := m.slot.bot
		return b != nil && (strings.EqualFold(got.Slot, b.Name) || slices.Contains(b.Aliases, got.Slot)) &&
			got.Value != "" && !strings.Contains(m.value, strings.ToLower(got.Value))
	})
}

// confidence says how sure the recogniser was of some words, from 0 to 1, or gives -1 if that is not known.
func confidence(nbest []speech.Hypothesis, said string) float64 {
	if len(nbest) == 0 || !nbest[0].Scored {
		return -1
	}
	chances := !slices.ContainsFunc(nbest, func(h speech.Hypothesis) bool { return h.Score < 0 || h.Score > 1 })
	if !chances && len(nbest) == 1 {
		return -1 // a lone likelihood has nothing to be measured against
	}
	var best, with, total float64
	said = strings.ToLower(said)
	for _, h := range nbest {
		weight := math.Exp(min(0, h.Score-nbest[0].Score))
		if total += weight; strings.Contains(strings.ToLower(h.Text), said) {
			best, with = max(best, h.Score), with+weight
		}
	}
	if chances {
		return best
	}
	return with / total
}
