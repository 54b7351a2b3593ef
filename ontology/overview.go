package ontology

import (
	"cmp"
	"slices"
	"time"

	"slotd/model"
	"slotd/tally"
)

// overviewValues is how many values an Overview has for each slot.
const overviewValues = 60

// An Overview is the whole ontology as a colleague may see it: it has nothing that is withheld.
type Overview struct {
	Calls    int64          `json:"calls"`
	Days     []DayCalls     `json:"days"`
	LastDay  time.Time      `json:"last_day,omitzero"` // on which the trends end
	Baseline bool           `json:"baseline"`          // an ontology has been imported
	Slots    []SlotOverview `json:"slots"`             // best first; none that is minor or rejected
	Gaps     Gaps           `json:"gaps"`
}

// A SlotOverview is a slot with its commonest values, and its calls by day.
type SlotOverview struct {
	model.Slot
	Days []DayCalls `json:"days"`
	// Contexts and Prompts come only with the examples.
	Contexts []model.Evidence `json:"contexts,omitempty"`
	Prompts  []model.Evidence `json:"prompts,omitempty"`
}

// DayCalls is the distinct calls of one day. A day with none is left out.
type DayCalls struct {
	Day   time.Time `json:"day"`
	Calls int       `json:"calls"`
}

// Daily gives the calls of so many days in a row, from the first on.
func Daily(days []DayCalls, first time.Time, length int) []int {
	calls := make([]int, length)
	for _, d := range days {
		if at := int(tally.DayOf(d.Day) - tally.DayOf(first)); at >= 0 && at < length {
			calls[at] = d.Calls
		}
	}
	return calls
}

// Overview gives what a report shows.
func (c *Catalog) Overview(q GapsQuery) Overview {
	all, gaps := c.counts.use(everyCall), c.Gaps(q)
	o := Overview{Calls: gaps.Calls, Days: days(all), Baseline: gaps.Baseline, Slots: []SlotOverview{}, Gaps: gaps}
	if all.Calls > 0 {
		o.LastDay = (c.window.end - 1).Time()
	}
	for _, s := range c.listed() {
		if !c.live(s) {
			continue
		}
		most := q.most(overviewValues)
		values := slices.DeleteFunc(c.values(s).Top(2*most), func(v tally.Value) bool {
			return !c.shareable(s, v.Value, v.Use) || c.rulings.valueStatus(s, v.Value) == model.Rejected
		})
		slices.SortStableFunc(values, func(a, b tally.Value) int { return cmp.Compare(b.Use.Calls, a.Use.Calls) })
		slot := SlotOverview{Slot: c.describe(s, values[:min(len(values), most)]), Days: days(c.counts.use(s.id))}
		if q.Examples {
			slot.Contexts, slot.Prompts = c.evidence(s)
		}
		o.Slots = append(o.Slots, slot)
	}
	return o
}

func days(use *tally.Use) []DayCalls {
	days := make([]DayCalls, len(use.Days))
	for i, day := range use.Days {
		days[i] = DayCalls{day.Day.Time(), int(day.Calls)}
	}
	return days
}

// An Alignment says what became of one of the bot's slots.
type Alignment struct {
	Name      string `json:"name"`
	ID        string `json:"id"`
	Requested bool   `json:"requested,omitempty"`
	Values    int    `json:"values"`
	FoundAs   string `json:"found_as,omitempty"` // the name of the discovered slot that it is, if any
	Calls     int64  `json:"calls"`
}

// Alignments lists the baseline's slots, in its order.
func (c *Catalog) Alignments() []Alignment {
	alignments := []Alignment{}
	for _, b := range c.book.Baseline().Slots {
		for _, requested := range []bool{false, true} {
			if s := c.layout.byID[botID(b.Name, requested)]; s != nil {
				a := Alignment{Name: b.Name, ID: s.id, Requested: requested, Values: len(b.Values) * count(!requested), Calls: c.counts.use(s.id).Calls}
				if s.lead != nil {
					a.FoundAs = s.lead.Name
				}
				alignments = append(alignments, a)
			}
		}
	}
	return alignments
}
