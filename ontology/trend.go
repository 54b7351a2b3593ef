package ontology

import (
	"math"
	"time"

	"slotd/model"
	"slotd/tally"
)

const (
	// trendDays is how many of the latest days a trend looks at, given enough history.
	trendDays = 7
	// pastDays is how many days before those it compares them with.
	pastDays = 28
	// A change is a trend from this factor, if it is also this many standard deviations.
	trendFactor, trendDeviations = 1.5, 2.5
	// A surge is a far larger one, on the latest day alone.
	surgeFactor, surgeDeviations, surgeCalls = 3, 5, 10
)

// A window is some of the latest days, and the past that they are compared with.
type window struct {
	past, recent, end      tally.Day
	pastCalls, recentCalls int64 // of all that is stored
}

// newWindow ends on the day of the latest call, so an old log has trends too.
// A call dated after tomorrow is taken for a wrong clock, and does not move it.
func newWindow(all *tally.Use, days tally.Day) window {
	known := all.Days
	for tomorrow := tally.DayOf(time.Now()) + 1; len(known) > 1 && known[len(known)-1].Day > tomorrow && known[len(known)-1].Day > known[len(known)-2].Day+pastDays; {
		known = known[:len(known)-1]
	}
	if len(known) == 0 {
		return window{}
	}
	w := window{end: known[len(known)-1].Day + 1}
	w.recent = w.end - min(days, max(1, (w.end-known[0].Day)/4))
	w.past = w.recent - pastDays
	if all.Between(w.past, w.recent) == 0 {
		w.past = known[0].Day // there was a long pause
	}
	w.pastCalls, w.recentCalls = all.Between(w.past, w.recent), all.Between(w.recent, w.end)
	return w
}

func (w window) trend(use *tally.Use) model.Trend {
	trend := model.Trend{Direction: model.Unknown, Recent: use.Between(w.recent, w.end)}
	if w.pastCalls == 0 {
		return trend
	}
	expected := float64(use.Between(w.past, w.recent)*w.recentCalls) / float64(w.pastCalls)
	trend.Direction, trend.Expected = model.Steady, math.Round(10*expected)/10
	switch {
	case w.exceeds(float64(trend.Recent), expected, trendFactor, trendDeviations):
		trend.Direction = model.Rising
	case w.exceeds(expected, float64(trend.Recent), trendFactor, trendDeviations):
		trend.Direction = model.Falling
	}
	return trend
}

func (w window) surges(trend model.Trend) bool {
	return trend.Direction == model.Rising && trend.Recent >= surgeCalls && w.exceeds(float64(trend.Recent), trend.Expected, surgeFactor, surgeDeviations)
}

// exceeds takes both counts as Poisson. The less past there is, the less sure the expected one.
func (w window) exceeds(more, less, factor, deviations float64) bool {
	variance := (less + 1) * (1 + float64(w.recentCalls)/float64(w.pastCalls))
	return more >= factor*less && more-less >= deviations*math.Sqrt(variance)
}

func (w window) activity(use *tally.Use) *model.Activity {
	if use == nil {
		use = new(tally.Use)
	}
	activity := &model.Activity{Calls: use.Calls, Trend: w.trend(use)}
	if use.First != 0 || use.Last != 0 {
		activity.First, activity.Last = time.Unix(use.First, 0).UTC(), time.Unix(use.Last, 0).UTC()
	}
	return activity
}
