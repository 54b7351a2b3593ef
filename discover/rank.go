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
	mentions, replied, echoed int
	verbs, names, governed    int
	alone, modifies           int
	asked                     float64
	values                    tally[string]
}

func (m *Model) measureUsage(c *corpus, spans [][]span) []usage {
	usages := make([]usage, len(m.classes))
	for n, t := range c.turns {
		for _, sp := range spans[n] {
			u, s := &usages[sp.class], t.said
			if u.values == nil {
				u.values = tally[string]{}
			}
			first := s.units[sp.from]
			u.mentions++
			u.values[sp.value]++
			count := func(n *int, is bool) {
				if is {
					*n++
				}
			}
			count(&u.replied, t.reply != nil)
			count(&u.echoed, t.reply.repeats(s.tokens[first.from:first.from+1]) && !t.prompt.repeats(s.tokens[first.from:first.from+1]))
			count(&u.verbs, first.verb || s.head(sp.from).share(english.Adverb) > 0.5 && !first.name && sp.value == s.head(sp.from).text)
			count(&u.names, first.name)
			before := sp.from - 1
			if s.head(before).use&article != 0 {
				before--
			}
			count(&u.governed, s.head(before).is(english.Preposition) && !first.verb)
			count(&u.alone, s.head(sp.from-1).mark || s.head(sp.from-1).is(english.Interjection))
			count(&u.modifies, sp.to < len(s.units) && s.units[sp.to].content && !first.verb)
			if first.content {
				u.asked += m.topics[topicKey(s, sp.from)].rate()
			}
		}
	}
	return usages
}

// entropy is that of the values, in nats.
func (u *usage) entropy() float64 {
	sum := 0.0
	for _, v := range u.values.ranked() {
		share := ratio(u.values[v], u.mentions)
		sum -= share * math.Log(share)
	}
	return sum
}

// terms gives the parts of a class's score. A sum above zero marks a real slot.
func (c *class) terms(u *usage, turns int, p *Params) []Term {
	term := func(name string, weight, measure float64) Term { return Term{name, measure, weight * measure} }
	support := math.Log(ratio(u.mentions, turns))
	if c.topic != nil {
		return []Term{
			term("request", p.AskBias, 1),
			term("support", p.AskSupport, support),
			term("answered alike", p.AskAnswer, math.Log(c.specific+0.1)),
			term("asked for", p.AskRate, math.Log(c.topic.rate()/0.5)),
		}
	}
	echo := (float64(u.echoed) + 1) / (float64(u.replied) + 10)
	typed := 0.0
	if c.typ != Untyped && c.typ != Number {
		typed, echo = 1, 0.3
	}
	if u.replied == 0 {
		echo = 0.3
	}
	return []Term{
		term("informed", p.Bias, 1),
		term("support", p.Support, support),
		term("variety", p.Variety, math.Log(u.entropy()+0.1)),
		term("repeated", p.Echo, math.Log(echo/0.3)),
		term("typed", p.Typed, typed),
		term("names", p.Names, ratio(u.names, u.mentions)),
		term("verbs", -p.Verbs, ratio(u.verbs, u.mentions)),
		term("governed", p.Governed, ratio(u.governed, u.mentions)),
		term("alone", -p.Alone, ratio(u.alone, u.mentions)),
		term("modifies", p.Modifies, ratio(u.modifies, u.mentions)),
	}
}

func sum(terms []Term) float64 {
	total := 0.0
	for _, t := range terms {
		total += t.Score
	}
	return total
}
