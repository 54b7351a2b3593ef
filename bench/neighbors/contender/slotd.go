package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"slotd/index"
)

// buildSlotd times all that `slotd vectors import` does: reading, converting,
// building, calibrating and writing.
func buildSlotd(w *workload) (search, time.Duration, error) {
	ctx, start := context.Background(), time.Now()
	set, err := index.Library{Dir: filepath.Join(w.folder, "library")}.Import(ctx, "bench", index.Source{Path: w.vectors}, nil)
	if err != nil {
		return nil, 0, err
	}
	if set.Len() != w.words {
		return nil, 0, fmt.Errorf("slotd kept %d of %d words, so its rows are not the peers'", set.Len(), w.words)
	}
	err = set.BuildGraph(ctx, nil)
	return func(mode string, width float64, found []uint32) error {
		record := func(query int, neighbors []index.Neighbor) {
			for i, neighbor := range neighbors {
				found[query*top+i] = neighbor.Row
			}
		}
		if mode == "exact" {
			results, err := set.Exact(ctx, w.queries, top)
			for query, neighbors := range results {
				record(query, neighbors)
			}
			return err
		}
		w.eachQuery(func(query int) {
			var room [top]index.Neighbor
			if mode == "phrase" {
				record(query, set.NearestWithin(room[:0], w.phrases[query], top, float32(width)))
			} else {
				record(query, set.SearchWithin(room[:0], w.queries[query], top, float32(width)))
			}
		})
		return nil
	}, time.Since(start), err
}
