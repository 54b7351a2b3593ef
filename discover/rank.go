package discover

import (
	"math"
	"slices"

	"slotd/english"
)

// A Term is one named part of a slot's score.
type Term struct {
	Name    string
	Measure float64 // what was observed
	Score   float64 // what that adds to the slot's score
}

func sum(terms []Term) float64 {
	total := 0.0
	for _, t := range terms {
		total += t.Score
	}
	return total
}

// usage is how the mentions of a class behave.
type usage struct {
	mentions        int
	values          tally[string]
	calls, lastCall int
	traffic         float64 // mentions for each turn on their subject

	// Mentions that:
	synonyms  int     // mean the same as the commonest value; counted only for the final ranking
	replied   int     // have a reply
	echoed    int     // are repeated in it
	verbs     int     // are verbs or adverbs
	modifiers int     // stand before a noun
	units     int     // follow a number
	carriers  int     // follow a value
	asked     float64 // are words that ask, each as far as it does
}

func (m *Model) measureUsage(c *corpus) []usage {
	usages := make([]usage, len(m.classes))
	for i := range usages {
		usages[i] = usage{values: tally[string]{}, lastCall: -1}
	}
	familiarity, familiar := c.familiarity(), make([]float64, len(usages))
	for n := range c.turns {
		t := &c.turns[n]
		for i, sp := range t.spans {
			usages[sp.class].add(m, t, i)
			familiar[sp.class] += familiarity[t.call]
		}
	}
	for i, u := range usages {
		// A new subject is measured against its own calls, so that the old ones do not bury it.
		const steepness, slack = 1.5, 1
		subject := min(1, math.Exp(steepness*familiar[i]/float64(max(u.mentions, 1))+slack))
		usages[i].traffic = min(1, ratio(u.mentions, len(c.turns))/subject)
	}
	return usages
}

// add notes the turn's span i.
func (u *usage) add(m *Model, t *turn, i int) {
	s, sp := t.said, t.spans[i]
	head := s.units[sp.from]
	u.mentions++
	u.values[sp.value]++
	u.calls += count(t.call != u.lastCall)
	u.lastCall = t.call
	u.replied += count(t.reply != nil)
	u.echoed += count(t.reply.repeats(s.of(head)[:1]))
	if !head.content {
		return
	}
	u.verbs += count(head.verb || !head.name && s.first(sp.from).mostly(english.Adverb) && sp.value == s.first(sp.from).text)
	u.modifiers += count(!head.verb && sp.to < len(s.units) && s.units[sp.to].content && !s.units[sp.to].verb)
	u.units += count(sp.from > 0 && s.units[sp.from-1].typ == Count)
	u.carriers += count(i > 0 && t.spans[i-1].to == sp.from && m.classes[t.spans[i-1].class].informs)
	u.asked += m.topics[s.topicKey(sp.from)].rate()
}

// synonymsOfTop counts the mentions that the dictionary gives a sense of the commonest value: "cab" beside "taxi".
func synonymsOfTop(mentions tally[string]) int {
	const most = 10 // values that are looked up
	values := mentions.ranked()
	top, _ := english.Lookup(values[0])
	n := 0
	for rank, v := range values[1:min(len(values), most)] {
		entry, _ := english.Lookup(v)
		senses := 1
		if rank == 0 && !entry.Proper { // for the runner-up, any sense will do: "booking" and "reservation"
			senses = len(entry.Kinds)
		}
		shared := func(kind english.Kind) bool { return kind != 0 && slices.Contains(entry.Kinds[:senses], kind) }
		if !top.Proper && slices.ContainsFunc(top.Kinds[:senses], shared) {
			n += mentions[v]
		}
	}
	return n
}

// familiarity says for each call how much more or less often its words are said than
// those of an average call, as a logarithm. It is far below zero for a new subject.
func (c *corpus) familiarity() []float64 {
	const doubt = 3 // words
	sums, words := make([]float64, c.calls), make([]int, c.calls)
	total, all := 0.0, 0
	for _, t := range c.turns {
		for _, tok := range t.said.tokens {
			if tok.content() && !tok.name {
				often := math.Log(float64(tok.said))
				sums[t.call], words[t.call] = sums[t.call]+often, words[t.call]+1
				total, all = total+often, all+1
			}
		}
	}
	for call, n := range words {
		sums[call] = (sums[call] - total*ratio(n, all)) / float64(n+doubt)
	}
	return sums
}

// terms gives the parts of a class's score. A sum above zero marks a real slot.
func (c *class) terms(u *usage, r *Rank) []Term {
	const (
		halfCalls    = 30   // with this many calls, a class has half the support that calls can give
		leastTraffic = 0.01 // less than this hardly counts
		usualEcho    = 0.3  // assumed where there are no replies
		doubt        = 5    // mentions
	)
	linear := func(name string, weight, measure float64) Term { return Term{name, measure, weight * measure} }
	calls, traffic := math.Log(ratio(u.calls, u.calls+halfCalls)), math.Log(1+u.traffic/leastTraffic)
	if c.topic != nil {
		return []Term{
			{"calls", float64(u.calls), r.AskedCalls * calls},
			{"traffic", u.traffic, r.AskedTraffic * traffic},
			linear("asked for", r.AskedFor, c.topic.rate()),
			{"answered alike", c.specific, r.Answers * math.Log(c.specific+0.1)},
			linear("hurdle", -r.AskedHurdle, 1),
		}
	}
	variety := ratio(u.mentions-u.values[u.values.top()]-u.synonyms, u.mentions+doubt)
	terms := []Term{
		{"calls", float64(u.calls), r.Calls * calls},
		{"traffic", u.traffic, r.Traffic * traffic},
		linear("variety", r.Variety, variety),
		linear("repeated", r.Repeated, (float64(u.echoed)+usualEcho*doubt)/float64(u.replied+doubt)),
		linear("typed", r.Typed, float64(count(c.typ != Untyped && c.typ != Number))),
		linear("modifies", r.Modifies, ratio(u.modifiers, u.mentions)),
		linear("verbs", -r.Verbs, ratio(u.verbs, u.mentions)),
		linear("units", -r.Units, ratio(u.units, u.mentions)),
		linear("hurdle", -r.Hurdle, 1),
	}
	// However much they are said, these are no slots. They keep their order, below the cut.
	score := sum(terms)
	drop := -math.Log1p(math.Exp(score)) // to -log(1 + exp(-score))
	if carriers := ratio(u.carriers, u.mentions); variety < 0.1 {
		terms = append(terms, Term{"one value", 1 - variety, drop})
	} else if carriers > 0.5 {
		terms = append(terms, Term{"follows values", carriers, drop})
	}
	return terms
}

// learnWhichInform marks the classes that are real slots, as far as that is known before requests and roles.
func (m *Model) learnWhichInform(c *corpus) {
	const mostlyGiven = 0.25 // the share of its mentions that may be words that ask
	m.findSpans(c, (*Tagger).knownValues)
	for range 2 { // the second time, it is known which follow values
		for i, u := range m.measureUsage(c) {
			class := &m.classes[i]
			class.informs = u.mentions > 0 && sum(class.terms(&u, &m.p.Rank)) > 0 && u.asked < mostlyGiven*float64(u.mentions)
		}
	}
}
