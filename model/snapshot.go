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
	clustered  map[Kind]map[string]float64 // each frame's coherence, for the kinds of WithClusters
	Coverage   []Coverage                  // by set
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

// Order ranks the frames by one of the papers' models, and gives no more than that.
func (s *Snapshot) Order(spec Spec, alpha float64) []rank.Ranked {
	lists := make([][]rank.Ranked, len(spec.Voters))
	for i, voter := range spec.Voters {
		lists[i] = s.list(voter, alpha)
	}
	if len(lists) == 1 {
		return lists[0]
	}
	return rank.Fuse(lists...)
}

func (s *Snapshot) list(voter Voter, alpha float64) []rank.Ranked {
	var candidates []rank.Candidate
	for name, slot := range s.counts.All() {
		candidate := rank.Candidate{Name: name, Count: slot.Count}
		switch voter.Kind {
		case RepSim:
			candidate.Coherence = s.coherences[voter.Set][name].rep
		case NeiSim:
			candidate.Coherence = s.coherences[voter.Set][name].nei
		case KMeans, Spectral:
			candidate.Coherence = s.clustered[voter.Kind][name]
		}
		candidates = append(candidates, candidate)
	}
	switch {
	case voter.Kind == Frequency:
		return rank.ByFrequency(candidates)
	case voter.Kind.Clusters():
		return rank.ByWeight2013(candidates, alpha)
	}
	return rank.ByWeight(candidates, alpha)
}

// Rank gives the Result of one of the papers' models.
func (s *Snapshot) Rank(spec Spec, alpha float64) *Result {
	ranked := s.Order(spec, alpha)
	result := &Result{Model: spec.Name, counts: s.counts, newTagger: newFrameTagger}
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
	formula := fmt.Sprintf("%.4g × log frequency + %.4g × log coherence", 1-alpha, alpha)
	if voter.Kind.Clusters() {
		formula = fmt.Sprintf("log frequency + %.4g × log coherence", alpha)
		note = "how alike its utterances are in their words' clusters"
	}
	if r.Coherence < rank.MinCoherence {
		note += fmt.Sprintf("; raised to %g", rank.MinCoherence)
	}
	return Explanation{
		Formula: formula,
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
