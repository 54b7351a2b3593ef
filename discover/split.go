package discover

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// roleCases are the mentions of one role of a class, by callers and by the system. Case i is row i of the design.
type roleCases struct {
	design
	telling [][]int32 // the start of each row, as appendRoleCues marks it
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

// learnSplit finds the cues that divide the mentions of a role in two, or gives nil.
func learnSplit(scenes []scene, role int, need Splitting, p *Params) map[key]float64 {
	pairs, callers := 0, 0
	var ends [2]int
	for _, sc := range scenes {
		_, paired := pairIn(sc.sentence, sc.peers, role)
		pairs += count(paired)
		for _, sp := range sc.peers {
			if sp.role == role && sc.byCaller() {
				callers++
				if end := journeyEnd(sc.sentence, sp); end != 0 {
					ends[count(end > 0)]++
				}
			}
		}
	}
	enough := func(n int, share float64) bool { return n >= fewestPairs && ratio(n, callers) >= share }
	journey := enough(min(ends[0], ends[1]), p.Journey)
	if !journey && !enough(pairs, need.Pairs) {
		return nil
	}
	r := roleCases{callers: callers, values: tally[string]{}}
	for _, sc := range scenes {
		r.add(sc, role)
	}
	weights := r.learn(journey)
	if !journey && !r.divided(r.scores(weights), need) {
		return nil
	}
	found := make(map[key]float64, len(weights))
	for f, w := range weights {
		found[r.features[f]] = w
	}
	return found
}

// add notes the scene's mentions of the role.
func (r *roleCases) add(sc scene, role int) {
	if _, paired := pairIn(sc.sentence, sc.peers, role); paired {
		r.pairs = append(r.pairs, [2]int{len(r.cases), len(r.cases) + 1})
	}
	var prompt []key
	if answersPrompt(sc.sentence, sc.peers) {
		prompt = sc.promptCues()
	}
	for i, sp := range sc.peers {
		if sp.role != role {
			continue
		}
		thing := key(sc.turn.call).then(identity(sc.sentence, sc.units[sp.from]))
		if sp.asked {
			thing = key(len(r.cases))
		}
		cues, telling := appendRoleCues(make([]key, 0, 32), sc.sentence, sc.peers, i, prompt)
		r.design.add(cues)
		r.telling = append(r.telling, r.rows[len(r.cases)][:telling])
		r.cases = append(r.cases, roleCase{sc.byCaller(), len(prompt) > 0, thing, journeyEnd(sc.sentence, sp)})
		r.values[sp.value]++
	}
}

// learn gives a few cases a role from seeds. The classifier that those train then labels the rest, and learns again.
func (r *roleCases) learn(journey bool) []float64 {
	const rounds, sure = 3, 1.5
	labels := make([]float64, len(r.cases))
	var weights []float64
	if journey {
		r.labelEnds(labels)
		weights = r.fit(labels)
	} else {
		seeds := design{rows: r.telling, features: r.features}
		weights = seeds.fit(r.labelPairs(seeds.fit(r.labelPairs(r.mainContrast()))))
	}
	for range rounds {
		for i, belief := range r.pooled(r.scores(weights)) {
			labels[i] = math.Copysign(float64(count(math.Abs(belief) > sure)), belief)
		}
		if journey {
			r.labelEnds(labels)
		}
		weights = r.fit(labels)
	}
	return weights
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

// mainContrast finds the cues that most surely differ within a pair, by power
// iteration from the order of saying. Each cue takes the mean difference of its pairs.
func (r *roleCases) mainContrast() []float64 {
	const steps, doubt = 30, 3
	weights, uses, scores := make([]float64, len(r.features)), make([]float64, len(r.features)), make([]float64, len(r.cases))
	for _, pair := range r.pairs {
		scores[pair[1]] = 1
	}
	for range steps {
		clear(weights)
		clear(uses)
		for _, pair := range r.pairs {
			for side, i := range pair {
				for _, f := range r.telling[i] {
					weights[f] += scores[i] - scores[pair[1-side]]
					uses[f] += float64(len(r.telling[i]))
				}
			}
		}
		floats.AddConst(doubt, uses)
		floats.Div(weights, uses)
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
func (r *roleCases) divided(scores []float64, need Splitting) bool {
	first, second, parted := 0, 0, 0
	for i, score := range scores {
		first += count(r.cases[i].byCaller && score < -1)
		second += count(r.cases[i].byCaller && score > 1)
	}
	for _, pair := range r.pairs {
		parted += count(scores[pair[0]]*scores[pair[1]] < 0)
	}
	return ratio(parted, len(r.pairs)) > need.Clean && ratio(min(first, second), r.callers) > need.Share
}
