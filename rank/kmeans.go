package rank

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// mostRounds ends a run of k-means that has not settled.
const mostRounds = 300

// kMeans clusters the rows of points by Lloyd's algorithm, from p.Starts
// k-means++ starts, and gives each row's cluster in the tightest outcome. It
// makes fewer than p.K clusters if there are fewer distinct rows.
func kMeans(ctx context.Context, points *sparse, p Params) ([]int32, error) {
	squares := points.squares()
	clusters, spreads := make([][]int32, p.Starts), make([]float64, p.Starts)
	inParallel(p.Starts, func(from, to int) {
		for start := from; start < to; start++ {
			run := lloyd{points: points, squares: squares}
			run.seed(ctx, p.K, rand.New(rand.NewPCG(p.Seed, uint64(start))))
			for range mostRounds {
				if run.centre(); ctx.Err() != nil || !run.assign() {
					break
				}
			}
			clusters[start], spreads[start] = run.clusters, floats.Sum(run.distances)
		}
	})
	return clusters[floats.MinIdx(spreads)], ctx.Err()
}

// A lloyd is one run of k-means.
type lloyd struct {
	points  *sparse
	squares []float64 // of the points' lengths

	k         int
	centres   []float64 // a column each
	lengths   []float64 // squared, of the centres; infinite for an empty cluster
	clusters  []int32   // by point
	distances []float64 // squared, from each point to its centre
}

// roundingNoise is the share of a squared length below which a squared distance,
// found as a difference, is taken for zero.
const roundingNoise = 1e-12

// seed is k-means++: each new centre is a point, drawn in proportion to its
// squared distance from the centres so far.
func (l *lloyd) seed(ctx context.Context, k int, random *rand.Rand) {
	n := l.points.height()
	l.clusters, l.distances = make([]int32, n), slices.Repeat([]float64{math.Inf(1)}, n)
	centre, running := make([]float64, l.points.width), make([]float64, n)
	for chosen := random.IntN(n); l.k < k && ctx.Err() == nil; {
		clear(centre)
		columns, values := l.points.row(chosen)
		for i, column := range columns {
			centre[column] = values[i]
		}
		for i := range n {
			distance := l.squares[i] + l.squares[chosen] - 2*l.points.rowDot(i, centre)
			if distance < roundingNoise*l.squares[i] {
				distance = 0
			}
			if distance < l.distances[i] {
				l.clusters[i], l.distances[i] = int32(l.k), distance
			}
		}
		l.k++
		total := floats.CumSum(running, l.distances)[n-1]
		if total == 0 {
			break
		}
		chosen, _ = slices.BinarySearch(running, (1-random.Float64())*total)
	}
	l.k = max(l.k, 1)
	l.centres, l.lengths = make([]float64, l.points.width*l.k), make([]float64, l.k)
}

// centre moves each centre to the mean of its points.
func (l *lloyd) centre() {
	sizes := make([]float64, l.k)
	for _, cluster := range l.clusters {
		sizes[cluster]++
	}
	clear(l.centres)
	for i, cluster := range l.clusters {
		share := 1 / sizes[cluster]
		columns, values := l.points.row(i)
		for j, column := range columns {
			l.centres[int(column)*l.k+int(cluster)] += share * values[j]
		}
	}
	clear(l.lengths)
	for row := range slices.Chunk(l.centres, l.k) {
		for cluster, x := range row {
			l.lengths[cluster] += x * x
		}
	}
	for cluster, size := range sizes {
		if size == 0 {
			l.lengths[cluster] = math.Inf(1)
		}
	}
}

// assign gives each point its nearest centre, and reports whether any moved.
func (l *lloyd) assign() (moved bool) {
	dots := make([]float64, l.k)
	for i, present := range l.clusters {
		l.points.rowTimes(dots, i, l.centres)
		// A point moves only for more than rounding, or it could move for ever.
		best, least := present, l.lengths[present]-2*dots[present]-roundingNoise*l.squares[i]
		for cluster, dot := range dots {
			if distance := l.lengths[cluster] - 2*dot; distance < least {
				best, least = int32(cluster), distance
			}
		}
		l.clusters[i], l.distances[i] = best, l.squares[i]+least
		moved = moved || best != present
	}
	return moved
}
