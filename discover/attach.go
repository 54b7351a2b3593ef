package discover

import (
	"strings"

	"slotd/english"
)

// An attachment says how a class's members join the words beside them.
type attachment struct {
	tailOf int          // the class whose values they end, as "WA" ends "Seattle, WA"; or noClass
	takes  bool         // nouns before them are part of the value: "staff meeting"
	heads  map[key]bool // nouns that end many of them, and so any that they follow: "airlines"
	bound  bool         // they are such nouns, and hardly occur otherwise
}

// learnAttachments finds the classes that hardly occur but beside a value of another.
func (m *Model) learnAttachments(c *corpus) {
	const often = 0.05 // below this share of mentions, a noun before a value, or at its end, is an accident
	type counts struct {
		mentions, modified, modifying int
		following                     tally[int]
		heads                         tally[key]
	}
	classes := make([]counts, len(m.classes))
	for i := range classes {
		classes[i].following, classes[i].heads = tally[int]{}, tally[key]{}
	}
	for _, t := range c.turns {
		for i, sp := range t.spans {
			modified := m.modifies(t.said, sp.from-1)
			classes[sp.class].mentions++
			classes[sp.class].modified += count(modified)
			if endsInNoun(t.said, sp) {
				classes[sp.class].heads[t.said.last(sp.to-1).stem]++
			}
			if i == 0 {
				continue
			}
			before := t.spans[i-1]
			if m.classes[before.class].informs && before.class != sp.class && trails(t.said, before, sp) {
				classes[sp.class].following[before.class]++
			}
			classes[before.class].modifying += count(modified && before.to == sp.from && m.classes[sp.class].informs)
		}
	}
	for i, n := range classes {
		class := &m.classes[i]
		if host := n.following.top(); ratio(n.following[host], n.mentions) >= m.p.Attached {
			class.tailOf = host
		}
		for head, times := range n.heads {
			if times >= fewestMentions && ratio(times, n.mentions) >= often && class.informs {
				if class.heads == nil {
					class.heads = map[key]bool{}
				}
				class.heads[head] = true
			}
		}
		class.takes = class.informs && ratio(n.modified, n.mentions) >= often
		class.bound = ratio(n.modifying, n.mentions) >= m.p.Attached
	}
	m.findSpans(c, (*Tagger).knownValues)
}

// endsInNoun reports whether a value ends in a phrase whose last word is a noun: "american airlines".
func endsInNoun(s *sentence, sp span) bool {
	u, head := s.units[sp.to-1], s.last(sp.to-1)
	return u.content && u.to-u.from > 1 && strings.HasSuffix(sp.value, head.text) && head.listed && head.share(english.Noun) > 0.4
}

// trails reports whether b is a name that follows the name a, with a comma between them at most.
func trails(s *sentence, a, b span) bool {
	adjacent := b.from == a.to || b.from == a.to+1 && s.first(a.to).text == ","
	return adjacent && s.units[a.from].name && s.units[b.from].name
}

// modifies reports whether units i and i+1 could be one compound noun.
func (m *Model) modifies(s *sentence, i int) bool {
	if i < 0 {
		return false
	}
	a, b := s.units[i], s.units[i+1]
	if !a.content || a.verb || !b.content || b.verb || b.name || s.last(i+1).share(english.Noun) < 0.2 || s.last(i+1).mostly(english.Adjective) {
		return false
	}
	modifier := s.last(i)
	owner := a.name && modifier.possessive
	return (modifier.mostly(english.Noun) || !modifier.listed) && !modifier.plural && !owner && !m.lexicon.counted[modifier.stem]
}

// attach makes each value take in the words that belong to it. It reuses the memory of spans.
func (m *Model) attach(s *sentence, spans []span) []span {
	kept := spans[:0]
	for _, sp := range spans {
		class := &m.classes[sp.class]
		if n := len(kept); n > 0 && sp.to <= kept[n-1].to {
			continue
		}
		if s.nominal(sp.to) && class.heads[s.first(sp.to).stem] && s.units[sp.to].to == s.units[sp.to].from+1 && !s.last(sp.to-1).possessive {
			sp.value, sp.to = sp.value+" "+s.first(sp.to).text, sp.to+1
		}
		if n := len(kept); n > 0 && class.tailOf == kept[n-1].class && trails(s, kept[n-1], sp) {
			kept[n-1].to, kept[n-1].value = sp.to, kept[n-1].value+" "+sp.value
			continue
		}
		for class.takes && m.modifies(s, sp.from-1) {
			if n := len(kept); n > 0 && kept[n-1].to == sp.from {
				before := kept[n-1]
				if other := &m.classes[before.class]; other.informs && !other.bound || before.to-before.from > 1 {
					break
				}
				kept = kept[:n-1]
			}
			sp.from--
			sp.value = strings.ToLower(s.written(sp.from, sp.from+1)) + " " + sp.value
		}
		kept = append(kept, sp)
	}
	return kept
}
