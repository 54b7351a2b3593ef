package hnsw

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"slotd/index/internal/kernel"
	"slotd/index/vectortest"
)

// forgetful is a Journal that keeps nothing, and fails with err.
type forgetful struct{ err error }

func (forgetful) Load(string, []uint32) bool    { return false }
func (f forgetful) Save(string, []uint32) error { return f.err }

func build(t *testing.T, rows int, journal Journal) (*Graph, []uint32, error) {
	m := kernel.Matrix{Data: make([]byte, rows*kernel.Stride(16)), Dim: 16}
	for row, vector := range vectortest.Clustered(rows, m.Dim).Vectors {
		if err := kernel.Encode(m.Row(uint32(row)), vector); err != nil {
			t.Fatal(err)
		}
	}
	links := make([]uint32, LinkCount(rows))
	g := New(m, links)
	return g, links, g.Build(t.Context(), journal, func(int64, int64) {})
}

func TestGraphIsSoundAndTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g, onOne, oneErr := build(t, 2100, forgetful{})
	runtime.GOMAXPROCS(4)
	_, onFour, fourErr := build(t, 2100, forgetful{})
	if err := errors.Join(oneErr, fourErr); err != nil || !slices.Equal(onOne, onFour) || len(g.layers) != 3 {
		t.Fatalf("the graphs differ, or have %d layers (error: %v)", len(g.layers), err)
	}
	for level, l := range g.layers {
		for node := range l.size() {
			links := slices.DeleteFunc(slices.Sorted(slices.Values(l.linksOf(l.row(node))[:])), func(row uint32) bool { return row == l.row(node) })
			outside := slices.ContainsFunc(links, func(row uint32) bool { return l.row(l.node(row)) != row || l.node(row) >= l.size() })
			if len(links) == 0 || outside || len(slices.Compact(slices.Clone(links))) != len(links) {
				t.Fatalf("layer %d, node %d has the links %v", level, node, links)
			}
		}
	}
}

func TestSearchFindsEachRowWithoutAllocating(t *testing.T) {
	g, _, err := build(t, 600, forgetful{})
	if err != nil {
		t.Fatal(err)
	}
	var s Searcher
	var row uint32
	allocations := testing.AllocsPerRun(200, func() {
		row++
		s.Query.SetRow(g.matrix.Row(row))
		if found := s.Search(g, nil, 20, 0.1); len(found) != 20 || found[0].Row() != row || !slices.IsSorted(found) {
			t.Errorf("row %d found %x", row, found)
		}
	})
	if allocations > 0 {
		t.Errorf("a search allocates %v times", allocations)
	}
}

func TestBuildStopsWhenItCannotSave(t *testing.T) {
	full := errors.New("the disk is full")
	if _, _, err := build(t, 100, forgetful{full}); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
