package rank

import (
	"cmp"
	"math"
	"slices"
)

// MinCoherence is the least coherence that enters a score. It is what a
// thousand unrelated fillers would have.
const MinCoherence = 1e-3

// A Candidate is a frame that might be a slot. One with no mentions is left out
// of every ranking.
type Candidate struct {
	Name      string
	Count     int64   // mentions
	Coherence float64 // h(s), before it is raised to MinCoherence
}

// A Ranked is a Candidate with its score, and the terms that make it up. In
// every list the highest Score comes first, ties go by name, and all is finite.
type Ranked struct {
	Candidate
	Score float64

	Frequency     float64 // f(s): its share of all mentions
	FrequencyTerm float64 // with CoherenceTerm, adds up to Score; both are 0 after Fuse
	CoherenceTerm float64

	// Positions, after Fuse, holds its place in each list, counted from 1. Score
	// is then minus their mean.
	Positions []int
}

// ByFrequency is the papers' baseline, scored as log f(s): equation 1 at α = 0.
func ByFrequency(candidates []Candidate) []Ranked { return weigh(candidates, 1, 0) }

// ByWeight ranks by equation 1: w(s) = (1 − α)·log f(s) + α·log h(s).
func ByWeight(candidates []Candidate, alpha float64) []Ranked {
	return weigh(candidates, 1-alpha, alpha)
}

// ByWeight2013 ranks by that paper's equation 1: w(s) = log f(s) + α·log h(s).
func ByWeight2013(candidates []Candidate, alpha float64) []Ranked {
	return weigh(candidates, 1, alpha)
}

func weigh(candidates []Candidate, frequencyWeight, coherenceWeight float64) []Ranked {
	var total int64
	for _, c := range candidates {
		total += max(c.Count, 0)
	}
	list := make([]Ranked, 0, len(candidates))
	for _, c := range candidates {
		if c.Count <= 0 {
			continue
		}
		r := Ranked{Candidate: c, Frequency: float64(c.Count) / float64(total)}
		r.FrequencyTerm = term(frequencyWeight, r.Frequency)
		r.CoherenceTerm = term(coherenceWeight, max(c.Coherence, MinCoherence))
		r.Score = r.FrequencyTerm + r.CoherenceTerm
		list = append(list, r)
	}
	return bestFirst(list)
}

// term is weight·log x, and never −0, which would be printed with its sign.
func term(weight, x float64) float64 {
	if weight == 0 {
		return 0
	}
	return weight * math.Log(x)
}

// Fuse is late fusion: it ranks by the mean (equation 7) of a slot's positions
// in the lists (equation 6). A slot that a list lacks is placed just after its
// end. The result has no Coherence, since each list has its own.
func Fuse(lists ...[]Ranked) []Ranked {
	absent := make([]int, len(lists))
	for l, list := range lists {
		absent[l] = len(list) + 1
	}
	var fused []Ranked
	at := map[string]int{}
	for l, list := range lists {
		for k, r := range list {
			i, seen := at[r.Name]
			if !seen {
				i, at[r.Name] = len(fused), len(fused)
				fused = append(fused, Ranked{
					Name: r.Name, Count: r.Count,
					Frequency: r.Frequency,
					Positions: slices.Clone(absent),
				})
			}
			fused[i].Positions[l] = k + 1
		}
	}
	for i := range fused {
		sum := 0
		for _, position := range fused[i].Positions {
			sum += position
		}
		fused[i].Score = -float64(sum) / float64(len(lists))
	}
	return bestFirst(fused)
}

func bestFirst(list []Ranked) []Ranked {
	slices.SortFunc(list, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Name, b.Name))
	})
	return list
}
