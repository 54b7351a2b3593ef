package ontology

import (
	"iter"
	"slices"
	"strings"

	"slotd/discover"
	"slotd/english"
	"slotd/model"
	"slotd/speech"
)

// Known values seed the search for more: where only a slot's values stand, an unknown word is likely to be one.
const (
	seedValues    = 3   // different known values that must have stood there
	seedMentions  = 10  // and how often in all
	seedPrecision = 0.7 // their share of all that stood there; lower finds more values, and more noise
	longestSeeded = 2   // words
)

// surroundings are the words on either side of a value; empty at an end of the utterance.
type surroundings struct{ before, after string }

// An opening is a few content words, which could be a value.
type opening struct {
	surroundings
	start, end int
}

func openings(tokens []speech.Token) iter.Seq[opening] {
	word := func(i int) string {
		if i < 0 || i >= len(tokens) || tokens[i].Kind == speech.Symbol {
			return ""
		}
		return tokens[i].Text
	}
	return func(yield func(opening) bool) {
		for from := range tokens {
			for to := from; to < min(from+longestSeeded, len(tokens)); to++ {
				if tokens[to].Kind != speech.Word || english.IsFunctionWord(tokens[to].Text) {
					break
				}
				around := surroundings{word(from - 1), word(to + 1)}
				if around != (surroundings{}) && !yield(opening{around, tokens[from].Start, tokens[to].End}) {
					return
				}
			}
		}
	}
}

// learnSeeds finds the surroundings that mark each slot's listed values.
func (l *Layout) learnSeeds(structure *model.Structure) map[surroundings]*slot {
	if len(l.lexicon.terms) == 0 {
		return nil
	}
	type place struct {
		surroundings
		slot *slot
	}
	all, mentions, values := make(map[surroundings]int), make(map[place]int), make(map[place][]string)
	scanner := &scanner{lexicon: l.lexicon}
	structure.Each(func(u *speech.Utterance, _ []discover.Mention) {
		found := scanner.scan(u.Text)
		for o := range openings(scanner.tokens) {
			at := slices.IndexFunc(found, func(f listed) bool { return f.start < o.end && o.start < f.end })
			switch {
			case at < 0:
				all[o.surroundings]++
			case found[at].start == o.start && found[at].end == o.end:
				t := found[at].terms[0]
				p := place{o.surroundings, t.slot}
				all[o.surroundings]++
				if mentions[p]++; len(values[p]) < seedValues && !slices.Contains(values[p], t.value) {
					values[p] = append(values[p], t.value)
				}
			}
		}
	})
	seeds := make(map[surroundings]*slot)
	for p, n := range mentions {
		if n >= seedMentions && len(values[p]) == seedValues && float64(n) >= seedPrecision*float64(all[p.surroundings]) {
			seeds[surroundings{strings.Clone(p.before), strings.Clone(p.after)}] = p.slot
		}
	}
	return seeds
}
