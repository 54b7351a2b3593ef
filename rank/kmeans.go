package rank

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"slotd/internal/parallel"

	"gonum.org/v1/gonum/floats"
)

// mostRounds ends a run of k-means that has not settled.
const mostRounds = 300

// kMeans clusters the rows of points by Lloyd's algorithm, from p.Starts
// k-means++ starts, and gives each row's cluster in the tightest outcome. It
// makes fewer than p.K clusters if there are fewer distinct rows.
func kMeans(ctx context.Context, points *sparse, p Params) ([]int32, error) {
	squares := points.squares()
	// The squared distances to the centres add up to Σ|point|² less this tightness.
	clusters, tightness := make([][]int32, p.Starts), make([]float64, p.Starts)
	parallel.Stretches(p.Starts, func(from, to int) {
		for start := from; start < to; start++ {
			run := lloyd{points: points, squares: squares}
			run.seed(ctx, p.K, rand.New(rand.NewPCG(p.Seed, uint64(start))))
			for range mostRounds {
				if run.centre(); ctx.Err() != nil || !run.assign() {
					break
				}
			}
			clusters[start], tightness[start] = run.clusters, floats.Dot(run.sizes, run.lengths)
		}
	})
	return clusters[floats.MaxIdx(tightness)], ctx.Err()
}

// A lloyd is one run of k-means. It keeps Hamerly's two bounds for each point,
// which spare it most distances once the centres move little.
type lloyd struct {
	points  *sparse
	squares []float64 // of the points' lengths

	k              int
	centres, old   []float64 // a column each: now, and a round ago
	sizes          []float64 // by cluster
	lengths, moves []float64 // by centre: its squared length, and how far it last moved

	clusters     []int32   // by point
	upper, lower []float64 // by point: on the distance to its centre, and to any other
}

// roundingNoise is the share of a squared length below which a squared distance,
// found as a difference, is taken for zero.
const roundingNoise = 1e-12

// seed is k-means++: each new centre is a point, drawn in proportion to its
// squared distance from the centres so far.
func (l *lloyd) seed(ctx context.Context, k int, random *rand.Rand) {
	n := l.points.height()
	l.clusters, l.upper, l.lower = make([]int32, n), make([]float64, n), make([]float64, n)
	distances := slices.Repeat([]float64{math.Inf(1)}, n) // squared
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
			if distance < distances[i] {
				l.clusters[i], distances[i] = int32(l.k), distance
			}
		}
		l.k++
		total := floats.CumSum(running, distances)[n-1]
		if total == 0 {
			break
		}
		chosen, _ = slices.BinarySearch(running, (1-random.Float64())*total)
	}
	l.k = max(l.k, 1)
	l.centres, l.old = make([]float64, l.points.width*l.k), make([]float64, l.points.width*l.k)
	l.sizes, l.lengths, l.moves = make([]float64, l.k), make([]float64, l.k), make([]float64, l.k)
}

// centre moves each centre to the mean of its points.
func (l *lloyd) centre() {
	l.centres, l.old = l.old, l.centres
	for _, sums := range [][]float64{l.centres, l.sizes, l.lengths, l.moves} {
		clear(sums)
	}
	for i, cluster := range l.clusters {
		l.sizes[cluster]++
		columns, values := l.points.row(i)
		for j, column := range columns {
			l.centres[int(column)*l.k+int(cluster)] += values[j]
		}
	}
	for first := 0; first < len(l.centres); first += l.k {
		row, old := l.centres[first:][:l.k], l.old[first:][:l.k]
		for cluster, size := range l.sizes {
			x := row[cluster] / max(size, 1)
			row[cluster] = x
			l.lengths[cluster] += x * x
			l.moves[cluster] += (x - old[cluster]) * (x - old[cluster])
		}
	}
	for cluster, square := range l.moves {
		l.moves[cluster] = math.Sqrt(square)
	}
}

// assign gives each point its nearest centre, and reports whether any moved.
func (l *lloyd) assign() (moved bool) {
	dots, furthest := make([]float64, l.k), floats.Max(l.moves)
	for i, present := range l.clusters {
		l.upper[i], l.lower[i] = l.upper[i]+l.moves[present], l.lower[i]-furthest
		if l.upper[i] < l.lower[i] {
			continue
		}
		l.points.rowTimes(dots, i, l.centres)
		// A point moves only for more than rounding, or it could move for ever.
		best, least, second := present, l.lengths[present]-2*dots[present]-roundingNoise*l.squares[i], math.Inf(1)
		for cluster, dot := range dots {
			switch distance := l.lengths[cluster] - 2*dot; {
			case distance >= second || cluster == int(present) || l.sizes[cluster] == 0:
			case distance < least:
				best, least, second = int32(cluster), distance, least
			default:
				second = distance
			}
		}
		l.upper[i], l.lower[i] = math.Sqrt(max(0, l.squares[i]+least)), math.Sqrt(max(0, l.squares[i]+second))
		l.clusters[i], moved = best, moved || best != present
	}
	return moved
}
