package discover

import (
	"cmp"
	"math"
	"slices"
)

// A bag is a sparse vector. Once packed, it has each feature once, in order.
type bag []weighted

type weighted struct {
	feature key
	weight  float32
}

func (b *bag) add(weight float32, features ...key) {
	for _, f := range features {
		*b = append(*b, weighted{f, weight})
	}
}

// packed sums the weights of each feature. It reuses the memory of b.
func (b bag) packed() bag {
	slices.SortFunc(b, func(x, y weighted) int {
		if x.feature != y.feature {
			return cmp.Compare(x.feature, y.feature)
		}
		return cmp.Compare(x.weight, y.weight)
	})
	sums := b[:0]
	for _, w := range b {
		if n := len(sums); n > 0 && sums[n-1].feature == w.feature {
			sums[n-1].weight += w.weight
		} else {
			sums = append(sums, w)
		}
	}
	return sums
}

// dot is the inner product of two packed bags.
func (b bag) dot(other bag) float64 {
	sum := 0.0
	for len(b) > 0 && len(other) > 0 {
		switch x, y := b[0], other[0]; {
		case x.feature < y.feature:
			b = b[1:]
		case x.feature > y.feature:
			other = other[1:]
		default:
			sum += float64(x.weight * y.weight)
			b, other = b[1:], other[1:]
		}
	}
	return sum
}

// cosine is the cosine of two packed bags, or 0 if one is empty.
func (b bag) cosine(other bag) float64 {
	if dot := b.dot(other); dot != 0 {
		return dot / math.Sqrt(b.dot(b)*other.dot(other))
	}
	return 0
}
