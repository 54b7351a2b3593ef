package discover

import (
	"cmp"
	"math"
	"slices"
)

// A hearing sorts cues into requests by the system's replies to them. Two ways
// of asking are one request if the system answers them alike.
type hearing struct {
	*Model
	replies *replies
	claims  [][]claim // in each turn
	answers []*answer
	byTopic map[key]*answer // of the topics that ask for it in a sure place
}

// A candidate is a cue that may be a request.
type candidate struct {
	cue
	rate    float64 // of its topic
	cases   []occasion
	meaning vector
}

// An occasion is a clause that has a cue.
type occasion struct {
	turn, clause int
	questions    int // in the turn; at least 1
}

// A claim says that a clause is known to ask for a class.
type claim struct{ clause, class int }

// An answer is how the system replies to one class of request.
type answer struct {
	signature
	class   int
	cases   int
	meaning vector
}

// learnRequests adds a class for each thing that callers ask for.
func (m *Model) learnRequests(c *corpus) {
	m.requests, m.requested = map[cue]request{}, map[key]bool{}
	h := &hearing{Model: m, replies: readReplies(c), claims: make([][]claim, len(c.turns)), byTopic: map[key]*answer{}}
	for _, cand := range h.collect(c) {
		h.hear(cand)
	}
}

// collect lists the cues, the likeliest requests first.
func (h *hearing) collect(c *corpus) []*candidate {
	const most = 1000
	t := h.NewTagger()
	var candidates []*candidate
	byCue := map[cue]*candidate{}
	for n, turn := range c.turns {
		sightings, questions := t.findCues(turn.said, turn.spans), 0
		for _, cl := range t.clauses {
			questions += count(cl.mood != statement)
		}
		for _, seen := range sightings {
			cand := byCue[seen.cue]
			if topic := h.topics[seen.topic]; cand == nil && topic != nil {
				cand = &candidate{cue: seen.cue, rate: topic.rate()}
				byCue[seen.cue], candidates = cand, append(candidates, cand)
			}
			if cand != nil {
				cand.cases = append(cand.cases, occasion{n, seen.clause.from, max(questions, 1)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.promise(), a.promise()) })
	return candidates[:min(len(candidates), most)]
}

func (c *candidate) surePlace() bool { return c.place <= inWhether }

func (c *candidate) promise() float64 {
	if !c.surePlace() {
		return c.rate - 1
	}
	return float64(len(c.cases)) * c.rate * c.rate
}

// hear joins a cue to the request whose answer follows it, or makes it a new request, or leaves it.
func (h *hearing) hear(cand *candidate) {
	const besideRate = 0.35 // a topic needs this rate to count beside values
	known := h.byTopic[cand.topic]
	if known == nil && !cand.surePlace() && cand.rate < h.p.Askable || cand.place == besideValues && cand.rate < besideRate {
		return
	}
	open := cand.cases // where no other word of the clause explains the reply
	if known == nil || cand.place == inWhether {
		open = slices.DeleteFunc(slices.Clone(open), func(at occasion) bool {
			return slices.ContainsFunc(h.claims[at.turn], func(c claim) bool { return c.clause == at.clause })
		})
	}
	cand.meaning = h.meanings.of(h.topics[cand.topic].text)
	sample := open[:min(len(open), enoughMentions)]
	a, sure := h.bestAnswer(cand, sample)
	if a == nil && known == nil && 2*len(open) >= len(cand.cases) {
		a, sure = h.newAnswer(cand, sample), 1
	}
	if a == nil {
		return
	}
	if cand.surePlace() {
		h.byTopic[cand.topic] = a
	}
	h.requests[cand.cue], h.requested[cand.topic] = request{a.class, sure * cand.rate}, true
	for _, at := range open {
		h.claims[at.turn] = append(h.claims[at.turn], claim{at.clause, a.class})
	}
}

// bestAnswer finds the answer that follows a cue surely enough, or nil.
func (h *hearing) bestAnswer(cand *candidate, cases []occasion) (best *answer, sure float64) {
	const (
		knownEase  = 0.3  // a known topic in a new place needs less proof
		rareBurden = 1.33 // and one that is seldom asked for needs more
		synonym    = 0.7  // the belief that a perfect synonym starts with
		together   = 0.2  // callers do not ask for one thing twice in a larger share of turns
	)
	if a := h.byTopic[cand.topic]; a != nil {
		if sure, _ = h.follows(a, cases, math.Sqrt(cand.rate), 0); sure > knownEase*h.p.Answered {
			return a, sure
		}
		return nil, 0
	}
	sure = h.p.Answered
	if cand.rate < h.p.Askable {
		sure *= rareBurden
	}
	for _, a := range h.answers {
		// A signature from few cases matches much by chance.
		belief, both := h.follows(a, cases, synonym*cand.meaning.dot(a.meaning), ratio(10, a.cases))
		if belief > sure && ratio(both, len(cases)+10) <= together {
			best, sure = a, belief
		}
	}
	return best, sure
}

// follows estimates how often the answer follows the cases: 0 is as often as any turn, and 1 as often
// as its own request. Cases whose turn asks for it anyway prove nothing, and are counted as both.
func (h *hearing) follows(a *answer, cases []occasion, prior, misgiving float64) (belief float64, both int) {
	const doubt = 2 // cases that the prior is worth
	sum, weight := doubt*prior, doubt+misgiving
	for _, at := range cases {
		claims := h.claims[at.turn]
		if slices.ContainsFunc(claims, func(c claim) bool { return c.class == a.class }) {
			both++
		} else if reply := h.replies.words[at.turn]; reply != nil && a.typical > a.usual {
			share := ratio(1, 1+len(claims)) // another request of the turn may have taken the reply
			sum, weight = sum+share*a.match(reply), weight+share
		}
	}
	return sum / weight, both
}

// newAnswer makes a request of a cue that is plainly asked for and is answered in a way of its own, or gives nil.
func (h *hearing) newAnswer(cand *candidate, cases []occasion) *answer {
	const fewest = 5
	if !cand.surePlace() || cand.rate < h.p.Askable || len(cases) < fewest {
		return nil
	}
	a := &answer{signature: h.replies.signatureOf(cases), cases: len(cases), meaning: cand.meaning}
	if len(h.replies.usual) == 0 { // the log has no replies to judge by
		a.specific = h.p.Specific
	}
	if a.specific < h.p.Specific {
		return nil
	}
	a.class = h.addClass(class{topic: h.topics[cand.topic], specific: a.specific})
	h.answers = append(h.answers, a)
	return a
}
