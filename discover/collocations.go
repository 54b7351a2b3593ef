package discover

import (
	"math"

	"slotd/english"
)

// A pairing is two neighbouring units, which may be a phrase.
type pairing struct {
	tokens    []token
	sides     [2]key
	count     int
	linked    bool // by linking words, or as verb and object
	adjective bool // a common one before a common noun, which may be one of several free choices
	modifier  bool // an ordinary word before a name: "premium economy"
	compound  bool // it has the shape of a compound noun, with no carrier word in it
}

// addCollocations joins neighbouring units that are seldom found apart.
func (l *lexicon) addCollocations(c *corpus, p *Params) {
	pairings, counts := l.countPairings(c, p)
	for _, pair := range pairings {
		if !twoThings(pair.tokens) && (pair.holds(counts, p) || pair.count >= fewestMentions && c.writtenAsOne(pair.tokens)) {
			l.add(pair.tokens)
		}
	}
}

// countPairings counts the pairings, and the units that they are made of.
func (l *lexicon) countPairings(c *corpus, p *Params) (map[key]*pairing, map[key]int) {
	const repeated = 10
	pairings, counts := map[key]*pairing{}, map[key]int{}
	for _, s := range c.sentences {
		// A text that many callers repeat is one way of speaking, but no accident.
		weight := 1 + 2*count(s.times >= repeated)
		for i, u := range s.units {
			left := u.key
			if u.typ == Count { // "one way"
				left = s.first(i).key
			} else if !u.content {
				continue
			}
			counts[left] += weight
			j := l.partner(s, i)
			if j == 0 {
				continue
			}
			k := phraseKey(s.tokens[u.from:s.units[j].to])
			if pairings[k] == nil {
				pairings[k] = l.newPairing(s, i, j, p.MinorWord*float64(len(c.turns)))
				pairings[k].sides[0] = left
			}
			pairings[k].count += weight
		}
	}
	return pairings, counts
}

// newPairing describes units i and j. A word is minor if it is said fewer times than major.
func (l *lexicon) newPairing(s *sentence, i, j int, major float64) *pairing {
	a, b, left, right := s.units[i], s.units[j], s.last(i), s.last(j)
	linked := j > i+1 || a.verb
	places := left.entry.Proper && (right.entry.Proper || l.regions[b.key]) // "Dallas Texas"
	// The first word may be as common as the "coffee" of "coffee machine". The last may not, or it would be the "food" of "thai food".
	minor := float64(right.said) < major && !right.carrier && (float64(left.said) < major || !a.name && !b.name && left.mostly(english.Noun))
	return &pairing{
		tokens:    s.tokens[a.from:b.to],
		sides:     [2]key{a.key, b.key},
		linked:    linked,
		adjective: !a.name && !b.name && left.mostly(english.Adjective),
		modifier:  !linked && a.content && left.ordinary() && b.name,
		compound:  minor && a.content && !a.verb && (j == i+1 || s.first(i+1).text == "of") && !places && (b.name || right.share(english.Noun) > 0.4),
	}
}

// holds reports whether the sides predict each other, or one of them hardly occurs without the other.
func (pair *pairing) holds(counts map[key]int, p *Params) bool {
	const (
		doubt = 1.2 // sightings put down to chance
		bound = 0.8 // the share of a word's uses that make it a part of one phrase
	)
	left, right := float64(counts[pair.sides[0]]), float64(counts[pair.sides[1]])
	if pair.count >= fewestMentions && pair.compound && float64(pair.count) >= bound*min(left, right) {
		return true
	}
	together, glue := float64(pair.count)-doubt, p.Glue
	if pair.linked {
		glue = p.LinkedGlue
	}
	if pair.adjective && together < bound*min(left, right) {
		return false
	}
	return together >= glue*math.Sqrt(left*right) || pair.modifier && together >= bound*left
}

// writtenAsOne is true of two words that callers also write as one: "guest house".
func (c *corpus) writtenAsOne(tokens []token) bool {
	if len(tokens) != 2 {
		return false
	}
	w := c.words[tokens[0].text+tokens[1].text]
	return w != nil && w.said >= fewestMentions
}

// partner gives the unit with which unit i could make a phrase, or 0.
func (l *lexicon) partner(s *sentence, i int) int {
	j := i + 1
	if words, next := (runs{l, s}).bridge(i); words != nil && s.units[i].content {
		j = next
	}
	switch {
	case j == len(s.units) || !s.units[j].content || s.units[j].verb:
	case isParticiplePhrase(s.of(s.units[i])): // an adjective already
	case s.units[i].typ == Count && (l.countedAt(s, i) != nil || s.first(i).sign&figures != 0): // "four stars"
	case s.tokens[s.units[i].from].capital && !s.last(j).capital && !s.units[j].name: // "Spanish subtitles"
	default:
		return j
	}
	return 0
}
