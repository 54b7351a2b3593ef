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
	seededShare   = 0.3 // of a word's uses that must stand in such places, or it is a carrier word such as "food"
	longestSeeded = 2   // words
)

// surroundings are the words on either side of a value; empty at an end of the utterance.
type surroundings struct{ before, after string }

// An opening is a few content words, which could be a value.
type opening struct {
	surroundings
	words      []speech.Token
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
				if around != (surroundings{}) && !yield(opening{around, tokens[from : to+1], tokens[from].Start, tokens[to].End}) {
					return
				}
			}
		}
	}
}

// seeds is where unknown values are looked for.
type seeds struct {
	places   map[surroundings]*slot
	carriers map[string]bool // words that stand there at times, and mostly elsewhere
}

func learnSeeds(structure *model.Structure, known lexicon) seeds {
	if len(known.terms) == 0 {
		return seeds{}
	}
	s := seeds{seededPlaces(structure, known), make(map[string]bool)}
	uses, seeded := make(map[string]int), make(map[string]int)
	var tokens []speech.Token
	structure.Each(func(u *speech.Utterance, _ []discover.Mention) {
		tokens = speech.AppendTokens(tokens[:0], u.Text)
		for _, token := range tokens {
			uses[token.Text]++
		}
		for o := range openings(tokens) {
			for _, token := range o.words {
				seeded[token.Text] += count(s.places[o.surroundings] != nil)
			}
		}
	})
	for word, n := range uses {
		if n >= seedMentions && float64(seeded[word]) < seededShare*float64(n) {
			s.carriers[strings.Clone(word)] = true
		}
	}
	return s
}

// slot gives the slot whose value an opening is likely to be, or nil. A carrier word may be part of one, as in "north african".
func (s seeds) slot(o opening) *slot {
	if in := s.places[o.surroundings]; in != nil && slices.ContainsFunc(o.words, func(t speech.Token) bool { return !s.carriers[t.Text] }) {
		return in
	}
	return nil
}

// seededPlaces finds the surroundings that mark each slot's listed values.
func seededPlaces(structure *model.Structure, known lexicon) map[surroundings]*slot {
	type place struct {
		surroundings
		slot *slot
	}
	all, mentions, values := make(map[surroundings]int), make(map[place]int), make(map[place][]string)
	scanner := &scanner{lexicon: known}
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
	places := make(map[surroundings]*slot)
	for p, n := range mentions {
		if n >= seedMentions && len(values[p]) == seedValues && float64(n) >= seedPrecision*float64(all[p.surroundings]) {
			places[surroundings{strings.Clone(p.before), strings.Clone(p.after)}] = p.slot
		}
	}
	return places
}
