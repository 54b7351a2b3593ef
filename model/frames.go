package model

import (
	"context"
	"maps"
	"slices"

	"slotd/frame"
	"slotd/index"
	"slotd/rank"
	"slotd/tally"
)

// Frames is the running state of the 2014 paper's models: the frames' counts,
// and their coherence on each vector set. A change costs what it holds, and the
// order of changes does not matter. It is not safe from several goroutines.
type Frames struct {
	counts tally.Table
	spaces []*space
}

// A space is the frames' fillers as one vector set sees them.
type space struct {
	set      *index.Set
	fillers  map[string]*filler
	covered  int // fillers that have a vector
	rep, nei map[string]*rank.Coherence
	// unsettled holds the fillers that have a vector and not yet their exact neighbours.
	unsettled map[string]*filler
}

type filler struct {
	frames    []string
	covered   bool
	neighbors rank.Vector
	found     bool // neighbors is set, if only by the graph
}

// FillerSieve bounds the fillers that are counted one by one. It spares all that
// FrameNet knows, so only a parser with ever-new targets can reach the bound.
func FillerSieve() tally.Sieve {
	return tally.Sieve{Most: mostValues, Spare: func(filler string) bool { _, known := frame.Lookup(filler); return known }}
}

// NewFrames gives the state of no calls.
func NewFrames(sets Sets) *Frames {
	f := &Frames{counts: FillerSieve().Table()}
	for _, set := range sets {
		f.spaces = append(f.spaces, &space{
			set: set, fillers: make(map[string]*filler), unsettled: make(map[string]*filler),
			rep: make(map[string]*rank.Coherence), nei: make(map[string]*rank.Coherence),
		})
	}
	return f
}

// Apply changes the counts. A new filler enters RepSim at once, and NeiSim when
// its neighbours are given to SetNeighbors.
func (f *Frames) Apply(delta tally.Delta) {
	var turnover tally.Turnover
	f.counts, turnover = f.counts.With(delta)
	for _, s := range f.spaces {
		for _, key := range turnover.Entered {
			s.enter(key.Slot, key.Value)
		}
		for _, key := range turnover.Left {
			s.leave(key.Slot, key.Value)
		}
	}
}

func (s *space) enter(name, text string) {
	vector, covered := s.set.Vector(text)
	x := s.fillers[text]
	if x == nil {
		x = &filler{covered: covered}
		if s.fillers[text] = x; covered {
			s.unsettled[text] = x
			s.covered++
		}
	}
	x.frames = append(x.frames, name)
	if s.rep[name] == nil {
		s.rep[name], s.nei[name] = new(rank.Coherence), new(rank.Coherence)
	}
	if covered {
		s.rep[name].Add(rank.RepSimVector(vector))
		s.nei[name].Add(x.neighbors)
	}
}

func (s *space) leave(name, text string) {
	x := s.fillers[text]
	if vector, covered := s.set.Vector(text); covered {
		s.rep[name].Remove(rank.RepSimVector(vector))
		s.nei[name].Remove(x.neighbors)
	}
	if x.frames = slices.DeleteFunc(x.frames, func(f string) bool { return f == name }); len(x.frames) == 0 {
		delete(s.fillers, text)
		delete(s.unsettled, text)
		if x.covered {
			s.covered--
		}
	}
}

// A Search is a way to find neighbours.
type Search bool

// The graph answers at once. The exact scan replaces its answer, so that no result depends on how a graph was built.
const (
	ByGraph Search = false
	Exactly Search = true
)

// Wanted lists the fillers whose neighbours on a set that search would improve.
func (f *Frames) Wanted(set int, search Search) []string {
	unsettled := f.spaces[set].unsettled
	return slices.DeleteFunc(slices.Sorted(maps.Keys(unsettled)), func(text string) bool {
		return search == ByGraph && unsettled[text].found
	})
}

// SetNeighbors takes in neighbours that were found on a set. It ignores those that are no longer wanted.
func (f *Frames) SetNeighbors(set int, search Search, found map[string][]index.Neighbor) {
	s := f.spaces[set]
	for text, neighbors := range found {
		x := s.unsettled[text]
		if x == nil {
			continue
		}
		vector := NeighborVector(neighbors)
		for _, name := range x.frames {
			s.nei[name].Remove(x.neighbors)
			s.nei[name].Add(vector)
		}
		if x.neighbors, x.found = vector, true; search == Exactly {
			delete(s.unsettled, text)
		}
	}
}

// FindNeighbors finds the n nearest words of fillers that have a vector.
func FindNeighbors(ctx context.Context, set *index.Set, search Search, fillers []string, n int) (map[string][]index.Neighbor, error) {
	lists, err := set.Neighbors(ctx, fillers, n, search == Exactly)
	if err != nil {
		return nil, err
	}
	found := make(map[string][]index.Neighbor, len(fillers))
	for i, text := range fillers {
		found[text] = lists[i]
	}
	return found, nil
}

// NeighborVector describes a filler by its neighbours, for NeiSim.
func NeighborVector(neighbors []index.Neighbor) rank.Vector {
	rows, cosines := make([]uint32, len(neighbors)), make([]float32, len(neighbors))
	for i, n := range neighbors {
		rows[i], cosines[i] = n.Row, n.Similarity
	}
	return rank.NeiSimVector(rows, cosines)
}
