package discover

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

// A topic is a word or phrase by which callers ask for something.
type topic struct {
	key     key
	text    string
	said    int // times in all
	asked   int // times as the focus of a question
	named   int // of those, as the head of the question
	class   int
	turns   []int // that request it
	answers bag
	meaning vector
}

// rate says how surely the topic is a request, wherever it stands.
func (t *topic) rate() float64 {
	if t == nil || t.asked < fewestMentions {
		return 0
	}
	return ratio(t.asked, t.said+fewestMentions)
}

// topicKey is the same for a word's inflections, and for "when" and "what time".
func topicKey(s *sentence, i int) key {
	switch u, w := s.units[i], s.head(i); {
	case u.to-u.from > 1:
		return u.key
	case w.use&sortOf != 0:
		return keyOf("kind")
	case strings.HasPrefix(w.text, "when"):
		return keyOf("time")
	case strings.HasPrefix(w.text, "where"):
		return keyOf("where")
	default:
		return w.stem
	}
}

// findTopics counts how often each term is what a question is about.
func findTopics(c *corpus) map[key]*topic {
	topics := map[key]*topic{}
	var clauses []clause
	for _, t := range c.turns {
		s := t.said
		clauses = appendClauses(clauses[:0], s)
		for _, cl := range clauses {
			for i := cl.focusFrom; cl.form != statement && i < cl.focusTo; i++ {
				if cl.form == askingWhether && !s.units[i].content || cl.form == askingNoun && i < cl.focusTo-1 {
					continue
				}
				k := topicKey(s, i)
				if topics[k] == nil {
					topics[k] = &topic{key: k, text: spell(s.tokens[s.units[i].from:s.units[i].to]), class: noClass}
				}
				topics[k].asked++
				if cl.form != askingWhether {
					topics[k].named++
				}
				if !s.units[i].content {
					topics[k].said++
				}
			}
		}
	}
	for _, t := range c.turns {
		for i, u := range t.said.units {
			if u.content {
				if tp := topics[topicKey(t.said, i)]; tp != nil {
					tp.said++
				}
			}
		}
	}
	return topics
}

// A request is a topic where it is asked for.
type request struct {
	topic  *topic
	unit   int
	clause clause
}

// findRequests finds what s asks for. The spans are the values that it gives.
func (t *Tagger) findRequests(s *sentence, spans []span) []request {
	p := &t.model.p
	t.given = append(t.given[:0], make([]bool, len(s.units)+2)...)
	for _, sp := range spans {
		for i := sp.from; i < sp.to && t.model.classes[sp.class].informs; i++ {
			t.given[i] = true
		}
	}
	t.clauses, t.requests = appendClauses(t.clauses[:0], s), t.requests[:0]
	for _, cl := range t.clauses {
		from, to := cl.focusFrom, cl.focusTo
		if cl.form == statement {
			from, to = cl.from, cl.to
		}
		var best request
		for i := from; i < to; i++ {
			if t.given[i] || !s.units[i].content && cl.form != askingWord {
				continue
			}
			tp := t.model.topics[topicKey(s, i)]
			rate := tp.rate()
			if rate < p.Askable/3 {
				continue
			}
			follows := i > 0 && t.given[i-1]
			r := request{tp, i, cl}
			switch {
			case cl.form == askingWhether:
				if rate >= best.topic.rate() {
					best = r
				}
			case follows:
			case cl.form != statement:
				if i == to-1 || rate >= p.Askable && tp.named >= 10 {
					t.requests = append(t.requests, r)
				}
			case tp.named >= fewestMentions && !s.negates(cl):
				if rate >= p.AskedAlone || rate >= p.Askable && !slices.Contains(t.given[cl.from:cl.to], true) {
					t.requests = append(t.requests, r)
				}
			}
		}
		if best.topic != nil {
			t.requests = append(t.requests, best)
		}
	}
	return t.requests
}

func (s *sentence) negates(cl clause) bool {
	for i := cl.from; i < cl.to; i++ {
		if s.head(i).use&negative != 0 {
			return true
		}
	}
	return false
}

