package hnsw

import (
	"context"
	"runtime"
	"slices"

	"slotd/index/internal/kernel"
	"slotd/internal/parallel"
)

// groups are lists of numbers, laid end to end.
type groups struct {
	starts []uint32 // one for each group, and one for the end
	items  []uint32
}

func (g *groups) at(group int) []uint32 { return g.items[g.starts[group]:g.starts[group+1]] }

// fill sorts items into count groups, keeping their order. It calls each twice.
func (g *groups) fill(count int, each func(put func(group int, item uint32))) {
	g.starts = append(g.starts[:0], make([]uint32, count+2)...)
	each(func(group int, _ uint32) { g.starts[group+2]++ })
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	total := int(g.starts[count+1])
	g.items = slices.Grow(g.items[:0], total)[:total]
	each(func(group int, item uint32) {
		g.items[g.starts[group+1]] = item
		g.starts[group+1]++
	})
	g.starts = g.starts[:count+1]
}

// cells divides a layer's rows among the centres of spherical k-means.
type cells struct {
	centres kernel.Matrix
	all     []uint32 // 0, 1, 2 and so on: the rows of centres
	members groups
}

// A centreFinder finds the centres nearest to rows.
type centreFinder struct {
	batch kernel.Batch
	tops  [kernel.BatchSize]kernel.Top
}

// nearest writes the n nearest centres of each row to dst, nearest first.
func (f *centreFinder) nearest(dst []uint32, m kernel.Matrix, rows []uint32, c *cells, n int) {
	for part := range slices.Chunk(rows, kernel.BatchSize) {
		f.batch.Reset()
		for i, row := range part {
			f.tops[i].Reset(n)
			f.batch.Add(m, row, &f.tops[i])
		}
		f.batch.Scan(c.centres, c.all)
		for i := range part {
			for j, match := range f.tops[i].Best() {
				dst[j] = match.Row()
			}
			dst = dst[n:]
		}
		runtime.Gosched()
	}
}

// spaced picks count of a layer's rows, evenly.
func spaced(l layer, count int) []uint32 {
	rows := make([]uint32, min(count, l.size()))
	for i := range rows {
		rows[i] = l.row(i * l.size() / len(rows))
	}
	return rows
}

// findCells runs k-means on a sample of a layer, and then places all its rows.
func (b *builder) findCells(ctx context.Context, l layer) (*cells, error) {
	c := &cells{centres: kernel.Matrix{Dim: b.matrix.Dim}}
	for i, row := range spaced(l, cellCount(l)) {
		c.all, c.centres.Data = append(c.all, uint32(i)), append(c.centres.Data, b.matrix.Row(row)...)
	}
	sample := spaced(l, len(c.all)*samplePerCell)
	for range kMeansRounds {
		if err := b.assign(ctx, c, sample); err != nil {
			return nil, err
		}
		err := parallel.Jobs(ctx, len(c.all), func(sum *[]float32, cell int) {
			*sum = append((*sum)[:0], make([]float32, b.matrix.Dim)...)
			for _, row := range c.members.at(cell) {
				b.matrix.AddTo(*sum, row)
			}
			_ = kernel.Encode(c.centres.Row(uint32(cell)), *sum) // an empty cell keeps its centre
		})
		if err != nil {
			return nil, err
		}
	}
	return c, b.assign(ctx, c, spaced(l, l.size()))
}

// assign makes rows the members of their nearest cells.
func (b *builder) assign(ctx context.Context, c *cells, rows []uint32) error {
	homes := make([]uint32, len(rows))
	err := parallel.Spans(ctx, len(rows), rowsPerJob, func(f *centreFinder, from, to int) {
		f.nearest(homes[from:to], b.matrix, rows[from:to], c, 1)
		b.advance((to - from) * len(c.all))
	})
	if err != nil {
		return err
	}
	c.members.fill(len(c.all), func(put func(int, uint32)) {
		for i, home := range homes {
			put(int(home), rows[i])
		}
	})
	return nil
}
