package discover

import "math"

// A design holds examples as lists of numbered features.
type design struct {
	rows     [][]int32
	features []key
	numbers  map[key]int32
}

func (d *design) add(features []key) {
	if d.numbers == nil {
		d.numbers = map[key]int32{}
	}
	row := make([]int32, len(features))
	for i, f := range features {
		n, ok := d.numbers[f]
		if !ok {
			n = int32(len(d.features))
			d.numbers[f], d.features = n, append(d.features, f)
		}
		row[i] = n
	}
	d.rows = append(d.rows, row)
}

// scores gives each example's sum of weights.
func (d *design) scores(weights []float64) []float64 {
	scores := make([]float64, len(d.rows))
	for i, row := range d.rows {
		for _, f := range row {
			scores[i] += weights[f]
		}
	}
	return scores
}

// fit is logistic regression by AdaGrad. A label is 1 or -1, or 0 to leave the example out.
func (d *design) fit(labels []float64) []float64 {
	const steps, shrinkage = 25, 2
	weights := make([]float64, len(d.features))
	gradient := make([]float64, len(d.features))
	history := make([]float64, len(d.features))
	for range steps {
		for f, w := range weights {
			gradient[f] = shrinkage * w
		}
		for i, row := range d.rows {
			if labels[i] == 0 {
				continue
			}
			score := 0.0
			for _, f := range row {
				score += weights[f]
			}
			miss := labels[i] / (1 + math.Exp(labels[i]*score))
			for _, f := range row {
				gradient[f] -= miss
			}
		}
		for f, g := range gradient {
			history[f] += g * g
			weights[f] -= g / math.Sqrt(history[f]+1)
		}
	}
	return weights
}
