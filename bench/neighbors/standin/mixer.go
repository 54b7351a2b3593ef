package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"slotd/index"
)

// neighborsKept is how many of each real word's neighbours it is mixed with.
const neighborsKept = 40

// A mixer makes new vectors that lie among real ones.
type mixer struct {
	*rand.Rand
	set       *index.Set
	words     []string
	vectors   [][]float32
	neighbors [][]index.Neighbor
	common    []int // the rows of the embedded words, commonest first
}

func newMixer(ctx context.Context, library index.Library, path string) (*mixer, error) {
	set, err := library.Open(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	if err := set.BuildGraph(ctx, nil); err != nil {
		return nil, err
	}
	m := &mixer{Rand: rand.New(rand.NewPCG(1, 1)), set: set}
	for row := range uint32(set.Len()) {
		const narrow = 0.02 // near will do
		word := set.Word(row)
		vector, _ := set.Vector(word)
		m.words, m.vectors = append(m.words, word), append(m.vectors, vector)
		m.neighbors = append(m.neighbors, set.NearestWithin(nil, word, 1+neighborsKept, narrow)[1:])
	}
	builtin, err := library.Load(ctx, index.Builtin, nil)
	if err != nil {
		return nil, err
	}
	for row := range uint32(builtin.Len()) {
		if row, ok := set.Row(builtin.Word(row)); ok {
			m.common = append(m.common, int(row))
		}
	}
	return m, builtin.Close()
}

func (m *mixer) anyRow() int { return m.IntN(len(m.words)) }

func (m *mixer) near(row int) int { return int(m.neighbors[row][m.IntN(neighborsKept)].Row) }

// mix gives a + b + (c - d), where c and d are neighbours from anywhere. That
// noise has the size and the directions in which real neighbours differ.
func (m *mixer) mix(a, b int) []float32 {
	mixed, c := slices.Clone(m.vectors[a]), m.anyRow()
	blas32.Axpy(1, asVector(m.vectors[b]), asVector(mixed))
	blas32.Axpy(1, asVector(m.vectors[c]), asVector(mixed))
	blas32.Axpy(-1, asVector(m.vectors[m.near(c)]), asVector(mixed))
	return mixed
}

func asVector(data []float32) blas32.Vector { return blas32.Vector{N: len(data), Inc: 1, Data: data} }

// keys are those used so far.
type keys map[string]struct{}

// claim takes key, unless it is taken.
func (k keys) claim(key string) bool {
	before := len(k)
	k[key] = struct{}{}
	return len(k) > before
}
