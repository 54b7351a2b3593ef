package kernel

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// BatchSize is the number of queries that a Batch compares with a row at once.
	BatchSize = 32

	tileRows  = 64 // rows compared between two updates of the floors
	groupRows = 8  // the tile kernel reads a multiple of this many rows
)

// A tiling compares a whole Batch with rows, faster than one query at a time would.
type tiling struct {
	fewest     int // queries; with fewer, the idle lanes cost more than it saves
	stepCodes  int // the codes of a query that fill 32 bits
	interleave func(steps [][BatchSize]uint32, lane int, codes []byte)
	compare    func(t *tile, interleaved [][BatchSize]uint32, data []byte, rows []uint32, stride int)
}

// A tile is what the tile kernel reads and writes.
type tile struct {
	cosines [tileRows][BatchSize]float32
	scales  [BatchSize]float32
	floors  [BatchSize]float32
	reached [tileRows]uint32 // a bit for each query whose floor the row reached
}

// A Batch is up to BatchSize queries that scan rows together, each filling its
// own Top. The zero value is empty.
type Batch struct {
	tile        tile
	size        int
	queries     [BatchSize]Query
	tops        [BatchSize]*Top
	interleaved [][BatchSize]uint32 // the first few codes of each query in turn, then the next few
}

// Reset empties the batch.
func (b *Batch) Reset() { b.size = 0 }

// Add adds a row of m as a query whose results go to top.
func (b *Batch) Add(m Matrix, row uint32, top *Top) {
	lane, q := b.size, &b.queries[b.size]
	q.SetRow(m.Row(row))
	b.tops[lane], b.tile.scales[lane] = top, q.scale
	b.size++
	if t := active.tiling; t != nil {
		steps := (m.Dim + t.stepCodes - 1) / t.stepCodes
		b.interleaved = slices.Grow(b.interleaved[:0], steps)[:steps]
		t.interleave(b.interleaved, lane, q.codes)
	}
}

// Scan offers each of rows to each query's Top. The caller vouches that each of
// rows is below m.Len().
func (b *Batch) Scan(m Matrix, rows []uint32) {
	if active.tiling == nil || b.size < active.tiling.fewest {
		b.scanSingly(m, rows)
		return
	}
	t := &b.tile
	for lane := range t.floors {
		t.floors[lane] = math.MaxFloat32
		if lane < b.size {
			t.floors[lane] = b.tops[lane].floor
		}
	}
	whole := len(rows) &^ (groupRows - 1)
	for part := range slices.Chunk(rows[:whole], tileRows) {
		active.tiling.compare(t, b.interleaved, m.Data, part, Stride(m.Dim))
		for i, row := range part {
			for lanes := t.reached[i] & (1<<b.size - 1); lanes != 0; lanes &= lanes - 1 {
				lane := bits.TrailingZeros32(lanes)
				top := b.tops[lane]
				top.add(NewMatch(row, t.cosines[i][lane]))
				t.floors[lane] = top.floor
			}
		}
	}
	b.scanSingly(m, rows[whole:])
}

func (b *Batch) scanSingly(m Matrix, rows []uint32) {
	cosines := b.tile.cosines[0][:]
	for part := range slices.Chunk(rows, len(cosines)) {
		for lane, top := range b.tops[:b.size] {
			m.Cosines(cosines, &b.queries[lane], part)
			for i, row := range part {
				if cosines[i] >= top.floor {
					top.add(NewMatch(row, cosines[i]))
				}
			}
		}
	}
}
