package discover

import (
	"strings"

	"slotd/english"
)

// learnAttachments finds the classes that hardly occur but beside a value of
// another: the "WA" of "Seattle, WA", and the "dentist" of "dentist appointment".
func (m *Model) learnAttachments(c *corpus, spans [][]span) {
	mentions, modifying := make([]int, len(m.classes)), make([]int, len(m.classes))
	following := make([]tally[int], len(m.classes))
	for n, t := range c.turns {
		for i, sp := range spans[n] {
			mentions[sp.class]++
			if i == 0 {
				continue
			}
			before := spans[n][i-1]
			if m.classes[before.class].informs && trails(t.said, before, sp) {
				if following[sp.class] == nil {
					following[sp.class] = tally[int]{}
				}
				following[sp.class][before.class]++
			}
			if m.classes[sp.class].informs && before.to == sp.from && m.modifies(t.said, sp.from-1) {
				modifying[before.class]++
			}
		}
	}
	for i := range m.classes {
		if host := following[i].top(); ratio(following[i][host], mentions[i]) >= m.p.Attached && host != i {
			m.classes[i].tailOf = host
		}
		m.classes[i].bound = ratio(modifying[i], mentions[i]) >= m.p.Attached
	}
}

// trails reports whether b is a name that follows the name a, with a comma between them at most.
func trails(s *sentence, a, b span) bool {
	adjacent := b.from == a.to || b.from == a.to+1 && s.head(a.to).text == ","
	return adjacent && s.units[a.from].name && s.units[b.from].content && (s.units[b.from].name || s.tokens[s.units[b.from].from].capital)
}

// modifies reports whether units i and i+1 could be one compound noun.
func (m *Model) modifies(s *sentence, i int) bool {
	if i < 0 {
		return false
	}
	a, b := s.units[i], s.units[i+1]
	if !a.content || a.verb || !b.content || b.verb || b.name {
		return false
	}
	first, second := s.tokens[a.to-1], s.tokens[b.to-1]
	return (first.share(english.Noun) > 0.5 || !first.listed) && second.share(english.Noun) > 0.5 && !m.lexicon.units[first.stem] && !first.plural() &&
		!(a.name && strings.HasSuffix(first.text, "'s"))
}

// attach makes each value take in the words that belong to it.
func (m *Model) attach(s *sentence, spans []span) []span {
	kept := spans[:0]
	for _, sp := range spans {
		class := &m.classes[sp.class]
		if n := len(kept); n > 0 && (class.tailOf == kept[n-1].class && trails(s, kept[n-1], sp)) {
			kept[n-1].to = sp.to
			kept[n-1].value += " " + sp.value
			continue
		}
		for class.informs && m.modifies(s, sp.from-1) {
			if n := len(kept); n > 0 && kept[n-1].to == sp.from {
				if other := &m.classes[kept[n-1].class]; other.informs && !other.bound || kept[n-1].to-kept[n-1].from > 1 {
					break
				}
				kept = kept[:n-1]
			}
			sp.from--
			sp.value = strings.ToLower(s.written(s.units[sp.from].from, s.units[sp.from].to)) + " " + sp.value
		}
		kept = append(kept, sp)
	}
	return kept
}
