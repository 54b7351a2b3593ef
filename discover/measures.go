package discover

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"slotd/speech"
)

// A measure is the typed values of one type or, for counts, of one unit: all dates, or all numbers of nights.
type measure struct {
	key     key
	typ     Type
	noun    *word // what is counted
	size    int
	inTurn  map[int]bool
	inCall  map[int][]key // the values given in each call
	echoes  bag           // the units with which the system repeats its numbers
	meaning vector
}

// quantities says which class each typed value is in.
type quantities struct {
	classes map[key]int // by the key of the measure
	bare    bareNumbers
}

// learnQuantities adds a class for each set of measures that are one slot.
func (m *Model) learnQuantities(c *corpus) {
	classes := map[key]int{}
	var heads []*measure
	for _, next := range m.collectMeasures(c) {
		var best *measure
		highest := 0.0
		for _, head := range heads[:min(len(heads), mostOpen)] {
			if a := head.affinity(next, c.calls, &m.p); a > highest {
				best, highest = head, a
			}
		}
		if best == nil {
			heads, classes[next.key] = append(heads, next), m.addClass(class{typ: next.typ, noun: next.noun})
			continue
		}
		classes[next.key] = classes[best.key]
		best.size += next.size
		for call, values := range next.inCall {
			best.inCall[call] = append(best.inCall[call], values...)
		}
	}
	m.quantities.classes = classes
	m.learnBareNumbers(c, heads)
}

// collectMeasures lists the measures, commonest first.
func (m *Model) collectMeasures(c *corpus) []*measure {
	const ownEchoes = 2 // so that a few of the system's decide nothing
	byKey := map[key]*measure{}
	for n, t := range c.turns {
		for i, u := range t.said.units {
			k, noun, ok := m.lexicon.measureOf(t.said, i)
			if !ok {
				continue
			}
			ms := byKey[k]
			if ms == nil {
				ms = &measure{key: k, typ: u.typ, noun: noun, inTurn: map[int]bool{}, inCall: map[int][]key{}}
				byKey[k] = ms
			}
			ms.size++
			ms.inTurn[n] = true
			if id := identity(t.said, u); !slices.Contains(ms.inCall[t.call], id) {
				ms.inCall[t.call] = append(ms.inCall[t.call], id)
			}
			if echo := m.lexicon.echoedNoun(&t, i); echo != nil {
				ms.echoes.add(1, echo.stem)
			}
		}
	}
	for _, ms := range byKey {
		if ms.noun != nil {
			ms.echoes.add(ownEchoes, ms.key)
			ms.echoes, ms.meaning = ms.echoes.packed(), m.meanings.of(ms.noun.text)
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *measure) int {
		return cmp.Or(b.size-a.size, cmp.Compare(a.key, b.key))
	})
}

// affinity is above 0 if a and the smaller b are one slot: they are alike, or
// a call that has one seldom gives the other a different value.
func (a *measure) affinity(b *measure, calls int, p *Params) float64 {
	const apart = 0.1 // the share of b's turns that may have a too
	if a.typ != b.typ && (!a.typ.temporal() || !b.typ.temporal()) {
		return 0
	}
	if a.noun != nil && a.noun.isA(human|company) && b.noun.isA(human|company) {
		return 1
	}
	together, clashes := 0, 0
	for turn := range b.inTurn {
		together += count(a.inTurn[turn])
	}
	if ratio(together, len(b.inTurn)) > apart {
		return 0
	}
	for call, values := range b.inCall {
		others := a.inCall[call]
		clashes += count(others != nil && !slices.ContainsFunc(values, func(v key) bool { return slices.Contains(others, v) }))
	}
	byChance := ratio(len(a.inCall)*len(b.inCall), calls)
	alike := max(a.meaning.dot(b.meaning), a.echoes.cosine(b.echoes))
	return max(alike-p.SameUnit, p.Clash-(float64(clashes)+0.5)/(byChance+0.5))
}

// measureOf gives the key of the measure that unit i is in. A word, or a number without a unit, is in none.
func (l *lexicon) measureOf(s *sentence, i int) (k key, noun *word, ok bool) {
	if u := s.units[i]; u.typ != Count {
		return u.key, nil, u.typ != Untyped
	}
	if noun = l.countedAt(s, i); noun == nil {
		return 0, nil, false
	}
	return noun.stem, noun, true
}

// countedAt finds the noun that the number in unit i counts: "2 economy tickets".
func (l *lexicon) countedAt(s *sentence, i int) *word {
	const reach = 3
	next := s.units[i].to
	for at := next; at < next+reach; at++ {
		w := wordAt(s.tokens, at)
		if l.counted[w.stem] && (w.plural || at == next || s.first(i).number == 1) {
			return w
		}
		if w.sign != 0 || !w.content() && !w.has(another) && w.text != "more" {
			break
		}
	}
	switch {
	case s.first(i+1).text == "of" && s.first(i+2).text == "us", s.first(i-1).text == "of" && s.first(i-2).isA(company):
		return people()
	case s.first(i+1).isA(human) && s.first(i).number == 1:
		return s.first(i + 1)
	}
	return nil
}

// people is what "four of us" and "a party of four" count.
var people = sync.OnceValue(func() *word { return newWord("people", speech.Word) })

// echoedNoun finds what the system's reply counts with the number of unit i.
func (l *lexicon) echoedNoun(t *turn, i int) *word {
	if t.reply == nil || t.said.units[i].typ != Count {
		return nil
	}
	for j, u := range t.reply.units {
		if u.typ == Count && identity(t.reply, u) == identity(t.said, t.said.units[i]) {
			if noun := l.countedAt(t.reply, j); noun != nil {
				return noun
			}
		}
	}
	return nil
}

// identity is the same for different ways of saying a value, as far as that is
// cheap to tell: "the 3rd" and "March 3rd", "7 pm" and "19:00".
func identity(s *sentence, u unit) key {
	if u.typ == Untyped {
		return u.key
	}
	for _, t := range s.of(u) {
		switch numbered := t.sign&(figures|ones|tens|ordinal|clock) != 0; {
		case numbered && u.typ == Time:
			return key(t.number % 12)
		case numbered:
			return key(t.number)
		case t.sign&weekday != 0:
			return t.key
		}
	}
	return s.tokens[u.to-1].key
}
