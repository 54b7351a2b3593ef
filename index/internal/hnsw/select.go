package hnsw

import (
	"slices"

	"slotd/index/internal/kernel"
)

// A selector chooses a node's links among its candidates.
type selector struct {
	query          kernel.Query
	rows           []uint32
	toNode, toKept []float32
	matches        []kernel.Match
}

// choose is the paper's neighbour-selection heuristic (its algorithm 4). Going
// from the nearest candidate outwards, it keeps each one unless a link already
// kept is nearer to it than the node is, by the factor slack. It gives the number kept.
func (s *selector) choose(links *[Degree]uint32, m kernel.Matrix, node uint32, candidates []kernel.Match, slack float32) int {
	s.rows, s.toNode = s.rows[:0], s.toNode[:0]
	for _, c := range candidates {
		if c.Row() != node {
			s.rows, s.toNode = append(s.rows, c.Row()), append(s.toNode, 1-c.Cosine())
		}
	}
	s.toKept = slices.Grow(s.toKept[:0], len(s.rows))[:len(s.rows)]
	m.Prefetch(s.rows)
	rows, toNode, kept := s.rows, s.toNode, 0
	for ; kept < Degree && len(rows) > 0; kept++ {
		links[kept] = rows[0]
		s.query.SetRow(m.Row(rows[0]))
		m.Cosines(s.toKept, &s.query, rows)
		left := 0
		for i := 1; i < len(rows); i++ {
			rows[left], toNode[left] = rows[i], toNode[i]
			if slack*(1-s.toKept[i]) > toNode[i] {
				left++
			}
		}
		rows, toNode = rows[:left], toNode[:left]
	}
	for i := kept; i < Degree; i++ {
		links[i] = node
	}
	return kept
}

// merge adds to a node's links the nodes that link to it. If they are too many,
// the heuristic chooses, and the nearest of the rest fill any room left.
func (s *selector) merge(links *[Degree]uint32, m kernel.Matrix, node uint32, incoming []uint32) {
	s.rows = append(s.rows[:0], incoming...)
	for _, row := range links {
		if _, mutual := slices.BinarySearch(incoming, row); row != node && !mutual {
			s.rows = append(s.rows, row)
		}
	}
	if len(s.rows) <= Degree {
		copy(links[:], s.rows)
		return
	}
	m.Prefetch(s.rows)
	s.query.SetRow(m.Row(node))
	s.toNode, s.matches = slices.Grow(s.toNode[:0], len(s.rows))[:len(s.rows)], s.matches[:0]
	m.Cosines(s.toNode, &s.query, s.rows)
	for i, row := range s.rows {
		s.matches = append(s.matches, kernel.NewMatch(row, s.toNode[i]))
	}
	slices.Sort(s.matches)
	kept := s.choose(links, m, node, s.matches, 1)
	for _, match := range s.matches {
		if kept < Degree && !slices.Contains(links[:kept], match.Row()) {
			links[kept] = match.Row()
			kept++
		}
	}
}
