package wording

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"slotd/model"
	"slotd/ontology"
)

// Trend writes a direction with its size, or nothing where there is too little history.
func Trend(t model.Trend) string {
	switch {
	case t.Direction == model.Steady:
		return "steady"
	case t.Direction == model.Rising && t.Expected < 1:
		return "↑ new"
	case t.Direction == model.Rising && float64(t.Recent) >= 10*t.Expected:
		return fmt.Sprintf("↑ ×%.0f", float64(t.Recent)/t.Expected)
	case t.Direction == model.Rising:
		return fmt.Sprintf("↑ ×%.1f", float64(t.Recent)/t.Expected)
	case t.Direction == model.Falling:
		return fmt.Sprintf("↓ %.0f%%", 100*(1-float64(t.Recent)/t.Expected))
	}
	return ""
}

// Lately gives the counts behind a trend.
func Lately(t model.Trend) string {
	return fmt.Sprintf("%s, usually %s", Counted(t.Recent, "call"), Number(int64(math.Round(t.Expected))))
}

// Missed writes in how many calls the bot missed something, if it did in any.
func Missed(s ontology.Support) string {
	if s.Missed == 0 {
		return ""
	}
	return Number(s.Missed)
}

// Confidence writes the recogniser's confidence, if the calls have it.
func Confidence(s ontology.Support) string {
	if s.Confidence == nil {
		return ""
	}
	return fmt.Sprintf("%.2f", *s.Confidence)
}

// Example picks the shortest example that says more than the value, so that a narrow column shows all of it.
func Example(s ontology.Support, value string) (example string) {
	for _, other := range s.Examples {
		if len(example) <= len(value) || len(other) > len(value) && len(other) < len(example) {
			example = other
		}
	}
	return example
}

// Kind says in a word or two what sort of slot it is; nothing for a frame.
func Kind(kind, typ string, sensitive bool) string {
	kind = cmp.Or(typ, map[string]string{"informed": "values", "requested": "request"}[kind])
	if sensitive {
		kind += ", sensitive"
	}
	return kind
}

// Values lists up to so many of a new slot's values, or says why there is none.
func Values(slot ontology.SlotGap, most int) string {
	if slot.Sensitive {
		return "(withheld)"
	}
	values := make([]string, len(slot.Values))
	for i, v := range slot.Values {
		values[i] = v.Value
	}
	return list(values, most, len(values)+slot.Unlisted)
}

// List joins up to so many items, and counts the rest.
func List(items []string, most int) string { return list(items, most, len(items)) }

func list(first []string, most, all int) string {
	first = first[:min(len(first), most)]
	if len(first) == all {
		return strings.Join(first, ", ")
	}
	return strings.Join(first, ", ") + ", +" + Number(all-len(first))
}

// Change words a piece of news: its kind, and the rest.
func Change(c ontology.Change) (kind, news string) {
	subject := c.Slot
	if c.Value != "" {
		subject += " = " + c.Value
	}
	if c.Kind == ontology.Surge {
		return "surge", subject + ", in one day: " + Lately(c.Trend)
	}
	news = subject + ", in " + Counted(c.Calls, "call")
	if c.Sensitive {
		news += "; its values are withheld"
	} else if len(c.Values) > 0 {
		news += ": " + strings.Join(c.Values, ", ")
	}
	return "new " + string(c.Kind), news
}

// An UnsaidSlot is one of the bot's slots, with its values that nobody says.
type UnsaidSlot struct {
	Name   string
	Values []string
}

// UnsaidBySlot gathers the unsaid values, which come slot by slot.
func UnsaidBySlot(unsaid []ontology.Unsaid) (slots []UnsaidSlot) {
	for _, u := range unsaid {
		if len(slots) == 0 || slots[len(slots)-1].Name != u.Slot {
			slots = append(slots, UnsaidSlot{Name: u.Slot})
		}
		last := &slots[len(slots)-1]
		last.Values = append(last.Values, u.Value)
	}
	return slots
}
