package discover

import "math"

// A bayes is a naive Bayes classifier. It scores a class by how much likelier
// the features are in it than in all examples together.
type bayes struct {
	smoothing float64 // examples' worth of the background that each class starts with
	sizes     []float64
	examples  float64
	features  map[key]*featureCounts
}

type featureCounts struct {
	total   float64
	classes []classCount
}

type classCount struct {
	class int
	count float64
}

func newBayes(classes int, smoothing float64) *bayes {
	return &bayes{smoothing: smoothing, sizes: make([]float64, classes), features: map[key]*featureCounts{}}
}

// learn adds an example, which may be of noClass.
func (b *bayes) learn(class int, features bag) {
	b.examples++
	if class != noClass {
		b.sizes[class]++
	}
	for _, f := range features {
		counts := b.features[f.feature]
		if counts == nil {
			counts = &featureCounts{}
			b.features[f.feature] = counts
		}
		counts.total += float64(f.weight)
		if class != noClass {
			counts.add(class, float64(f.weight))
		}
	}
}

func (f *featureCounts) add(class int, weight float64) {
	for i := len(f.classes) - 1; i >= 0; i-- {
		if f.classes[i].class == class {
			f.classes[i].count += weight
			return
		}
	}
	f.classes = append(f.classes, classCount{class, weight})
}

// evidence sets scores to each class's log likelihood ratio. If the example was
// learnt, it is left out of own, its class, so that it cannot vouch for itself.
func (b *bayes) evidence(scores []float64, features bag, learnt bool, own int) {
	clear(scores)
	known := 0.0
	for _, f := range features {
		counts, weight := b.features[f.feature], float64(f.weight)
		if counts == nil || learnt && counts.total < weight+1e-3 {
			continue
		}
		known += weight
		expected := b.smoothing * counts.total / b.examples
		for _, c := range counts.classes {
			if c.class == own {
				c.count = max(0, c.count-weight)
			}
			scores[c.class] += weight * math.Log(1+c.count/expected)
		}
	}
	for class, size := range b.sizes {
		if class == own {
			size--
		}
		scores[class] -= known * math.Log(1+size/b.smoothing)
	}
}
