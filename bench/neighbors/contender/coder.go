package main

import (
	"cmp"
	"runtime/debug"
	"slices"
	"time"

	"github.com/coder/hnsw"
)

// buildCoder builds on one core, because the library's Add is not safe on several.
func buildCoder(w *workload) (search, time.Duration, error) {
	vectors, err := w.readFloats("base.f32")
	if err != nil {
		return nil, 0, err
	}
	start, graph := time.Now(), hnsw.NewGraph[uint32]()
	graph.M, graph.EfSearch = 32, 200
	for row, vector := range vectors {
		graph.Add(hnsw.MakeNode(uint32(row), vector))
	}
	took := time.Since(start)
	debug.FreeOSMemory()
	// Its search stops early whatever EfSearch is, so it does best when asked
	// for many more than are wanted, of which the nearest are then kept.
	return func(_ string, width float64, found []uint32) error {
		graph.EfSearch = int(width)
		w.eachQuery(func(query int) {
			nodes := graph.Search(w.queries[query], int(width))
			ranked := make([]candidate, len(nodes))
			for i, node := range nodes {
				ranked[i] = candidate{node.Key, graph.Distance(node.Value, w.queries[query])}
			}
			slices.SortFunc(ranked, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
			clear(found[query*top:][:top])
			for i, c := range ranked[:min(top, len(ranked))] {
				found[query*top+i] = c.row
			}
		})
		return nil
	}, took, nil
}

type candidate struct {
	row      uint32
	distance float32
}
