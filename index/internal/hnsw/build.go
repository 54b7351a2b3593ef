package hnsw

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"slotd/index/internal/kernel"
	"slotd/internal/parallel"
)

// These trade the time of a build for the speed of searches.
const (
	cellsPerRoot  = 1.5 // a layer has this many cells times the square root of its size
	samplePerCell = 48  // the rows that k-means learns from
	kMeansRounds  = 4
	probes        = 48  // the cells scanned for each node
	candidates    = 128 // the nearest rows that each node's links are chosen from
	slack         = 1.1 // above 1, the heuristic keeps more of the near links
)

const (
	rowsPerJob = 1024
	// A piece is the nodes that scan cells together, and are saved together.
	rowsPerPiece = 8192
	// Nodes scan their nearest cells first, after which few rows are good enough to collect.
	firstProbes = 4
)

// A Journal keeps the finished pieces of a build, for a later build of the same matrix.
// It is called from several goroutines.
type Journal interface {
	// Load fills links with what was saved under name, if it can.
	Load(name string, links []uint32) bool
	Save(name string, links []uint32) error
}

type builder struct {
	matrix  kernel.Matrix
	journal Journal

	mu          sync.Mutex
	progress    func(done, total int64)
	done, total int64 // in comparisons of two rows, or work that takes as long
}

// Build fills the graph's links, on all cores.
func (g *Graph) Build(ctx context.Context, journal Journal, progress func(done, total int64)) error {
	b := &builder{matrix: g.matrix, journal: journal, progress: progress}
	for _, l := range g.layers {
		placed := kMeansRounds*min(l.size(), samplePerCell*cellCount(l)) + l.size()
		b.total += int64(placed*cellCount(l) + l.size()*(linkWork(l)+mergeWork))
	}
	for _, l := range g.layers {
		c, err := b.findCells(ctx, l)
		if err != nil {
			return err
		}
		if err := b.link(ctx, l, c); err != nil {
			return err
		}
		if err := b.makeMutual(ctx, l, c); err != nil {
			return err
		}
	}
	return nil
}

func cellCount(l layer) int { return int(cellsPerRoot * math.Sqrt(float64(l.size()))) }

// mergeWork and linkWork estimate the work for one node, to tell the time left.
const mergeWork = 6000

func linkWork(l layer) int { return 25000 + 2*probes*l.size()/cellCount(l) }

func (b *builder) advance(work int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done += int64(work)
	b.progress(b.done, b.total)
}

// link gives each node of a layer its outgoing links. Nodes go in order of cell,
// so that those of one piece want much the same cells.
func (b *builder) link(ctx context.Context, l layer, c *cells) error {
	saving, ctx := errgroup.WithContext(ctx)
	saving.SetLimit(parallel.Workers())
	err := parallel.Spans(ctx, l.size(), rowsPerPiece, func(w *linker, from, to int) {
		rows, name := c.members.items[from:to], fmt.Sprintf("%d-%d", l.shift/layerShift, from)
		links := make([]uint32, len(rows)*Degree)
		if !b.journal.Load(name, links) {
			if w.link(ctx, links, b.matrix, rows, c); ctx.Err() != nil {
				return
			}
			saving.Go(func() error { return b.journal.Save(name, links) })
		}
		for i, row := range rows {
			copy(l.linksOf(row)[:], links[i*Degree:])
		}
		b.advance(len(rows) * linkWork(l))
	})
	if saveErr := saving.Wait(); saveErr != nil {
		return saveErr
	}
	return err
}

// A linker is one goroutine's memory for linking pieces.
type linker struct {
	selector
	centreFinder
	probed   []uint32 // each node's nearest cells
	visitors groups   // for each cell, the nodes that scan it
	found    []kernel.Top
	queries  [kernel.BatchSize]uint32
}

// link writes the links of rows, unless ctx ends first.
func (w *linker) link(ctx context.Context, links []uint32, m kernel.Matrix, rows []uint32, c *cells) {
	count := min(probes, len(c.all))
	w.probed = slices.Grow(w.probed[:0], len(rows)*count)[:len(rows)*count]
	w.nearest(w.probed, m, rows, c, count)
	w.found = slices.Grow(w.found[:0], len(rows))[:len(rows)]
	for i := range rows {
		w.found[i].Reset(candidates)
	}
	for _, ranks := range [][2]int{{0, min(firstProbes, count)}, {min(firstProbes, count), count}} {
		w.visitors.fill(len(c.all), func(put func(int, uint32)) {
			for i := range rows {
				for _, cell := range w.probed[i*count:][ranks[0]:ranks[1]] {
					put(int(cell), uint32(i))
				}
			}
		})
		for cell := 0; cell < len(c.all) && ctx.Err() == nil; cell++ {
			w.scan(m, rows, w.visitors.at(cell), c.members.at(cell))
		}
	}
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		w.choose((*[Degree]uint32)(links[i*Degree:]), m, rows[i], w.found[i].Best(), slack)
		if i%kernel.BatchSize == 0 {
			runtime.Gosched()
		}
	}
}

// scan offers a cell's members to its visitors, which are places in rows.
func (w *linker) scan(m kernel.Matrix, rows, visitors, members []uint32) {
	if len(visitors) == 0 {
		return
	}
	m.Prefetch(members)
	for part := range slices.Chunk(visitors, kernel.BatchSize) {
		w.batch.Reset()
		for lane, i := range part {
			w.queries[lane] = rows[i]
		}
		m.Prefetch(w.queries[:len(part)])
		for _, i := range part {
			w.batch.Add(m, rows[i], &w.found[i])
		}
		w.batch.Scan(m, members)
	}
	runtime.Gosched() // a daemon's other work must not wait for a whole piece
}

// makeMutual adds the reverse of each link, as far as there is room.
func (b *builder) makeMutual(ctx context.Context, l layer, c *cells) error {
	var incoming groups
	incoming.fill(l.size(), func(put func(int, uint32)) {
		for node := 0; node < l.size() && ctx.Err() == nil; node++ {
			from := l.row(node)
			for _, to := range l.linksOf(from) {
				if to != from {
					put(l.node(to), from)
				}
			}
		}
	})
	return parallel.Spans(ctx, l.size(), rowsPerJob, func(s *selector, from, to int) {
		for _, row := range c.members.items[from:to] {
			s.merge(l.linksOf(row), b.matrix, row, incoming.at(l.node(row)))
		}
		b.advance((to - from) * mergeWork)
	})
}
