package index_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas/blas32"

	"slotd/index"
	"slotd/index/vectortest"
)

// floatNearest is the slow, obvious search, on the original floats.
func floatNearest(vectors [][]float32, query []float32, n int) []index.Neighbor {
	view := func(data []float32) blas32.Vector { return blas32.Vector{N: len(data), Inc: 1, Data: data} }
	all, q := make([]index.Neighbor, len(vectors)), view(query)
	length := blas32.Nrm2(q)
	for row, vector := range vectors {
		v := view(vector)
		all[row] = index.Neighbor{Row: uint32(row), Similarity: blas32.Dot(q, v) / length / float32(math.Sqrt(float64(blas32.Dot(v, v))))}
	}
	slices.SortFunc(all, func(a, b index.Neighbor) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return slices.Clone(all[:n])
}

func TestExactAgreesWithFloatsHoweverItIsRun(t *testing.T) {
	v := vectortest.Clustered(1500, 50)
	set, queries := load(t, v.File(t, "v.bin")), v.Vectors[:300]
	together, err := set.Exact(t.Context(), queries, 20)
	check(t, err)
	var floats [][]index.Neighbor
	for _, query := range queries[:40] {
		floats = append(floats, floatNearest(v.Vectors, query, 20))
	}
	if got := recall(together, floats); got < 0.97 {
		t.Errorf("recall against floats is %v", got)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for cores, size := range map[int]int{1: 1, 3: 7, 8: 290} {
		runtime.GOMAXPROCS(cores)
		var apart [][]index.Neighbor
		for batch := range slices.Chunk(queries, size) {
			found, err := set.Exact(t.Context(), batch, 20)
			check(t, err)
			apart = append(apart, found...)
		}
		if !reflect.DeepEqual(apart, together) {
			t.Errorf("the results differ on %d cores in batches of %d", cores, size)
		}
	}
}

func TestExactBreaksTiesByRow(t *testing.T) {
	t.Parallel()
	set := load(t, vectortest.WriteFile(t, "v", "a -1 0\nb 2 2\nc 1 1\nd 0 1\ne 3 3\n"))
	found, err := set.Exact(t.Context(), [][]float32{{1, 1}}, 9)
	check(t, err)
	var order string
	for _, neighbor := range found[0] {
		order += set.Word(neighbor.Row)
	}
	if order != "bceda" {
		t.Errorf("got the order %s", order)
	}
}

func TestExactRefusesBadQueries(t *testing.T) {
	t.Parallel()
	set := setOf(t, "a b")
	_, err := set.Exact(t.Context(), [][]float32{{1, 2}}, 1)
	wantError(t, err, "query 0 has 2 dimensions")
	_, err = set.Exact(t.Context(), [][]float32{make([]float32, set.Dim())}, 1)
	wantError(t, err, "all zeros")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := set.Neighbors(ctx, []string{"a"}, 1, true); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel, got %v", err)
	}
}
