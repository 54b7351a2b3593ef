package discover

import (
	"math"

	"slotd/english"
)

// A Term is one named part of a slot's score.
type Term struct {
	Name    string
	Measure float64 // what was observed
	Score   float64 // what that adds to the slot's score
}

// usage is how the mentions of a class behave.
type usage struct {
	mentions        int
	calls, lastCall int
	replied, echoed int
	verbs, names    int
	counted         int     // mentions that are the unit of a count
	asked           float64 // mentions, each as far as its word is a request
	values          tally[string]
}

func (m *Model) measureUsage(c *corpus, spans [][]span) []usage {
	usages := make([]usage, len(m.classes))
	for n, t := range c.turns {
		for _, sp := range spans[n] {
			usages[sp.class].add(m, t, sp)
		}
	}
	return usages
}

func (u *usage) add(m *Model, t turn, sp span) {
	if u.values == nil {
		u.values, u.lastCall = tally[string]{}, -1
	}
	count := func(n *int, is bool) {
		if is {
			*n++
		}
	}
	head := t.said.units[sp.from]
	first := t.said.tokens[head.from]
	u.mentions++
	u.values[sp.value]++
	count(&u.calls, t.call != u.lastCall)
	u.lastCall = t.call
	count(&u.replied, t.reply != nil)
	count(&u.echoed, t.reply.repeats(t.said.tokens[head.from:head.from+1]))
	if head.content {
		count(&u.verbs, head.verb || !head.name && first.share(english.Adverb) > 0.5 && sp.value == first.text)
		count(&u.names, head.name)
		count(&u.counted, m.lexicon.units[first.stem])
		u.asked += m.topics[topicKey(t.said, sp.from)].rate()
	}
}

// terms gives the parts of a class's score. A sum above zero marks a real slot.
func (c *class) terms(u *usage, turns int, p *Params) []Term {
	const (
		enoughCalls = 30   // at which a class has half of all the support that calls can give
		leastShare  = 0.01 // so that a new topic is not buried by the traffic of the old ones
	)
	term := func(name string, weight, measure float64) Term { return Term{name, measure, weight * measure} }
	of := func(n int) float64 { return ratio(n, u.mentions) }
	share := ratio(u.mentions, turns)
	terms := []Term{
		{"calls", float64(u.calls), p.Calls * math.Log(ratio(u.calls, u.calls+enoughCalls))},
		{"traffic", share, p.Traffic * math.Log(1+share/leastShare)},
	}
	if c.topic != nil {
		terms[0].Score *= p.AskScale
		terms[1].Score *= p.AskScale
		return append(terms,
			term("asked for", p.AskRate, c.topic.rate()),
			Term{"answered alike", c.specific, p.AskAnswer * math.Log(c.specific+0.1)},
			term("hurdle", -p.AskHurdle, 1),
		)
	}
	typed := 0.0
	if c.typ != Untyped && c.typ != Number {
		typed = 1
	}
	const usualEcho, doubt = 0.3, 5
	variety := ratio(u.mentions-u.values[u.values.top()], u.mentions+doubt)
	terms = append(terms,
		term("variety", p.Variety, variety),
		term("repeated", p.Echo, (float64(u.echoed)+usualEcho*doubt)/float64(u.replied+doubt)),
		term("typed", p.Typed, typed),
		term("names", p.Names, of(u.names)),
		term("verbs", -p.Verbs, of(u.verbs)),
		term("units", -p.Units, of(u.counted)),
		term("hurdle", -p.Hurdle, 1),
	)
	if score := sum(terms); variety < 0.1 && score > -1 {
		terms = append(terms, Term{"one value", 1, (-1 - score) * 0.9})
	}
	return terms
}

func sum(terms []Term) float64 {
	total := 0.0
	for _, t := range terms {
		total += t.Score
	}
	return total
}
