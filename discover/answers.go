package discover

import (
	"cmp"
	"math"
	"slices"
)

// A candidate is a cue that may be a request.
type candidate struct {
	cue
	text  string
	rate  float64
	cases []sightingAt
}

type sightingAt struct {
	turn   int
	clause int // its first unit
}

// An answer is how the system replies to one class of request.
type answer struct {
	class, cases int
	topics       []key
	meaning      vector
	words        map[key]float64 // how far each marks the answer
	usual        float64         // the sum of those weights in any reply
	typical      float64         // and in a reply to the request
}

// A hearing sorts cues into requests by the system's replies to them.
type hearing struct {
	model   *Model
	replies [][]key // the words of each turn's reply; nil if it has none
	shares  []float64
	usual   map[key]float64 // the share of replies that have each word
	claimed [][]claim       // in each turn
	answers []*answer
}

// A claim says that a clause is known to ask for a class.
type claim struct{ clause, class int }

// learnRequests adds a class for each thing that callers ask for.
func (m *Model) learnRequests(c *corpus, spans [][]span) {
	h := &hearing{model: m, claimed: make([][]claim, len(c.turns))}
	candidates := h.collect(c, spans)
	h.readReplies(c)
	m.requests = map[cue]request{}
	for _, cand := range candidates {
		h.place(cand)
	}
}

// collect lists the cues, the likeliest requests first.
func (h *hearing) collect(c *corpus, spans [][]span) []*candidate {
	const most = 1500
	t := h.model.NewTagger()
	var candidates []*candidate
	byCue := map[cue]*candidate{}
	for n, turn := range c.turns {
		for _, seen := range t.findCues(turn.said, spans[n]) {
			topic := h.model.topics[seen.topic]
			if topic == nil {
				continue
			}
			cand := byCue[seen.cue]
			if cand == nil {
				cand = &candidate{cue: seen.cue, text: topic.text, rate: topic.rate()}
				byCue[seen.cue], candidates = cand, append(candidates, cand)
			}
			cand.cases = append(cand.cases, sightingAt{n, seen.clause.from})
		}
		// A reply to several questions says less about each.
		questions := 0
		for _, cl := range t.clauses {
			if cl.form != statement {
				questions++
			}
		}
		h.shares = append(h.shares, 1/math.Pow(float64(max(questions, 1)), 2))
	}
	promise := func(c *candidate) float64 {
		if c.place > inWhether {
			return c.rate - 1
		}
		return float64(len(c.cases)) * c.rate * c.rate
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(promise(b), promise(a)) })
	return candidates[:min(len(candidates), most)]
}

func (h *hearing) readReplies(c *corpus) {
	words := map[*sentence][]key{}
	for _, s := range c.system {
		words[s] = answerWords(s)
	}
	h.usual = map[key]float64{}
	replies := 0.0
	for _, t := range c.turns {
		h.replies = append(h.replies, words[t.reply])
		if t.reply != nil {
			replies++
		}
		for _, w := range words[t.reply] {
			h.usual[w]++
		}
	}
	for w := range h.usual {
		h.usual[w] /= replies
	}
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

// place joins a cue to the request whose answer follows it, or makes it a new request, or leaves it.
func (h *hearing) place(cand *candidate) {
	m := h.model
	var open []sightingAt // where no other word of the clause explains the reply
	for _, at := range cand.cases {
		if !slices.ContainsFunc(h.claimed[at.turn], func(c claim) bool { return c.clause == at.clause }) || h.known(cand) != nil && cand.place != inWhether {
			open = append(open, at)
		}
	}
	sample := open[:min(len(open), enoughMentions)]
	meaning := m.meanings.of(cand.text)
	best := request{noClass, m.p.Answered}
	var joined *answer
	known := h.known(cand)
	if known != nil {
		best.sure *= m.p.KnownEase
	}
	for _, a := range h.answers {
		if known != nil && a != known {
			continue
		}
		if sure := h.answered(cand, sample, meaning, a); sure > best.sure {
			best, joined = request{a.class, sure}, a
		}
	}
	if joined == nil {
		if cand.place > inWhether || cand.rate < m.p.Askable || len(open) < 5 || 2*len(open) < len(cand.cases) || h.known(cand) != nil {
			return
		}
		a, specific := h.describe(sample)
		if len(h.usual) == 0 {
			specific = m.p.Specific
		}
		if specific < m.p.Specific {
			return
		}
		a.class, a.meaning = m.addClass(class{topic: m.topics[cand.topic], specific: specific}), meaning
		h.answers, best, joined = append(h.answers, a), request{a.class, 1}, a
	}
	if cand.place <= inWhether {
		joined.topics = append(joined.topics, cand.topic)
	}
	m.requests[cand.cue] = request{best.class, best.sure * cand.rate}
	for _, at := range open {
		h.claimed[at.turn] = append(h.claimed[at.turn], claim{at.clause, best.class})
	}
}

// known gives the request that the cue's topic makes in a surer place, or nil.
func (h *hearing) known(cand *candidate) *answer {
	for _, a := range h.answers {
		if slices.Contains(a.topics, cand.topic) {
			return a
		}
	}
	return nil
}

// answered estimates how often the cue gets the answer: 0 as often as any turn, 1 as often as the request itself.
func (h *hearing) answered(cand *candidate, cases []sightingAt, meaning vector, a *answer) float64 {
	p := &h.model.p
	prior := p.AskMeaning * meaning.dot(a.meaning)
	switch {
	case slices.Contains(a.topics, cand.topic):
		prior = math.Sqrt(cand.rate)
	case cand.place > inWhether && cand.rate < p.Askable:
		return 0
	}
	if cand.place == besideValues && cand.rate < p.AskedAlone {
		return 0
	}
	sum, weight, together := p.AskDoubt*prior, p.AskDoubt, 0
	for _, at := range cases {
		if slices.ContainsFunc(h.claimed[at.turn], func(c claim) bool { return c.class == a.class }) {
			together++
		} else if reply := h.replies[at.turn]; reply != nil && a.typical > a.usual {
			// Another request of the turn may have taken the reply.
			share := 1 / float64(1+len(h.claimed[at.turn]))
			sum, weight = sum+share*min(1.2, (a.weigh(reply)-a.usual)/(a.typical-a.usual)), weight+share
		}
	}
	if ratio(together, len(cases)+10) > 0.2 && !slices.Contains(a.topics, cand.topic) {
		return 0
	}
	if !slices.Contains(a.topics, cand.topic) {
		weight += p.AskDoubt * 5 / float64(a.cases)
	}
	return sum / weight
}

func (a *answer) weigh(reply []key) float64 {
	sum := 0.0
	for _, w := range reply {
		sum += a.words[w]
	}
	return sum
}

// describe finds the words that replies to these cases have beyond replies in
// general, and how far they stand out in all.
func (h *hearing) describe(cases []sightingAt) (a *answer, specific float64) {
	const doubt, faint = 2, 0.02
	var heard bag
	total := 0.0
	for _, at := range cases {
		if reply := h.replies[at.turn]; reply != nil {
			total += h.shares[at.turn]
			heard.add(float32(h.shares[at.turn]), reply...)
		}
	}
	a = &answer{cases: len(cases), words: map[key]float64{}}
	for _, w := range heard.packed() {
		usual := h.usual[w.feature]
		here := (max(0, float64(w.weight)-1) + doubt*usual) / (total + doubt)
		if weight := here * math.Log(here/usual); weight > faint {
			a.words[w.feature] = weight
			a.usual, a.typical, specific = a.usual+weight*usual, a.typical+weight*float64(w.weight)/total, specific+weight
		}
	}
	return a, specific
}
