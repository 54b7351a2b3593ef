package discover

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// roles tells apart two uses of one class, such as from and to. It holds the
// weight of each cue; a sum above zero means the second role.
type roles map[key]float64

func (r roles) score(cues []key) float64 {
	sum := 0.0
	for _, cue := range cues {
		sum += r[cue]
	}
	return sum
}

// roleCases are the mentions of one class, by callers and by the system. Case i is row i of the design.
type roleCases struct {
	design
	cases   []roleCase
	callers int
	pairs   [][2]int // two cases in one sentence, which cannot have one role
	values  tally[string]
}

type roleCase struct {
	byCaller bool
	prompted bool
	thing    key     // the same for one value in one call
	end      float64 // as journeyEnd gives
}

// fewestPairs is the least evidence of either role from which a class is split.
const fewestPairs = 8

// learnRoles splits the classes that callers use in two roles.
func (m *Model) learnRoles(c *corpus) {
	m.findSpans(c, (*Tagger).valuesAndRequests)
	answered := make([][]span, len(c.turns)) // the values in each turn's reply
	withWorkers(len(c.turns), func() func(int) {
		t := m.NewTagger()
		t.resume(&turn{})
		return func(i int) {
			if reply := c.turns[i].reply; reply != nil {
				answered[i] = slices.Clone(t.knownValues(reply))
			}
		}
	})
	classes := make([]roleCases, len(m.classes))
	add := func(t *turn, s *sentence, spans []span) {
		spans = slices.DeleteFunc(spans, func(sp span) bool { return !m.classes[sp.class].informs && !sp.asked })
		for peers := range byClass(spans) {
			classes[peers[0].class].add(t, s, peers)
		}
	}
	for i := range c.turns {
		t := &c.turns[i]
		add(t, t.said, t.spans)
		add(t, t.reply, answered[i])
	}
	inParallel(len(classes), func(i int) { m.classes[i].roles = classes[i].learn(&m.p) })
}

// add notes the mentions of the class in s, which is the turn's text or its reply.
func (r *roleCases) add(t *turn, s *sentence, peers []span) {
	const most = 6000
	if len(r.cases) >= most {
		return
	}
	if r.values == nil {
		r.values = tally[string]{}
	}
	if isPair(s, peers) {
		r.pairs = append(r.pairs, [2]int{len(r.cases), len(r.cases) + 1})
	}
	var promptCues []key
	if s == t.said && answersPrompt(s, peers) {
		promptCues = t.asking
	}
	r.callers += len(peers) * count(s == t.said)
	for i, sp := range peers {
		thing := key(t.call).then(identity(s, s.units[sp.from]))
		if sp.asked {
			thing = key(len(r.cases))
		}
		r.design.add(appendRoleCues(make([]key, 0, 32), s, peers, i, promptCues))
		r.cases = append(r.cases, roleCase{s == t.said, len(promptCues) > 0, thing, journeyEnd(s, sp)})
		r.values[sp.value]++
	}
}

// learn finds the two roles, or gives nil if the class has only one. A few cases
// get a role from seeds. The classifier that those train then labels the rest, and learns again.
func (r *roleCases) learn(p *Params) roles {
	const rounds, sure = 3, 1.5
	var labels []float64
	journey := r.isJourney(p)
	switch {
	case journey:
		labels = make([]float64, len(r.cases))
		r.labelEnds(labels)
	case len(r.pairs) >= fewestPairs && ratio(len(r.pairs), r.callers) >= p.RolePairs:
		labels = r.labelPairs(r.fit(r.labelPairs(r.mainContrast())))
	default:
		return nil
	}
	weights := r.fit(labels)
	for range rounds {
		for i, belief := range r.pooled(r.scores(weights)) {
			labels[i] = math.Copysign(float64(count(math.Abs(belief) > sure)), belief)
		}
		if journey {
			r.labelEnds(labels)
		}
		weights = r.fit(labels)
	}
	if !journey && !r.divided(r.scores(weights), p) {
		return nil
	}
	found := make(roles, len(weights))
	for f, w := range weights {
		found[r.features[f]] = w
	}
	return found
}

// isJourney reports whether callers give both times of leaving and times of arriving.
func (r *roleCases) isJourney(p *Params) bool {
	leaving, arriving := 0, 0
	for _, c := range r.cases {
		leaving += count(c.byCaller && c.end < 0)
		arriving += count(c.byCaller && c.end > 0)
	}
	lesser := min(leaving, arriving)
	return lesser >= fewestPairs && ratio(lesser, r.callers) >= p.Journey
}

// labelEnds labels times by their frames. One with neither frame nor prompt is a time of leaving.
func (r *roleCases) labelEnds(labels []float64) {
	for i, c := range r.cases {
		if c.end != 0 {
			labels[i] = c.end
		} else if c.byCaller && !c.prompted {
			labels[i] = -1
		}
	}
}

// labelPairs gives the two cases of each pair different labels, the way round that the weights prefer.
func (r *roleCases) labelPairs(weights []float64) []float64 {
	scores, labels := r.scores(weights), make([]float64, len(r.cases))
	for _, pair := range r.pairs {
		labels[pair[1]] = math.Copysign(1, scores[pair[1]]-scores[pair[0]])
		labels[pair[0]] = -labels[pair[1]]
	}
	return labels
}

// mainContrast finds the cues that most often differ within a pair: the first
// principal direction of the differences, by power iteration from the order of saying.
func (r *roleCases) mainContrast() []float64 {
	const steps = 10
	weights, scores := make([]float64, len(r.features)), make([]float64, len(r.cases))
	for _, pair := range r.pairs {
		scores[pair[1]] = 1
	}
	for range steps {
		clear(weights)
		for _, pair := range r.pairs {
			difference := scores[pair[1]] - scores[pair[0]]
			for _, f := range r.rows[pair[0]] {
				weights[f] -= difference
			}
			for _, f := range r.rows[pair[1]] {
				weights[f] += difference
			}
		}
		floats.Scale(1/max(floats.Norm(weights, 2), 1e-9), weights)
		scores = r.scores(weights)
	}
	return weights
}

// pooled takes from each case's score its partner's, and adds those of the same
// value elsewhere in the call. So "Boston" as a bare answer learns its role when
// the system confirms "from Boston".
func (r *roleCases) pooled(scores []float64) []float64 {
	beliefs := slices.Clone(scores)
	for _, pair := range r.pairs {
		beliefs[pair[0]] -= scores[pair[1]]
		beliefs[pair[1]] -= scores[pair[0]]
	}
	things := map[key]float64{}
	for i, belief := range beliefs {
		things[r.cases[i].thing] += belief
	}
	// With few values, both roles often have the same one by chance.
	coincidences := 0
	for _, n := range r.values {
		coincidences += n * n
	}
	trust := max(0, 0.5-ratio(coincidences, len(r.cases)*len(r.cases)))
	for i, belief := range beliefs {
		beliefs[i] += trust * (things[r.cases[i].thing] - belief)
	}
	return beliefs
}

// divided reports whether the cues part nearly every pair, and callers clearly use both roles.
func (r *roleCases) divided(scores []float64, p *Params) bool {
	first, second, parted := 0, 0, 0
	for i, score := range scores {
		first += count(r.cases[i].byCaller && score < -1)
		second += count(r.cases[i].byCaller && score > 1)
	}
	for _, pair := range r.pairs {
		parted += count(scores[pair[0]]*scores[pair[1]] < 0)
	}
	return ratio(parted, len(r.pairs)) > p.RoleClean && ratio(min(first, second), r.callers) > p.RoleShare
}
