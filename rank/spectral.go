package rank

import (
	"cmp"
	"context"
	"math"
	"slices"

	"slotd/internal/parallel"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// spectral clusters the rows of words by the five steps of the 2013 paper's
// section 3.2.
func spectral(ctx context.Context, words *sparse, p Params) ([]int32, error) {
	distances, err := nearest(ctx, words, p.Links)
	if err != nil {
		return nil, err
	}
	graph := heatKernel(distances)
	normaliseByDegree(graph)
	// The Laplacian is I − graph: its smallest eigenvalues are graph's largest.
	_, vectors, err := topEigenvectors(ctx, graph, min(p.K, words.height()), p.Seed)
	if err != nil {
		return nil, err
	}
	return kMeans(ctx, unitRows(vectors), p)
}

// A link joins a word to a neighbour.
type link struct {
	word   int32
	square float64 // of the Euclidean distance
}

func (a link) compare(b link) int {
	return cmp.Or(cmp.Compare(a.square, b.square), cmp.Compare(a.word, b.word))
}

// nearest is step 1: the n nearest other rows of each, nearest first. It is
// exact without comparing all pairs. |a − b|² = |a|² + |b|² − 2a·b, so the
// nearest to a are among those that share a column with it and the n shortest.
func nearest(ctx context.Context, words *sparse, n int) ([][]link, error) {
	squares, byColumn := words.squares(), words.transpose()
	shortest := make([]link, words.height())
	for word, square := range squares {
		shortest[word] = link{int32(word), square}
	}
	slices.SortFunc(shortest, link.compare)
	shortest = shortest[:min(len(shortest), n+1)]

	links := make([][]link, words.height())
	parallel.Stretches(len(links), func(from, to int) {
		dots := make([]float64, len(links))
		var met []int32
		for word := from; word < to && ctx.Err() == nil; word++ {
			met = addDots(dots, met[:0], words, byColumn, word)
			for _, short := range shortest {
				if dots[short.word] == 0 {
					met = append(met, short.word)
				}
			}
			best := make([]link, 0, n+1)
			for _, other := range met {
				if int(other) != word {
					best = keepBest(best, link{other, max(0, squares[word]+squares[other]-2*dots[other])}, n)
				}
				dots[other] = 0
			}
			links[word] = best
		}
	})
	return links, ctx.Err()
}

// addDots sets dots to a word's dot products with all words, and appends to met
// those for which that is not zero.
func addDots(dots []float64, met []int32, words, byColumn *sparse, word int) []int32 {
	columns, values := words.row(word)
	for i, column := range columns {
		others, theirs := byColumn.row(int(column))
		for j, other := range others {
			if dots[other] == 0 {
				met = append(met, other)
			}
			dots[other] += values[i] * theirs[j]
		}
	}
	return met
}

// keepBest inserts l into a sorted list that keeps its first n.
func keepBest(best []link, l link, n int) []link {
	if len(best) == n && l.square > best[n-1].square {
		return best
	}
	at, _ := slices.BinarySearchFunc(best, l, link.compare)
	best = slices.Insert(best, at, l)
	return best[:min(len(best), n)]
}

// leastAffinity keeps a word that is far from all others from having no degree.
const leastAffinity = 1e-6

// heatKernel is step 2: A = exp(−Dist²/2Σ²), for two words of which either is a
// neighbour of the other. Σ² is the mean of Dist² over the neighbours.
func heatKernel(links [][]link) *sparse {
	var sum, count float64
	both := make([][]link, len(links))
	for word, list := range links {
		both[word] = append(both[word], list...)
		for _, l := range list {
			sum, count = sum+l.square, count+1
			if !slices.ContainsFunc(links[l.word], func(back link) bool { return int(back.word) == word }) {
				both[l.word] = append(both[l.word], link{int32(word), l.square})
			}
		}
	}
	variance := 1.0 // any will do if every distance is zero
	if sum > 0 {
		variance = sum / count
	}
	affinity := newSparse(len(links), 2*int(count))
	for _, list := range both {
		for _, l := range list {
			affinity.add(l.word, max(math.Exp(-l.square/(2*variance)), leastAffinity))
		}
		affinity.endRow()
	}
	return affinity
}

// normaliseByDegree is step 3: it turns A into D^−½ A D^−½.
func normaliseByDegree(a *sparse) {
	roots := make([]float64, a.height())
	for i := range roots {
		_, values := a.row(i)
		roots[i] = math.Sqrt(floats.Sum(values))
	}
	for i := range roots {
		columns, values := a.row(i)
		for k, j := range columns {
			values[k] /= roots[i] * roots[j]
		}
	}
}

// unitRows begins step 5: it scales each row to unit length.
func unitRows(vectors *mat.Dense) *sparse {
	n, k := vectors.Dims()
	points := newSparse(k, n*k)
	for i := range n {
		points.addUnit(vectors.RawRowView(i))
		points.endRow()
	}
	return points
}
