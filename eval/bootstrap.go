package eval

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// How many resamples make an interval. With fewer than LeastResamples, less than
// one would lie beyond each end.
const (
	DefaultResamples = 1000
	LeastResamples   = 40
	MostResamples    = 100_000
)

// An Estimate is a figure on the whole corpus.
type Estimate struct {
	Value    float64   `json:"value"`
	Interval *Interval `json:"interval"` // nil: there is none
}

// An Interval holds the middle 95% of a figure's values over the resamples.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// A Sample is a figure on the whole corpus, and on each resample if it can be had there.
type Sample struct {
	Value     float64
	Resampled []float64
}

// Estimate gives the percentile interval.
func (s Sample) Estimate() Estimate {
	if len(s.Resampled) == 0 {
		return Estimate{Value: s.Value}
	}
	const tail = 0.025
	sorted := slices.Sorted(slices.Values(s.Resampled))
	return Estimate{s.Value, &Interval{
		stat.Quantile(tail, stat.Empirical, sorted, nil), stat.Quantile(1-tail, stat.Empirical, sorted, nil),
	}}
}

// Minus pairs two samples resample by resample, so that the luck which both
// share cancels out.
func (s Sample) Minus(other Sample) Sample {
	difference := Sample{Value: s.Value - other.Value}
	for i := range min(len(s.Resampled), len(other.Resampled)) {
		difference.Resampled = append(difference.Resampled, s.Resampled[i]-other.Resampled[i])
	}
	return difference
}

// draw gives a resample by its number: as many calls as there are, drawn with
// replacement. Calls are drawn and not turns, since a call's turns are alike.
func (c *Corpus) draw(resample int) draw {
	random := rand.New(rand.NewPCG(uint64(resample), uint64(c.calls)))
	d := make(draw, c.calls)
	for range d {
		d[random.IntN(len(d))]++
	}
	return d
}

// Resample says how often each utterance counts in the resample of that number.
func (c *Corpus) Resample(number int) []int {
	d, times := c.draw(number), make([]int, len(c.labels))
	for turn, l := range c.labels {
		times[turn] = int(d[l.call])
	}
	return times
}
