package rank

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The bounds skip distances. With all of them worked out, every point must still
// be nearest to the mean of its own cluster.
func TestKMeansEndsWhereLloydsAlgorithmWould(t *testing.T) {
	const n, dimensions = 600, 5
	random, p := rand.New(rand.NewPCG(15, 16)), Defaults()
	vectors := mat.NewDense(n, dimensions, nil)
	vectors.Apply(func(_, _ int, _ float64) float64 { return max(0, random.NormFloat64()+1) }, vectors)
	points := unitRows(vectors)
	clusters, err := kMeans(t.Context(), points, p)
	if err != nil {
		t.Fatal(err)
	}
	rows, means := dense(points), mat.NewDense(p.K, dimensions, nil)
	sizes := make([]float64, p.K)
	for _, cluster := range clusters {
		sizes[cluster]++
	}
	for i, cluster := range clusters {
		floats.AddScaled(means.RawRowView(int(cluster)), 1/sizes[cluster], rows.RawRowView(i))
	}
	for i, cluster := range clusters {
		distances := make([]float64, p.K)
		for other := range distances {
			distances[other] = floats.Distance(rows.RawRowView(i), means.RawRowView(other), 2)
		}
		if distances[cluster] > slices.Min(distances)+1e-9 {
			t.Fatalf("point %d is in cluster %d, at the distances %v", i, cluster, distances)
		}
	}
}
