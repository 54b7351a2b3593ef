package index

import (
	"context"
	"slices"

	"slotd/index/internal/hnsw"
)

// A searcher is the memory of one search, which the set's pool reuses.
type searcher struct {
	hnsw.Searcher
	seeds  []uint32
	vector []float32
}

// HasGraph tells whether Nearest and Search go through a graph. Until then they scan.
func (s *Set) HasGraph() bool { return s.graph.Load() != nil }

// Nearest appends to dst the n rows nearest to a phrase's Vector, best first, or
// nothing if it has none. It starts from the rows of the phrase's own words, which
// makes it faster than Search. Through a graph it misses few rows (see
// Calibration), and the search itself allocates nothing.
func (s *Set) Nearest(dst []Neighbor, phrase string, n int) []Neighbor {
	calibration, _ := s.Calibration()
	return s.NearestWithin(dst, phrase, n, calibration.Phrases.Width)
}

// NearestWithin is Nearest with a search width of the caller's choice.
func (s *Set) NearestWithin(dst []Neighbor, phrase string, n int, width float32) []Neighbor {
	w := s.searchers.Get().(*searcher)
	defer s.searchers.Put(w)
	w.seeds = s.appendRows(w.seeds[:0], phrase)
	w.vector = slices.Grow(w.vector[:0], s.Dim())[:s.Dim()]
	if !s.mean(w.vector, w.seeds) {
		return dst
	}
	return s.search(dst, w, w.vector, w.seeds, n, width)
}

// Search is Nearest for any vector. It appends nothing for one that is zero or
// of another length than the set's.
func (s *Set) Search(dst []Neighbor, query []float32, n int) []Neighbor {
	calibration, _ := s.Calibration()
	return s.SearchWithin(dst, query, n, calibration.Vectors.Width)
}

// SearchWithin is Search with a search width of the caller's choice.
func (s *Set) SearchWithin(dst []Neighbor, query []float32, n int, width float32) []Neighbor {
	w := s.searchers.Get().(*searcher)
	defer s.searchers.Put(w)
	return s.search(dst, w, query, nil, n, width)
}

func (s *Set) search(dst []Neighbor, w *searcher, query []float32, seeds []uint32, n int, width float32) []Neighbor {
	if n = min(n, s.Len()); n <= 0 || len(query) != s.Dim() || w.Query.Set(query) != nil {
		return dst
	}
	// Past this, a scan is as quick. A width of 0 asks for the scan.
	const mostThroughGraph = 2000
	if g := s.graph.Load(); g != nil && width > 0 && n <= mostThroughGraph {
		// A search for fewer than calibratedFor would fall short of the recall measured.
		if matches := w.Search(g.Graph, seeds, max(n, calibratedFor), width); len(matches) >= n {
			return appendNeighbors(dst, matches[:n])
		}
	}
	found, _ := s.Exact(context.Background(), [][]float32{query}, n) // the query was checked above
	return append(dst, found[0]...)
}
