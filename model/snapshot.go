package model

import (
	"fmt"

	"slotd/frame"
	"slotd/rank"
	"slotd/speech"
	"slotd/tally"
)

// A Snapshot is Frames at one moment. It never changes.
type Snapshot struct {
	counts tally.Table
	// coherences holds each frame's, by set.
	coherences []map[string]coherence
	Coverage   []Coverage // by set
}

type coherence struct {
	rep, nei float64
	fillers  int // that have a vector
}

// A Coverage says how many of the distinct fillers a vector set knows.
type Coverage struct {
	Fillers int
	Covered int
	Pending int // covered, and waiting for their exact neighbours
}

// Snapshot publishes the present state. It costs the number of frames.
func (f *Frames) Snapshot() *Snapshot {
	snapshot := &Snapshot{counts: f.counts}
	for _, s := range f.spaces {
		coherences := make(map[string]coherence, len(s.rep))
		for name := range f.counts.All() {
			coherences[name] = coherence{s.rep[name].Value(), s.nei[name].Value(), s.rep[name].Len()}
		}
		snapshot.coherences = append(snapshot.coherences, coherences)
		snapshot.Coverage = append(snapshot.Coverage, Coverage{len(s.fillers), s.covered, len(s.unsettled)})
	}
	return snapshot
}

// Rank ranks the frames by a model of the 2014 paper.
func (s *Snapshot) Rank(spec Spec, alpha float64) *Result {
	lists := make([][]rank.Ranked, len(spec.Voters))
	for i, voter := range spec.Voters {
		lists[i] = s.List(voter, alpha)
	}
	return s.result(spec, alpha, lists)
}

// List gives the ranking of one voter of the 2014 paper.
func (s *Snapshot) List(voter Voter, alpha float64) []rank.Ranked {
	var candidates []rank.Candidate
	for name, slot := range s.counts.All() {
		candidate := rank.Candidate{Name: name, Count: slot.Count}
		switch voter.Kind {
		case RepSim:
			candidate.Coherence = s.coherences[voter.Set][name].rep
		case NeiSim:
			candidate.Coherence = s.coherences[voter.Set][name].nei
		}
		candidates = append(candidates, candidate)
	}
	if voter.Kind == Frequency {
		return rank.ByFrequency(candidates)
	}
	return rank.ByWeight(candidates, alpha)
}

// result takes one list a voter.
func (s *Snapshot) result(spec Spec, alpha float64, lists [][]rank.Ranked) *Result {
	ranked := lists[0]
	if len(lists) > 1 {
		ranked = rank.Fuse(lists...)
	}
	result := &Result{Model: spec.Name, counts: s.counts, NewTagger: newFrameTagger}
	for _, r := range ranked {
		result.slots = append(result.slots, Slot{Name: r.Name, Score: r.Score})
	}
	result.explain = func(place int) Explanation { return s.explain(spec, alpha, ranked[place]) }
	return result
}

func (s *Snapshot) explain(spec Spec, alpha float64, r rank.Ranked) Explanation {
	if len(spec.Voters) > 1 {
		why := Explanation{Formula: "minus the mean position in these rankings"}
		for i, voter := range spec.Voters {
			position := float64(r.Positions[i])
			why.Terms = append(why.Terms, Term{voter.Name, position, -position / float64(len(spec.Voters)), "its position"})
		}
		return why
	}
	voter := spec.Voters[0]
	frequency := Term{"frequency", r.Frequency, r.FrequencyTerm, "its share of all frames' mentions"}
	if voter.Kind == Frequency {
		return Explanation{Formula: "log frequency", Terms: []Term{frequency}}
	}
	note := fmt.Sprintf("mean %s of the %d of its %d fillers that have a vector",
		voter.Name, s.coherences[voter.Set][r.Name].fillers, s.counts.Slot(r.Name).Distinct())
	if r.Coherence < rank.MinCoherence {
		note += fmt.Sprintf("; raised to %g", rank.MinCoherence)
	}
	return Explanation{
		Formula: fmt.Sprintf("%.4g × log frequency + %.4g × log coherence", 1-alpha, alpha),
		Terms:   []Term{frequency, {"coherence", r.Coherence, r.CoherenceTerm, note}},
	}
}

func newFrameTagger() Tagger {
	var frames []speech.Frame
	return func(dst []speech.SlotValue, u *speech.Utterance) []speech.SlotValue {
		frames = frame.Append(frames[:0], u)
		for _, f := range frames {
			dst = append(dst, speech.SlotValue{Slot: f.Name, Value: f.Filler})
		}
		return dst
	}
}
