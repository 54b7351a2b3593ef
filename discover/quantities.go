package discover

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// A measure is the typed values of one type or, for counts, of one unit: all dates, or all numbers of nights.
type measure struct {
	key     key
	typ     Type
	noun    *word // what is counted
	size    int
	inTurn  map[int]bool
	inCall  map[int][]key // the values given in each call
	answers bag           // the units with which the system repeats its numbers
	meaning vector
}

// quantities says which class each typed value is in.
type quantities struct {
	classes map[key]int // by the key of the measure
	bare    *bayes      // for numbers without a unit
	choices []int       // the classes of bare's, in its order
	fits    []map[key]bool
	other   int // for numbers that fit none
}

// countedAt finds the noun that the number in unit i counts: "2 economy tickets".
func (l *lexicon) countedAt(s *sentence, i int) *word {
	const reach = 3
	for at := s.units[i].to; at < s.units[i].to+reach; at++ {
		w := wordAt(s.tokens, at)
		if l.units[w.stem] && (w.plural() || at == s.units[i].to || s.tokens[s.units[i].from].number == 1) {
			return w
		}
		if !w.content() && w.use&another == 0 || w.sign != 0 {
			break
		}
	}
	return nil
}

// identity is the same for different ways of saying a value, as far as that is cheap to tell.
func identity(s *sentence, u unit) key {
	if u.typ == Untyped {
		return u.key
	}
	for _, t := range s.tokens[u.from:u.to] {
		if t.sign&(figures|ones|tens|ordinal|clock) != 0 {
			if u.typ == Time {
				return key(t.number % 12)
			}
			return key(t.number)
		}
		if t.sign&weekday != 0 {
			return t.key
		}
	}
	return s.tokens[u.to-1].key
}

func (l *lexicon) measureKey(s *sentence, i int) (k key, noun *word, ok bool) {
	if s.units[i].typ != Count {
		return s.units[i].key, nil, true
	}
	if noun = l.countedAt(s, i); noun == nil {
		return 0, nil, false
	}
	return noun.stem, noun, true
}

