package eval

import (
	"math"
	"testing"
)

// Of the numbers 1 to 200, the middle 95% run from the 5th to the 195th. A second
// sample that is always 3 less has the same spread, and yet the paired
// difference has none.
func TestIntervals(t *testing.T) {
	a, b := Sample{Value: 100}, Sample{Value: 97}
	for i := range 200 {
		x := float64(i*7%200 + 1)
		a.Resampled, b.Resampled = append(a.Resampled, x), append(b.Resampled, x-3)
	}
	if got := a.Estimate(); got.Value != 100 || *got.Interval != (Interval{5, 195}) {
		t.Errorf("got %v, %v", got.Value, got.Interval)
	}
	if got := a.Minus(b).Estimate(); got.Value != 3 || *got.Interval != (Interval{3, 3}) {
		t.Errorf("the difference is %v, %v", got.Value, got.Interval)
	}
	if got := a.Minus(Sample{Value: 1}).Estimate(); got != (Estimate{Value: 99}) {
		t.Errorf("against a figure with no resamples: %+v", got)
	}
}

// In half of 100 calls all ten turns are filled rightly, and in the others all
// wrongly. Over calls, the standard error of fill is √(0.5·0.5/100) = 0.05, and the
// interval 0.5 ± 0.098. Over turns it would be a third as wide.
func TestCallsAreResampledAndNotTurns(t *testing.T) {
	c, induced := corpusOf(500, "A", example{"p", "x=p", "A=p"}, example{"p q", "x=p", "A=q"})
	for turn := range c.labels {
		c.labels[turn].call = turn/20*2 + turn%2
	}
	c.calls = 100
	var fill Sample
	matcher := c.yardstick().matcher(induced)
	for number := range DefaultResamples {
		fill.Resampled = append(fill.Resampled, summarise(matcher.match(c.draw(number)))[Fill])
	}
	if got := fill.Estimate().Interval; math.Abs(got.Low-0.402) > 0.015 || math.Abs(got.High-0.598) > 0.015 {
		t.Errorf("the interval is %v", got)
	}
}
