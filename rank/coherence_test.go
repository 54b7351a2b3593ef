package rank

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A filler is a Vector beside the plain numbers that it was made from.
type filler struct {
	vector Vector
	plain  []float64
}

const testDimensions = 40

func repSimFiller(random *rand.Rand) filler {
	x, plain := make([]float32, testDimensions), make([]float64, testDimensions)
	for i := range x {
		x[i] = float32(3*random.NormFloat64() + 1)
		plain[i] = float64(x[i])
	}
	return filler{RepSimVector(x), plain}
}

func neiSimFiller(random *rand.Rand) filler {
	var rows []uint32
	var cosines []float32
	plain := make([]float64, testDimensions)
	for _, row := range random.Perm(testDimensions)[:8] {
		cosine := 1.2*random.Float32() - 0.2
		rows, cosines = append(rows, uint32(row)), append(cosines, cosine)
		plain[row] = float64(cosine)
	}
	return filler{NeiSimVector(rows, cosines), plain}
}

func cosine(a, b []float64) float64 {
	var ab, aa, bb float64
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return ab / math.Sqrt(aa*bb)
}

// pairwise is equation 2 as the paper writes it.
func pairwise(fillers []filler) float64 {
	var sum float64
	for _, a := range fillers {
		for _, b := range fillers {
			sum += cosine(a.plain, b.plain)
		}
	}
	return sum / float64(max(1, len(fillers)*len(fillers)))
}

func TestCoherenceEqualsPairwiseFormulaAndRecount(t *testing.T) {
	for name, draw := range map[string]func(*rand.Rand) filler{"repsim": repSimFiller, "neisim": neiSimFiller} {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			var running Coherence
			var held []filler
			for step := range 400 {
				random.Shuffle(len(held), func(i, j int) { held[i], held[j] = held[j], held[i] })
				if len(held) > 0 && random.IntN(100) < 47 {
					running.Remove(held[0].vector)
					held = held[1:]
				} else {
					held = append(held, draw(random))
					running.Add(held[len(held)-1].vector)
				}
				if got, want := running.Value(), pairwise(held); math.Abs(got-want) > 1e-5 || running.Len() != len(held) {
					t.Fatalf("step %d: %v over %d fillers, want %v over %d", step, got, running.Len(), want, len(held))
				}
				var recount Coherence
				for _, f := range held {
					recount.Add(f.vector)
				}
				if running.Value() != recount.Value() || len(running.sparse) != len(recount.sparse) {
					t.Fatalf("step %d: %v, but a recount in another order gives %v", step, running.Value(), recount.Value())
				}
			}
		})
	}
}

func TestCoherenceAtTheEdges(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, test := range map[string]struct {
		fillers [][]float32
		n       int
		want    float64
	}{
		"no filler":      {nil, 0, 0},
		"one filler":     {[][]float32{{0.3, 0.7, 0.11}}, 1, 1},
		"opposites":      {[][]float32{{1, 2}, {-1, -2}}, 2, 0},
		"at right angle": {[][]float32{{5, 0}, {0, 2}}, 2, 0.5},
		"no direction":   {[][]float32{nil, {0, 0}, {nan, 1}, {inf, 1}, {1, 1}}, 1, 1},
	} {
		var c Coherence
		for _, x := range test.fillers {
			c.Add(RepSimVector(x))
		}
		if c.Len() != test.n || c.Value() != test.want {
			t.Errorf("%s: %v over %d, want %v over %d", name, c.Value(), c.Len(), test.want, test.n)
		}
	}
}

func TestCoherenceOutgrowsInt64(t *testing.T) {
	var c Coherence
	v := RepSimVector([]float32{3, 4})
	for range 100_000 {
		c.Add(v)
	}
	if math.Abs(c.Value()-1) > 1e-12 {
		t.Errorf("equal fillers give %v, want 1", c.Value())
	}
	for range 99_999 {
		c.Remove(v)
	}
	if c.Value() != 1 {
		t.Errorf("the last filler gives %v, want 1", c.Value())
	}
}
