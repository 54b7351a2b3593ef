// Package hnsw is a hierarchical navigable small-world graph (Malkov and
// Yashunin, 2016) over the rows of a kernel.Matrix.
//
// It is searched as that paper describes, but it is not built by insertion.
// Each layer is made at once: batched scans of k-means cells give every node
// its candidates, the paper's heuristic selects among them, and the links are
// then made mutual. That is many times faster, gives the same graph on any
// number of cores, and can stop and resume.
package hnsw

import "slotd/index/internal/kernel"

const (
	// Degree is the most links that a node has in one layer: two cache lines.
	Degree = 32
	// Each layer holds every 16th node of the one below.
	layerShift = 4
)

// A Graph is a matrix and its layers, the lowest first.
type Graph struct {
	matrix kernel.Matrix
	layers []layer
}

// A layer links the rows that are multiples of 1<<shift. So a row's place in
// it is a shift away, and no list of members is stored.
type layer struct {
	shift int
	links []uint32 // Degree rows for each node, padded with the node's own
}

func (l layer) size() int           { return len(l.links) / Degree }
func (l layer) row(node int) uint32 { return uint32(node) << l.shift }
func (l layer) node(row uint32) int { return int(row >> l.shift) }

func (l layer) linksOf(row uint32) *[Degree]uint32 {
	return (*[Degree]uint32)(l.links[l.node(row)*Degree:])
}

// layerSizes gives the number of nodes in each layer of a graph over so many rows.
func layerSizes(rows int) []int {
	sizes := []int{rows}
	for rows > Degree {
		rows = (rows-1)>>layerShift + 1
		sizes = append(sizes, rows)
	}
	return sizes
}

// LinkCount is the length of the links of a graph over so many rows.
func LinkCount(rows int) int {
	count := 0
	for _, size := range layerSizes(rows) {
		count += size * Degree
	}
	return count
}

// New makes a graph of links, which is LinkCount long: filled by Build, now or earlier.
func New(matrix kernel.Matrix, links []uint32) *Graph {
	g := &Graph{matrix: matrix}
	for level, size := range layerSizes(matrix.Len()) {
		g.layers = append(g.layers, layer{shift: level * layerShift, links: links[:size*Degree]})
		links = links[size*Degree:]
	}
	return g
}