// answerWords lists what a reply says, each thing once.
func answerWords(reply *sentence) []key {
	var words []key
	for _, u := range reply.units {
		if u.typ != Untyped {
			words = append(words, u.key)
			continue
		}
		for _, t := range reply.tokens[u.from:u.to] {
			if !t.mark {
				words = append(words, t.stem)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// learnRequests adds a class for each group of topics that the system answers alike.
func (m *Model) learnRequests(c *corpus, spans [][]span) {
	t := m.NewTagger()
	asks := make([][]request, len(c.turns))
	for n, turn := range c.turns {
		asks[n] = slices.Clone(t.findRequests(turn.said, spans[n]))
		for _, r := range asks[n] {
			if turns := r.topic.turns; len(turns) == 0 || turns[len(turns)-1] != n {
				r.topic.turns = append(turns, n)
			}
		}
	}
	topics := slices.SortedFunc(maps.Values(m.topics), func(a, b *topic) int {
		return cmp.Or(len(b.turns)-len(a.turns), cmp.Compare(a.key, b.key))
	})
	topics = slices.DeleteFunc(topics, func(tp *topic) bool { return len(tp.turns) == 0 })
	topics = topics[:min(len(topics), 300)]
	describeAnswers(c, topics, asks)
	var heads []*topic
	for _, tp := range topics {
		tp.meaning = m.meanings.of(tp.text)
		var best *topic
		highest := m.p.SameAnswer
		for _, head := range heads {
			alike := tp.answers.cosine(head.answers) + m.p.AskMeaning*tp.meaning.dot(head.meaning)
			if len(c.system) == 0 {
				alike = tp.meaning.dot(head.meaning) * 0.7
			}
			if alike > highest && !askedTogether(tp, head.class, asks) {
				best, highest = head, alike
			}
		}
		if best != nil {
			tp.class = best.class
			continue
		}
		specific := 0.0
		for _, w := range tp.answers {
			specific += float64(w.weight)
		}
		if len(c.system) == 0 {
			specific = m.p.Specific
		}
		if specific >= m.p.Specific {
			heads, tp.class = append(heads, tp), m.addClass(class{topic: tp, specific: specific})
		}
	}
}

// askedTogether reports whether callers often ask for the topic and, apart from it, for the class.
func askedTogether(tp *topic, class int, asks [][]request) bool {
	together := 0
	for _, n := range tp.turns {
		own := asks[n][slices.IndexFunc(asks[n], func(r request) bool { return r.topic == tp })]
		if slices.ContainsFunc(asks[n], func(r request) bool { return r.topic.class == class && r.clause != own.clause }) {
			together++
		}
	}
	return ratio(together, len(tp.turns)) > 0.15
}

// describeAnswers finds the words that replies to each topic have beyond replies in general.
func describeAnswers(c *corpus, topics []*topic, asks [][]request) {
	words := map[*sentence][]key{}
	for _, s := range c.system {
		words[s] = answerWords(s)
	}
	// A reply to several requests says less about each.
	share := func(n int) float64 { return 1 / float64(len(asks[n])*len(asks[n])) }
	anywhere, toRequests := map[key]float64{}, map[key]float64{}
	var replies, answers float64
	for n, t := range c.turns {
		if t.reply == nil {
			continue
		}
		replies++
		for _, w := range words[t.reply] {
			anywhere[w]++
		}
		if len(asks[n]) > 0 {
			answers += share(n)
			for _, w := range words[t.reply] {
				toRequests[w] += share(n)
			}
		}
	}
	const doubt = 2
	for _, tp := range topics {
		var heard bag
		total := 0.0
		for _, n := range tp.turns[:min(len(tp.turns), enoughMentions)] {
			if reply := c.turns[n].reply; reply != nil {
				total += share(n)
				heard.add(float32(share(n)), words[reply]...)
			}
		}
		for _, w := range heard.packed() {
			usual := max(anywhere[w.feature]/replies, toRequests[w.feature]/answers)
			if here := (float64(w.weight) + doubt*usual) / (total + doubt); here > usual {
				tp.answers.add(float32(here*math.Log(here/usual)), w.feature)
			}
		}
	}
}
