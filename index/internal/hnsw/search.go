package hnsw

import (
	"math"
	"slices"

	"slotd/index/internal/kernel"
)

const (
	// expanded marks, in a match's row, a node whose links have been followed.
	expanded kernel.Match = 1 << 31
	// beamPerResult bounds a search where nearly all rows are about as near as the nth.
	beamPerResult = 50
	// rowsPerStep is the fewest new rows that a step fetches together, if it can.
	rowsPerStep = 8
	// entryBeam is how many nodes a search keeps in view on its way down the layers.
	entryBeam = 48
)

// A Searcher holds one search's memory, for the next to reuse. The zero value is ready.
type Searcher struct {
	Query kernel.Query // set this before Search

	graph   *Graph
	visited []uint64       // a bit for each row
	beam    []kernel.Match // the rows in view, best first
	next    int            // every match before this one in beam is expanded
	n       int
	width   float32
	floor   kernel.Match // worse rows are out of view
	fresh   [2][2 * Degree]uint32
	cosines [2 * Degree]float32
}

// Search gives up to n rows near s.Query, best first, valid until the next search.
//
// It follows the links of every row whose cosine distance is within 1+width
// times that of the nth best so far. Unlike a beam of fixed size, that ends
// early in a tight cluster and goes on where the neighbours are spread out.
//
// Seeds are rows known to be near the query. With none, the search finds its way
// down from the top layer.
func (s *Searcher) Search(g *Graph, seeds []uint32, n int, width float32) []kernel.Match {
	words := g.layers[0].size()/64 + 1
	s.visited = slices.Grow(s.visited[:0], words)[:words]
	clear(s.visited)
	s.beam = slices.Grow(s.beam[:0], n*beamPerResult)
	s.graph, s.next, s.n, s.width, s.floor = g, 0, n, width, math.MaxUint64
	for _, seed := range seeds {
		s.enter(seed)
	}
	if len(seeds) == 0 {
		s.enter(0) // row 0 is in every layer
		for _, l := range slices.Backward(g.layers[1:]) {
			s.walk(l, entryBeam)
		}
	}
	s.walk(g.layers[0], n*beamPerResult)
	return s.beam[:min(n, len(s.beam))]
}

func (s *Searcher) enter(row uint32) {
	s.fresh[0][0] = row
	s.consider(s.fresh[0][:visit(s.visited, row)])
}

// visit marks a row and gives 1 if it is new. That cannot be predicted, so
// callers add it up and do not branch on it.
func visit(visited []uint64, row uint32) int {
	word := visited[row/64]
	visited[row/64] = word | 1<<(row%64)
	return int(^word >> (row % 64) & 1)
}

// walk follows links in one layer until the best few in view are all expanded.
// The rows found stay in the beam for the layers below.
func (s *Searcher) walk(l layer, few int) {
	// Rows are compared one step after they are found, by when memory has delivered them.
	var waiting []uint32
	for turn := 0; ; turn ^= 1 {
		fresh := s.expand(l, few, &s.fresh[turn])
		if len(fresh) == 0 && len(waiting) == 0 {
			break
		}
		s.graph.matrix.Prefetch(fresh)
		s.consider(waiting)
		waiting = fresh
	}
	for i := range s.beam {
		s.beam[i] &^= expanded
	}
	s.next = 0
}

// expand follows the links of the best nodes not yet expanded, and gives the rows that are new.
func (s *Searcher) expand(l layer, few int, fresh *[2 * Degree]uint32) []uint32 {
	count, visited, rows := 0, s.visited, uint32(s.graph.layers[0].size())
	for few = min(few, len(s.beam)); s.next < few && count < rowsPerStep; s.next++ {
		match := s.beam[s.next]
		if match&expanded != 0 {
			continue
		}
		s.beam[s.next] |= expanded
		for _, row := range l.linksOf(match.Row()) {
			if row < rows { // only a damaged file has a link that is not
				fresh[uint(count)%uint(len(fresh))] = row
				count += visit(visited, row)
			}
		}
	}
	return fresh[:count]
}

// consider puts those of rows that are in view into the beam, and narrows the view.
func (s *Searcher) consider(rows []uint32) {
	s.graph.matrix.Cosines(s.cosines[:], &s.Query, rows)
	for i, row := range rows {
		match := kernel.NewMatch(row, s.cosines[i])
		if match >= s.floor {
			continue
		}
		if len(s.beam) < s.n*beamPerResult {
			s.beam = append(s.beam, math.MaxUint64)
		} else if match > s.beam[len(s.beam)-1] {
			continue
		}
		kernel.PrefetchPair(s.graph.layers[0].linksOf(row))
		at := place(s.beam, match)
		copy(s.beam[at+1:], s.beam[at:])
		s.beam[at], s.next = match, min(s.next, at)
	}
	if len(s.beam) >= s.n {
		nth := s.beam[s.n-1].Cosine()
		s.floor = kernel.NewMatch(math.MaxUint32, min(nth, nth-float32(s.width*(1-nth))))
		for len(s.beam) > s.n && s.beam[len(s.beam)-1] > s.floor {
			s.beam = s.beam[:len(s.beam)-1]
		}
	}
}

// place is a binary search that does not branch on the data. Match must be
// better than the last of beam.
func place(beam []kernel.Match, match kernel.Match) int {
	at := 0
	for size := len(beam); size > 1; {
		half := size / 2
		at += half & -beam[at+half-1].Beats(match)
		size -= half
	}
	return at
}
