package discover

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"slotd/english"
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

// roleCases are the mentions of one class, by callers and by the system.
type roleCases struct {
	design
	byCaller []bool
	thing    []key    // the same for one value in one call
	pairs    [][2]int // two values in one sentence, which cannot have one role
}

const mostRoleCases = 8000

// add notes the mentions that one sentence has of the class.
func (r *roleCases) add(s *sentence, spans []span, call int, byCaller bool, promptCues []key) {
	if len(r.rows) >= mostRoleCases {
		return
	}
	if len(spans) == 2 && contrasted(s, spans[0], spans[1]) {
		r.pairs = append(r.pairs, [2]int{len(r.rows), len(r.rows) + 1})
	}
	var cues []key
	for i, sp := range spans {
		cues = appendRoleCues(cues[:0], s, spans, i, promptCues)
		r.design.add(cues)
		r.byCaller = append(r.byCaller, byCaller)
		thing := key(call).then(identity(s, s.units[sp.from]))
		if sp.asked {
			thing = key(len(r.rows))
		}
		r.thing = append(r.thing, thing)
	}
}

// contrasted reports whether two mentions are more than items of a list, or one thing said twice.
func contrasted(s *sentence, a, b span) bool {
	if a.asked {
		return true
	}
	listed := true
	for _, t := range s.tokens[s.units[a.to-1].to:s.units[b.from].from] {
		if t.text == "or" {
			return false
		}
		listed = listed && t.use&(choice|article) != 0
	}
	return !listed && a.value != b.value
}

// appendRoleCues appends what may tell the role of spans[i], among the spans of its class in s.
func appendRoleCues(cues []key, s *sentence, spans []span, i int, promptCues []key) []key {
	const reach = 6
	sp := spans[i]
	if sp.asked {
		for _, t := range s.tokens[s.units[sp.clause.from].from:s.units[sp.clause.to-1].to] {
			if t.content() || t.is(english.Preposition) {
				cues = append(cues, nearWord.then(t.root))
			}
		}
		return append(cues, always)
	}
	start := 0
	if i > 0 {
		start = spans[i-1].to
	}
	near, left := 0, edge
	for j := sp.from - 1; j >= start && near < reach && s.neighbour(j) != edge; j-- {
		u := s.units[j]
		t := s.tokens[u.to-1]
		if t.use&article != 0 {
			continue
		}
		k := s.neighbour(j)
		if strings.HasSuffix(t.text, "'s") && t.content() {
			k = keyOf("their")
		} else if u.content && !u.name {
			k = t.root
			for _, t := range s.tokens[u.from:u.to] {
				cues = append(cues, nearWord.then(t.root))
			}
		}
		if near++; near == 1 {
			left = k
		} else if near == 2 {
			cues = append(cues, leftPair.then(k).then(left))
		}
	}
	cues = append(cues, leftWord.then(left), rightWord.then(s.neighbour(sp.to)))
	if len(spans) == 1 {
		cues = append(cues, promptCues...)
	}
	return cues
}

// learn finds the two roles, or gives nil if the class has only one.
func (r *roleCases) learn(p *Params) roles {
	const fewestPairs, rounds, sure = 8, 3, 1.5
	callers := 0
	for _, byCaller := range r.byCaller {
		if byCaller {
			callers++
		}
	}
	if len(r.pairs) < fewestPairs || ratio(len(r.pairs), callers) < p.RolePairs {
		return nil
	}
	weights := r.mainContrast()
	labels := make([]float64, len(r.rows))
	scores := r.scores(weights)
	for range 2 {
		for _, pair := range r.pairs {
			labels[pair[1]] = math.Copysign(1, scores[pair[1]]-scores[pair[0]])
			labels[pair[0]] = -labels[pair[1]]
		}
		scores = r.scores(r.fit(labels))
	}
	for range rounds {
		for i, belief := range r.pooled(scores) {
			if labels[i] = 0; math.Abs(belief) > sure {
				labels[i] = math.Copysign(1, belief)
			}
		}
		weights = r.fit(labels)
		scores = r.scores(weights)
	}
	if !r.divided(scores, callers, p) {
		return nil
	}
	found := make(roles, len(weights))
	for f, w := range weights {
		found[r.features[f]] = w
	}
	return found
}

// mainContrast finds the cues that most often differ within a pair: the first
// principal direction of the differences, by power iteration from the order of saying.
func (r *roleCases) mainContrast() []float64 {
	const steps = 10
	var weights []float64
	scores := make([]float64, len(r.rows))
	for _, pair := range r.pairs {
		scores[pair[1]] = 1
	}
	for range steps {
		weights = make([]float64, len(r.features))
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

// pooled adds to each mention's score those of the same value elsewhere in the
// call, and takes away its partner's. So "Boston" as a bare answer learns its
// role when the system confirms "from Boston".
func (r *roleCases) pooled(scores []float64) []float64 {
	own := slices.Clone(scores)
	for _, pair := range r.pairs {
		own[pair[0]] -= scores[pair[1]]
		own[pair[1]] -= scores[pair[0]]
	}
	things := map[key]float64{}
	for i, score := range own {
		things[r.thing[i]] += score
	}
	for i := range own {
		own[i] = (own[i] + things[r.thing[i]]) / 2
	}
	return own
}

// divided reports whether callers clearly use both roles.
func (r *roleCases) divided(scores []float64, callers int, p *Params) bool {
	var clear [2]int
	for i, score := range scores {
		if r.byCaller[i] && math.Abs(score) > 1 {
			clear[roleOf(score)]++
		}
	}
	parted := 0
	for _, pair := range r.pairs {
		if scores[pair[0]]*scores[pair[1]] < 0 {
			parted++
		}
	}
	paired, clean := ratio(len(r.pairs), callers), ratio(parted, len(r.pairs))
	return (paired >= 0.15 && clean > 0.65 || clean > 0.95) && ratio(min(clear[0], clear[1]), callers) > p.RoleShare
}

func roleOf(score float64) int {
	if score > 0 {
		return 1
	}
	return 0
}

// assignRoles gives a role to each of the spans of one class in s.
func (t *Tagger) assignRoles(r roles, s *sentence, spans []span) {
	var scores [2]float64
	for i := range spans {
		var promptCues []key
		if len(spans) == 1 && !spans[0].asked {
			promptCues = t.promptCues()
		}
		t.cues = appendRoleCues(t.cues[:0], s, spans, i, promptCues)
		scores[i%2] = r.score(t.cues)
		spans[i].role = roleOf(scores[i%2])
	}
	if len(spans) == 2 && contrasted(s, spans[0], spans[1]) {
		spans[1].role = roleOf(scores[1] - scores[0] + 0.5)
		spans[0].role = 1 - spans[1].role
	}
}
