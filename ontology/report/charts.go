package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"slotd/internal/wording"
	"slotd/model"
	"slotd/ontology"
)

// Charts are laid out in fractions of their size, so that they stretch and their text does not.

const (
	// mostBars is how many bars a chart has. Beyond so many days, each is a week.
	mostBars = 120

	mostTicks, mostCharts, mostMovers = 5, 12, 10
)

// percent writes a fraction as an SVG length.
func percent(fraction float64) string { return fmt.Sprintf("%.2f%%", 100*fraction) }

// A timeline is the charts of calls over time, which all have the same periods.
type timeline struct {
	Period      string // "day" or "week"
	First, Last time.Time
	Ticks       []tick
	Calls       chart
	Slots       []chart

	days, bars int // days in a period, and periods
}

type tick struct {
	X     float64
	Label string
}

type chart struct {
	Slot      *ontology.SlotOverview // nil for all calls
	Top, Half string                 // what the lines across it stand for
	Bars      []bar
}

type bar struct {
	X, Y, Width, Height float64
	Title               string
}

func (r Report) timeline() *timeline {
	// The first day within reach: a single call from a wrong clock must not squash the rest.
	earliest := r.LastDay.AddDate(0, 0, 1-7*mostBars)
	if since := r.Since.Truncate(24 * time.Hour); since.After(earliest) {
		earliest = since
	}
	at := slices.IndexFunc(r.Days, func(d ontology.DayCalls) bool { return !d.Day.Before(earliest) })
	if at < 0 || !r.Days[at].Day.Before(r.LastDay) {
		return nil
	}
	t := &timeline{Period: "day", Last: r.LastDay, days: 1, bars: 1 + int(r.LastDay.Sub(r.Days[at].Day).Hours()/24)}
	if t.bars > mostBars {
		t.Period, t.days, t.bars = "week", 7, (t.bars+6)/7
	}
	t.First = t.Last.AddDate(0, 0, 1-t.days*t.bars)
	for step, i := (t.bars+mostTicks-1)/mostTicks, 0; i+step/2 < t.bars; i += step {
		t.Ticks = append(t.Ticks, tick{float64(i) / float64(t.bars), t.start(i).Format("2 Jan")})
	}

	all := t.periods(r.Days)
	t.Calls = t.chart(all, func(n float64) string { return wording.Number(int64(n)) })
	for i := range r.Slots[:min(len(r.Slots), mostCharts)] {
		shares := t.periods(r.Slots[i].Days)
		for period := range shares {
			shares[period] = min(100, 100*shares[period]/max(1, all[period]))
		}
		c := t.chart(shares, func(n float64) string { return fmt.Sprintf("%.3g%%", n) })
		c.Slot = &r.Slots[i]
		t.Slots = append(t.Slots, c)
	}
	return t
}

func (t *timeline) start(period int) time.Time { return t.First.AddDate(0, 0, period*t.days) }

func (t *timeline) periods(days []ontology.DayCalls) []float64 {
	sums := make([]float64, t.bars)
	for day, calls := range ontology.Daily(days, t.First, t.days*t.bars) {
		sums[day/t.days] += float64(calls)
	}
	return sums
}

// chart draws values on a scale from zero to a round number.
func (t *timeline) chart(values []float64, label func(float64) string) chart {
	top := roundUp(slices.Max(values))
	c, width := chart{Top: label(top), Half: label(top / 2)}, 1/float64(t.bars)
	for i, v := range values {
		if v > 0 {
			c.Bars = append(c.Bars, bar{(float64(i) + 0.1) * width, 1 - v/top, 0.8 * width, v / top, date(t.start(i)) + ": " + label(v)})
		}
	}
	return c
}

// roundUp gives the next of 2, 4, … 18, 20, 40, … 180, 200, 400 and so on, whose halves are round too.
func roundUp(n float64) float64 {
	step := 2 * math.Pow(10, max(0, math.Floor(math.Log10(n/2))))
	return step * max(1, math.Ceil(n/step))
}

// A mover is a value that is said far more or far less than usual.
type mover struct {
	Slot, Value   string
	Trend         model.Trend
	Recent, Usual float64 // against the longest bar
}

func movers(slots []ontology.SlotOverview) (found []mover) {
	for _, slot := range slots {
		for _, v := range slot.Values {
			// Dates come and go of themselves, and a request's values are only its wordings.
			if d := v.Trend.Direction; slot.Type != "date" && slot.Kind != "requested" && (d == model.Rising || d == model.Falling) {
				found = append(found, mover{slot.Name, v.Value, v.Trend, float64(v.Trend.Recent), v.Trend.Expected})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b mover) int { return cmp.Compare(math.Abs(b.Recent-b.Usual), math.Abs(a.Recent-a.Usual)) })
	found = found[:min(len(found), mostMovers)]
	var longest float64
	for _, m := range found {
		longest = max(longest, m.Recent, m.Usual)
	}
	for i := range found {
		found[i].Recent /= longest
		found[i].Usual /= longest
	}
	return found
}