// echoedNoun finds what the system's reply counts with the number of unit i.
func (l *lexicon) echoedNoun(t turn, i int) *word {
	if t.reply == nil {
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

func collectMeasures(c *corpus, m *Model) []*measure {
	byKey := map[key]*measure{}
	for n, t := range c.turns {
		for i, u := range t.said.units {
			if u.typ == Untyped {
				continue
			}
			k, noun, ok := m.lexicon.measureKey(t.said, i)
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
			ms.inCall[t.call] = append(ms.inCall[t.call], identity(t.said, u))
			if u.typ == Count {
				if echo := m.lexicon.echoedNoun(t, i); echo != nil {
					ms.answers.add(1, echo.stem)
				}
			}
		}
	}
	for _, ms := range byKey {
		if ms.noun != nil {
			ms.answers.add(2, ms.key) // so that a few echoes decide nothing
			ms.answers, ms.meaning = ms.answers.packed(), m.meanings.of(ms.noun.text)
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b *measure) int { return cmp.Or(b.size-a.size, cmp.Compare(a.key, b.key)) })
}

func (t Type) temporal() bool { return t == Date || t == Time || t == PartOfDay }

// affinity is above 0 if the measures are one slot: they are alike, or a call
// that has one seldom gives the other a different value.
func affinity(a, b *measure, calls int, p *Params) float64 {
	if a.typ != b.typ && !(a.typ.temporal() && b.typ.temporal()) {
		return 0
	}
	together, clashes := 0, 0
	for turn := range b.inTurn {
		if a.inTurn[turn] {
			together++
		}
	}
	for call, values := range b.inCall {
		if others := a.inCall[call]; others != nil && !slices.ContainsFunc(values, func(v key) bool { return slices.Contains(others, v) }) {
			clashes++
		}
	}
	alike := max(a.meaning.dot(b.meaning), a.answers.cosine(b.answers))
	if people := a.noun != nil && a.noun.person() && b.noun.person(); people {
		return 1
	}
	if ratio(together, len(b.inTurn)) > 0.1 {
		return 0
	}
	byChance := ratio(len(a.inCall)*len(b.inCall), calls)
	return max(alike-p.SameUnit, p.Clash-(float64(clashes)+0.5)/(byChance+0.5))
}

// learnQuantities adds a class for each group of measures, and learns where bare numbers belong.
func (m *Model) learnQuantities(c *corpus) {
	q := &m.quantities
	q.classes = map[key]int{}
	var heads []*measure
	for _, ms := range collectMeasures(c, m) {
		var best *measure
		highest := 0.0
		for _, head := range heads[:min(len(heads), mostOpen)] {
			if a := affinity(head, ms, c.calls, &m.p); a > highest {
				best, highest = head, a
			}
		}
		if best == nil {
			heads, q.classes[ms.key] = append(heads, ms), m.addClass(class{typ: ms.typ, noun: ms.noun})
			continue
		}
		q.classes[ms.key] = q.classes[best.key]
		best.size += ms.size
		for call, values := range ms.inCall {
			best.inCall[call] = append(best.inCall[call], values...)
		}
	}
	other, ok := q.classes[ofType.then(key(Number))]
	if !ok {
		other = m.addClass(class{typ: Number})
	}
	q.other = other
	const fewest = 10
	for _, head := range heads {
		if (head.typ == Count || head.typ == Time || head.typ == Amount) && head.size >= fewest {
			q.choices, q.fits = append(q.choices, q.classes[head.key]), append(q.fits, map[key]bool{})
		}
	}
	m.learnBareNumbers(c)
}

// learnBareNumbers learns from the numbers whose unit the caller or the system gave.
func (m *Model) learnBareNumbers(c *corpus) {
	q := &m.quantities
	q.bare = newBayes(len(q.choices), m.p.SortSmoothing)
	var features bag
	var cues []key
	for _, t := range c.turns {
		for i, u := range t.said.units {
			if u.typ == Untyped {
				continue
			}
			k, _, ok := m.lexicon.measureKey(t.said, i)
			if !ok {
				if noun := m.lexicon.echoedNoun(t, i); noun != nil {
					k = noun.stem
				}
			}
			class, ok := q.classes[k]
			if choice := slices.Index(q.choices, class); ok && choice >= 0 {
				cues = appendPromptCues(cues[:0], t.prompt)
				features = numberFeatures(features[:0], t.said, i, cues)
				q.bare.learn(choice, features)
				q.fits[choice][magnitude(t.said, u)] = true
			}
		}
	}
}

// magnitude is the same for numbers of about the same size.
func magnitude(s *sentence, u unit) key {
	n := 0
	for _, t := range s.tokens[u.from:u.to] {
		if t.sign&scale != 0 {
			n = max(n, 1) * t.number
		} else if n == 0 {
			n = t.number
		}
	}
	return ofShape.then(key(math.Ilogb(float64(n + 1))))
}

func numberFeatures(features bag, s *sentence, i int, promptCues []key) bag {
	context := s.context(i, i+1)
	features.add(1, context[0], context[2], magnitude(s, s.units[i]))
	features.add(float32(1/math.Sqrt(float64(len(promptCues)))), promptCues...)
	return features
}

// classOfQuantity gives the class of the typed value in unit i.
func (t *Tagger) classOfQuantity(s *sentence, i int) int {
	q := &t.model.quantities
	if k, _, ok := t.model.lexicon.measureKey(s, i); ok {
		if class, ok := q.classes[k]; ok {
			return class
		}
		return noClass
	}
	t.features = numberFeatures(t.features[:0], s, i, t.promptCues())
	scores := t.scores[:len(q.choices)]
	q.bare.evidence(scores, t.features, false, noClass)
	best, highest := q.other, math.Inf(-1)
	for choice, class := range q.choices {
		score := scores[choice] + math.Log(q.bare.sizes[choice])
		if t.countedElsewhere(s, i, class) {
			score -= 3
		}
		if score > highest && q.fits[choice][magnitude(s, s.units[i])] {
			best, highest = class, score
		}
	}
	return best
}

// countedElsewhere reports whether another unit of s is plainly of the class.
func (t *Tagger) countedElsewhere(s *sentence, i, class int) bool {
	const reach = 12
	for j := max(0, i-reach); j < min(len(s.units), i+reach); j++ {
		if s.units[j].typ != Untyped && j != i {
			if k, _, ok := t.model.lexicon.measureKey(s, j); ok && t.model.quantities.classes[k] == class {
				return true
			}
		}
	}
	return false
}
