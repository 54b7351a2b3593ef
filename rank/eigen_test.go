package rank

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func dense(m *sparse) *mat.Dense {
	d := mat.NewDense(m.height(), m.width, nil)
	for i := range m.height() {
		columns, values := m.row(i)
		for k, column := range columns {
			d.Set(i, int(column), values[k])
		}
	}
	return d
}

// islands is a graph of so many unconnected rings, each with random chords. Its
// eigenvalue 1 is repeated once for each.
func islands(count, size, chords int) *sparse {
	random := rand.New(rand.NewPCG(3, 4))
	links := make([][]link, count*size)
	for word := range links {
		first := word / size * size
		links[word] = []link{{int32(first + (word+1)%size), 1}}
		if other := word + 2 + random.IntN(size); word%size < chords && other < first+size-1 {
			links[word] = append(links[word], link{int32(other), 3 * random.Float64()})
		}
	}
	graph := heatKernel(links)
	normaliseByDegree(graph)
	return graph
}

func TestEigenvectorsEqualGonumsDenseOnes(t *testing.T) {
	for name, test := range map[string]struct {
		graph *sparse
		k     int
	}{
		"connected":                          {islands(1, 120, 120), 8},
		"a ring, whose eigenvalues pair":     {islands(1, 60, 0), 7},
		"a few islands":                      {islands(4, 30, 30), 10},
		"more islands than the block is big": {islands(30, 5, 5), 4},
		"pairs, with eigenvalues ±1 only":    {islands(12, 2, 0), 14},
		"every eigenvector":                  {islands(1, 6, 3), 6},
	} {
		t.Run(name, func(t *testing.T) {
			values, vectors, err := topEigenvectors(t.Context(), test.graph, test.k, 1)
			if err != nil {
				t.Fatal(err)
			}
			n, m := test.graph.height(), dense(test.graph)
			var slow mat.EigenSym
			if !mat.Equal(m, m.T()) || !slow.Factorize(mat.NewSymDense(n, m.RawMatrix().Data), true) {
				t.Fatal("the graph is not symmetric")
			}
			all := slow.Values(nil)
			if want := all[n-test.k:]; !floats.EqualApprox(values, want, 1e-8) {
				t.Errorf("eigenvalues %v, want %v", values, want)
			}
			// Each vector must lie within gonum's eigenvectors of the same eigenvalue.
			var basis, shares, gram mat.Dense
			slow.VectorsTo(&basis)
			shares.Mul(basis.T(), vectors)
			gram.Mul(vectors.T(), vectors)
			for j, value := range values {
				for i, other := range all {
					if math.Abs(shares.At(i, j)*(value-other)) > eigenTolerance {
						t.Fatalf("vector %d has %v of the eigenvector of %v", j, shares.At(i, j), other)
					}
				}
				gram.Set(j, j, gram.At(j, j)-1)
			}
			if miss := gram.Norm(2); miss > 1e-8 {
				t.Errorf("the vectors are %v from orthonormal", miss)
			}
		})
	}
}
