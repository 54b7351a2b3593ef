package index

import (
	"context"
	"fmt"
	"slices"

	"slotd/index/internal/kernel"
	"slotd/internal/parallel"
)

const (
	// Each block of rows is fetched from memory once for this many queries.
	queriesPerPass = 8 * kernel.BatchSize
	rowsPerBlock   = 512
)

// Exact gives the n rows nearest to each query by scanning them all: best
// first, with ties in order of row. A query that is a row's vector finds that row.
// The result does not depend on the processor, the cores or the other queries.
func (s *Set) Exact(ctx context.Context, queries [][]float32, n int) ([][]Neighbor, error) {
	stride := kernel.Stride(s.Dim())
	encoded := kernel.Matrix{Data: make([]byte, len(queries)*stride), Dim: s.Dim()}
	for i, query := range queries {
		if len(query) != s.Dim() {
			return nil, fmt.Errorf("query %d has %d dimensions, but %s has %d", i, len(query), s.name, s.Dim())
		}
		if err := kernel.Encode(encoded.Row(uint32(i)), query); err != nil {
			return nil, fmt.Errorf("query %d: %w", i, err)
		}
	}
	results := make([][]Neighbor, len(queries))
	if n = min(n, s.Len()); n <= 0 || len(queries) == 0 {
		return results, nil
	}

	// With too few passes to keep every core busy, each pass splits the rows too.
	passes, parts := (len(queries)+queriesPerPass-1)/queriesPerPass, 1
	if passes < 4*parallel.Workers() {
		parts = parallel.Workers()
	}
	found := make([][]kernel.Match, len(queries)*parts)
	err := parallel.Jobs(ctx, passes*parts, func(scan *scanner, job int) {
		first, part := job/parts*queriesPerPass, job%parts
		scan.begin(encoded, first, min(queriesPerPass, len(queries)-first), n)
		scan.run(ctx, s.matrix, s.Len()*part/parts, s.Len()*(part+1)/parts)
		for i := range scan.size {
			found[(first+i)*parts+part] = slices.Clone(scan.tops[i].Best())
		}
	})
	if err != nil {
		return nil, err
	}
	for i := range results {
		matches := slices.Concat(found[i*parts:][:parts]...)
		slices.Sort(matches)
		results[i] = appendNeighbors(make([]Neighbor, 0, n), matches[:min(n, len(matches))])
	}
	return results, nil
}

func appendNeighbors(dst []Neighbor, matches []kernel.Match) []Neighbor {
	for _, match := range matches {
		dst = append(dst, Neighbor{Row: match.Row(), Similarity: match.Cosine()})
	}
	return dst
}

// A scanner makes one pass over rows for up to queriesPerPass queries.
type scanner struct {
	batches [queriesPerPass / kernel.BatchSize]kernel.Batch
	tops    [queriesPerPass]kernel.Top
	rows    [rowsPerBlock]uint32
	size    int
}

func (s *scanner) begin(queries kernel.Matrix, first, size, n int) {
	s.size = size
	for i := range s.batches {
		s.batches[i].Reset()
	}
	for i := range size {
		s.tops[i].Reset(n)
		s.batches[i/kernel.BatchSize].Add(queries, uint32(first+i), &s.tops[i])
	}
}

func (s *scanner) run(ctx context.Context, matrix kernel.Matrix, from, to int) {
	for ; from < to && ctx.Err() == nil; from += rowsPerBlock {
		rows := s.rows[:min(rowsPerBlock, to-from)]
		for i := range rows {
			rows[i] = uint32(from + i)
		}
		for i := 0; i*kernel.BatchSize < s.size; i++ {
			s.batches[i].Scan(matrix, rows)
		}
	}
}
