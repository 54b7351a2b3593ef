package main

import (
	"cmp"
	"log"
	"math/rand/v2"
	"slices"

	"slotd/discover"
)

// A knob is a parameter, and the range from which it is drawn.
type knob struct {
	value     *float64
	low, high float64
}

// knobs lists the parameters that move the scores most.
func knobs(p *discover.Params) []knob {
	return []knob{
		{&p.Glue, 0.3, 0.7},
		{&p.Seeding.Caller, 1, 2.5}, {&p.Seeding.Form, 0, 0.6}, {&p.Seeding.Alike, 0.35, 0.6},
		{&p.Merging.Doubt, 0.4, 1.6}, {&p.Merging.Caller, 2, 4.5}, {&p.Merging.Form, 0, 1.5}, {&p.Merging.System, 2, 8},
		{&p.Merging.Prompt, 0, 5}, {&p.Merging.Meaning, 1, 3}, {&p.Merging.Names, 0, 4}, {&p.Merging.Lists, 0.5, 1.8},
		{&p.Merging.InTurn, 1, 6}, {&p.Merging.InCall, 0, 5}, {&p.Merging.Echo, 3, 10}, {&p.Merging.Carrier, 0, 4},
		{&p.Sorting.Context, 0.2, 0.5}, {&p.Sorting.Meaning, 10, 20}, {&p.Sorting.Floor, 6, 11},
		{&p.Answered, 0.35, 0.7},
		{&p.Rank.Traffic, 1, 1.8}, {&p.Rank.Variety, 3, 6}, {&p.Rank.Repeated, 1.5, 4.5}, {&p.Rank.Modifies, 0, 2.5},
	}
}

// A draw is a random set of parameters, and what it made of every corpus.
type draw struct {
	params discover.Params
	outcomes
}

// families scores each family of corpora with parameters that were chosen on the other families.
func (s *study) families() ([][]string, error) {
	random := rand.New(rand.NewPCG(1, 1))
	draws := make([]draw, s.draws)
	for i := range draws {
		t := s.usual()
		for _, k := range knobs(&t.params) {
			*k.value = k.low + random.Float64()*(k.high-k.low)
		}
		all, err := t.onAll(s.ctx, s.corpora)
		if err != nil {
			return nil, err
		}
		draws[i] = draw{t.params, all}
		log.Printf("draw %d of %d: %.4f", i+1, len(draws), all.merit())
	}
	rows := [][]string{headings("Family left out")}
	var heldOut outcomes
	for _, c := range s.corpora {
		if slices.ContainsFunc(heldOut, func(o outcome) bool { return o.family == c.family }) {
			continue
		}
		t := s.usual()
		t.params = choose(draws, func(o outcome) bool { return o.family != c.family })
		family, err := t.onAll(s.ctx, slices.DeleteFunc(slices.Clone(s.corpora), func(other *corpus) bool { return other.family != c.family }))
		if err != nil {
			return nil, err
		}
		heldOut, rows = append(heldOut, family...), append(rows, family.row(c.family, measures...))
	}
	return append(rows, heldOut.twelve().row("**The twelve**", measures...), heldOut.harder().row("**The harder six**", measures...)), nil
}

// choose gives the mean of the draws that do best on the corpora that it may see. One draw alone would be mostly luck.
func choose(draws []draw, visible func(outcome) bool) discover.Params {
	const share = 4 // one draw in so many is among the best
	best := slices.SortedStableFunc(slices.Values(draws), func(a, b draw) int {
		return cmp.Compare(b.where(visible).merit(), a.where(visible).merit())
	})[:(len(draws)+share-1)/share]
	chosen := discover.Defaults()
	for i, k := range knobs(&chosen) {
		*k.value = 0
		for _, d := range best {
			*k.value += *knobs(&d.params)[i].value / float64(len(best))
		}
	}
	return chosen
}

// merit is the one figure by which parameters are chosen.
func (all outcomes) merit() float64 {
	merit := 0.0
	for _, measure := range measures {
		if mean, ok := all.mean(measure); ok {
			merit += mean / float64(len(measures))
		}
	}
	return merit
}
