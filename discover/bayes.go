package discover

import "math"

// A bayes is a naive Bayes classifier. It scores a class by how much likelier
// the features are in it than in all examples together.
type bayes struct {
	sizes    []float64
	examples float64
	costs    []float64 // of a feature that the class has never had
	features map[key]*featureCounts
}

type featureCounts struct {
	total   float64
	classes []classCount
}

type classCount struct {
	class       int
	count, gain float64
}

// smoothing is how many examples' worth of the background each class starts with.
const smoothing = 5

func newBayes(classes int) *bayes {
	return &bayes{sizes: make([]float64, classes), features: map[key]*featureCounts{}}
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
	for i := range f.classes {
		if f.classes[i].class == class {
			f.classes[i].count += weight
			return
		}
	}
	f.classes = append(f.classes, classCount{class: class, count: weight})
}

// settle must follow the last example.
func (b *bayes) settle() {
	for _, size := range b.sizes {
		b.costs = append(b.costs, math.Log(1+size/smoothing))
	}
	for _, counts := range b.features {
		for i, c := range counts.classes {
			counts.classes[i].gain = b.gain(counts, c.count)
		}
	}
}

func (b *bayes) gain(f *featureCounts, count float64) float64 {
	return math.Log(1 + count*b.examples/(smoothing*f.total))
}

// unlearnt is given to evidence for an example that was not learnt at all.
const unlearnt = -2

// evidence sets scores to each class's log likelihood ratio. An example that
// was learnt is left out of own, its class, so that it cannot vouch for itself.
func (b *bayes) evidence(scores []float64, features bag, own int) {
	clear(scores)
	known := 0.0
	for _, f := range features {
		counts, weight := b.features[f.feature], float64(f.weight)
		if counts == nil || own != unlearnt && counts.total < weight*1.001 {
			continue
		}
		known += weight
		for _, c := range counts.classes {
			if c.class == own {
				c.gain = b.gain(counts, max(0, c.count-weight))
			}
			scores[c.class] += weight * c.gain
		}
	}
	for class, cost := range b.costs {
		if class == own {
			cost = math.Log(1 + (b.sizes[class]-1)/smoothing)
		}
		scores[class] -= known * cost
	}
}
