package discover

import (
	"math"
	"slices"

	"slotd/speech"
)

// A rival is a value that the best hypothesis lacks, with the belief in those that have it.
type rival struct {
	Mention
	belief float64
}

// mostHypotheses is how far down an n-best list values are looked for.
const mostHypotheses = 5

// beliefsIn shares a belief of 1 among the first hypotheses.
func beliefsIn(list []speech.Hypothesis) (beliefs [mostHypotheses]float64) {
	const temper = 0.5 // recognisers are too sure of themselves
	total := 0.0
	for rank, h := range list {
		beliefs[rank] = ratio(1, rank+1)
		if h.Scored && list[0].Scored {
			beliefs[rank] = math.Exp(temper * min(0, h.Score-list[0].Score))
		}
		total += beliefs[rank]
	}
	for rank := range list {
		beliefs[rank] /= total
	}
	return beliefs
}

// AppendRivals adds a value for each slot that dst[start:] lacks and enough of u's other hypotheses fill.
func (t *Tagger) AppendRivals(dst []Mention, start int, u *speech.Utterance) []Mention {
	if len(u.NBest) == 0 {
		return dst
	}
	t.utterance, t.unread = u, true
	list, needed := u.NBest[:min(len(u.NBest), mostHypotheses)], t.model.p.Rival
	beliefs, unread := beliefsIn(list), 1.0
	filled := func(slot int) bool {
		return slices.ContainsFunc(dst[start:], func(m Mention) bool { return m.Slot == slot })
	}
	t.rivals = t.rivals[:0]
	for rank, h := range list {
		if len(t.rivals) == 0 && unread < needed {
			break
		}
		if unread -= beliefs[rank]; h.Text == u.Text {
			continue
		}
		t.read(&t.other, h.Text)
		for _, sp := range t.knownValues(&t.other) {
			// A role needs the words around the value, which are in doubt too.
			if class := &t.model.classes[sp.class]; class.informs && class.slotCount() == 1 && class.slots[0] != noSlot && !filled(class.slots[0]) {
				t.support(Mention{Slot: class.slots[0], Value: sp.value, Said: t.other.written(sp.from, sp.to)}, beliefs[rank])
			}
		}
	}
	for _, r := range t.rivals {
		if r.belief >= needed && !filled(r.Slot) {
			dst = append(dst, r.Mention)
		}
	}
	return dst
}

func (t *Tagger) support(m Mention, belief float64) {
	i := slices.IndexFunc(t.rivals, func(r rival) bool { return r.Slot == m.Slot && r.Value == m.Value })
	if i < 0 {
		i, t.rivals = len(t.rivals), append(t.rivals, rival{Mention: m})
	}
	t.rivals[i].belief += belief
}
