package discover

import (
	"math"
	"math/bits"
	"slices"

	"slotd/english"
)

// bareNumbers classes a number without a unit, such as the answer "four", by its
// size, the words before it and the prompt.
type bareNumbers struct {
	choices []int  // the classes that it may be in
	sizes   []uint // for each, a bit for every magnitude that it has had
	bayes   *bayes
	other   int // the class of those that fit none
}

// learnBareNumbers learns from the numbers whose unit the caller or the system gave.
func (m *Model) learnBareNumbers(c *corpus, measures []*measure) {
	const fewest = 10 // mentions of a class that takes bare numbers
	classes, b := m.quantities.classes, &m.quantities.bare
	numbers := ofType.then(key(Number))
	if _, ok := classes[numbers]; !ok {
		classes[numbers] = m.addClass(class{typ: Number})
	}
	b.other = classes[numbers]
	for _, ms := range measures {
		if (ms.typ == Count || ms.typ == Time || ms.typ == Amount) && ms.size >= fewest && len(b.choices) < mostOpen {
			b.choices = append(b.choices, classes[ms.key])
		}
	}
	b.sizes, b.bayes = make([]uint, len(b.choices)), newBayes(len(b.choices))
	var features bag
	for _, t := range c.turns {
		for i := range t.said.units {
			k, _, ok := m.lexicon.measureOf(t.said, i)
			if !ok {
				noun := m.lexicon.echoedNoun(&t, i)
				if noun == nil {
					continue
				}
				k = noun.stem
			}
			class, ok := classes[k]
			if choice := slices.Index(b.choices, class); ok && choice >= 0 {
				features = numberFeatures(features[:0], t.said, i, t.asking)
				b.bayes.learn(choice, features)
				b.sizes[choice] |= 1 << magnitude(t.said, i)
			}
		}
	}
	b.bayes.settle()
}

// magnitude is about the binary logarithm of the number in unit i.
func magnitude(s *sentence, i int) int {
	const largest = 31
	size := 0
	for _, t := range s.of(s.units[i]) {
		if size == 0 || t.sign&scale != 0 {
			size += bits.Len(uint(t.number)+1) - 1
		}
	}
	return min(size, largest)
}

func numberFeatures(features bag, s *sentence, i int, promptCues []key) bag {
	context := s.context(i)
	features.add(1, context[0], context[1], ofSize.then(key(magnitude(s, i))))
	features.addPrompt(1, promptCues)
	return features
}

// classOfQuantity gives the class of the typed value in unit i, or noClass.
func (t *Tagger) classOfQuantity(s *sentence, i int) int {
	const twice = 3 // the cost of a class that the utterance has already
	q := &t.model.quantities
	if k, _, ok := t.model.lexicon.measureOf(s, i); ok {
		if class, ok := q.classes[k]; ok {
			return class
		}
		return noClass
	}
	t.features = numberFeatures(t.features[:0], s, i, t.promptCues())
	scores := t.scores[:len(q.bare.choices)]
	q.bare.bayes.evidence(scores, t.features, unlearnt)
	best, highest := q.bare.other, math.Inf(-1)
	for choice, class := range q.bare.choices {
		if q.bare.sizes[choice]>>magnitude(s, i)&1 == 0 || t.model.classes[class].typ != Count && !s.standsAlone(i) {
			continue
		}
		score := scores[choice] + math.Log(q.bare.bayes.sizes[choice]) - twice*float64(count(t.model.plainlyHas(s, i, class)))
		if score > highest {
			best, highest = class, score
		}
	}
	return best
}

// plainlyHas reports whether a value near unit i is of the class by its own type or unit.
func (m *Model) plainlyHas(s *sentence, i, class int) bool {
	const reach = 12
	for j := max(0, i-reach); j < min(len(s.units), i+reach); j++ {
		if k, _, ok := m.lexicon.measureOf(s, j); ok && m.quantities.classes[k] == class {
			return true
		}
	}
	return false
}

// standsAlone reports whether the number in unit i is no part of a noun phrase, as that of "flight 12" is.
func (s *sentence) standsAlone(i int) bool {
	nominal := func(j int) bool {
		return j >= 0 && j < len(s.units) && s.units[j].content && !s.units[j].verb && (s.units[j].name || s.last(j).mostly(english.Noun))
	}
	return !nominal(i-1) && !nominal(i+1)
}
