package kernel

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var dims = []int{2, 7, 8, 50, 56, 57, 100, 300, 1000, MaxDim}

// eachImplementation runs test with each implementation that this processor has.
func eachImplementation(t *testing.T, test func(t *testing.T)) {
	defer func(was implementation) { active = was }(active)
	for _, active = range supported() {
		t.Run(active.name, test)
	}
}

// testVectors are random, but for the first two, whose codes are all at the limits.
func testVectors(count, dim int) [][]float32 {
	random := rand.New(rand.NewPCG(1, uint64(dim)))
	vectors := [][]float32{slices.Repeat([]float32{1}, dim), slices.Repeat([]float32{-1}, dim)}
	for len(vectors) < count {
		vector := make([]float32, dim)
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func encodeAll(t testing.TB, vectors [][]float32) (Matrix, []uint32) {
	m := Matrix{Dim: len(vectors[0])}
	m.Data = bytes.Repeat([]byte{0xAA}, len(vectors)*Stride(m.Dim))
	rows := make([]uint32, len(vectors))
	for i, vector := range vectors {
		rows[i] = uint32(i)
		if err := Encode(m.Row(rows[i]), vector); err != nil {
			t.Fatal(err)
		}
	}
	return m, rows
}

func floatCosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

func TestEveryImplementationGivesThePortableBits(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		for _, dim := range dims {
			vectors := testVectors(12, dim)
			m, rows := encodeAll(t, vectors)
			m.Prefetch(rows)
			tested := active
			active = portable
			want, _ := encodeAll(t, vectors)
			active = tested
			if !bytes.Equal(m.Data, want.Data) {
				t.Fatalf("dim %d: the codes differ", dim)
			}
			got, portably := make([]float32, len(rows)), make([]float32, len(rows))
			for _, vector := range vectors {
				var q Query
				if err := q.Set(vector); err != nil {
					t.Fatal(err)
				}
				m.Cosines(got, &q, rows)
				cosinesPortable(portably, &q, m.Data, rows)
				if !slices.Equal(got, portably) {
					t.Fatalf("dim %d: got %v, want %v", dim, got, portably)
				}
				for i, cosine := range got {
					if exact := floatCosine(vector, vectors[i]); math.Abs(float64(cosine)-exact) > 0.01 {
						t.Fatalf("dim %d: cosine %v, but %v from floats", dim, cosine, exact)
					}
				}
			}
		}
	})
}

func TestBatchEqualsSorting(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		var batch Batch
		for _, dim := range []int{300, 2, 57, MaxDim} { // two dimensions give many ties
			m, rows := encodeAll(t, testVectors(203, dim))
			slices.Reverse(rows) // so that a later row wins a tie
			for size, wanted := range map[int]int{1: 5, 6: 1, 14: 1, 17: 500, BatchSize: 10} {
				tops := make([]Top, size)
				batch.Reset()
				for i := range tops {
					tops[i].Reset(wanted)
					batch.Add(m, uint32(i), &tops[i])
				}
				batch.Scan(m, rows[:3])
				batch.Scan(m, rows[3:])
				for i := range tops {
					if got, want := tops[i].Best(), sortedMatches(m, uint32(i), rows); !slices.Equal(got, want[:min(wanted, len(want))]) {
						t.Fatalf("dim %d, query %d of %d: got %x, want the start of %x", dim, i, size, got, want)
					}
				}
			}
		}
	})
}

func sortedMatches(m Matrix, query uint32, rows []uint32) []Match {
	var q Query
	q.SetRow(m.Row(query))
	cosines, matches := make([]float32, len(rows)), make([]Match, len(rows))
	cosinesPortable(cosines, &q, m.Data, rows)
	for i, row := range rows {
		matches[i] = NewMatch(row, cosines[i])
	}
	slices.Sort(matches)
	return matches
}

func TestMatchesSortBestFirst(t *testing.T) {
	cosines := []float32{1, 0.5, 0.5, 1e-9, 0, -1e-9, -1}
	var matches []Match
	for row, cosine := range cosines {
		m := NewMatch(uint32(row), cosine)
		if m.Row() != uint32(row) || m.Cosine() != cosine {
			t.Errorf("row %d and cosine %v came back as %d and %v", row, cosine, m.Row(), m.Cosine())
		}
		matches = append(matches, m)
	}
	if !slices.IsSorted(matches) {
		t.Errorf("not in order: %x", matches)
	}
}

func TestDecodedRowEncodesToItself(t *testing.T) {
	m, rows := encodeAll(t, testVectors(50, 300))
	for _, row := range rows {
		vector, again := make([]float32, m.Dim), make([]byte, Stride(m.Dim))
		m.AddTo(vector, row)
		if err := Encode(again, vector); err != nil || !bytes.Equal(again, m.Row(row)) {
			t.Fatalf("row %d changed (error: %v)", row, err)
		}
	}
}

func TestEncodeRefusesVectorsWithNoDirection(t *testing.T) {
	eachImplementation(t, func(t *testing.T) {
		for value, want := range map[float64]error{0: ErrZero, 1e-40: ErrZero, math.NaN(): ErrNotFinite, math.Inf(-1): ErrNotFinite} {
			for _, at := range []int{0, 10} { // in a whole register, and in the remainder
				vector := make([]float32, 11)
				vector[at] = float32(value)
				if err := Encode(make([]byte, Stride(len(vector))), vector); !errors.Is(err, want) {
					t.Errorf("%v at %d: got %v, want %v", value, at, err, want)
				}
			}
		}
	})
}
