package wording_test

import (
	"testing"

	"slotd/internal/wording"
	"slotd/model"
	"slotd/ontology"
)

func TestWords(t *testing.T) {
	trend := func(d model.Direction, recent int64, expected float64) string {
		return wording.Trend(model.Trend{Direction: d, Recent: recent, Expected: expected})
	}
	example := func(examples ...string) string { return wording.Example(ontology.Support{Examples: examples}, "thai") }
	kind, news := wording.Change(ontology.Change{Kind: ontology.Surge, Slot: "food", Value: "thai", Trend: model.Trend{Recent: 40, Expected: 2.6}})
	for _, c := range [][2]string{
		{trend(model.Unknown, 5, 0), ""},
		{trend(model.Rising, 12, 0), "↑ new"},
		{trend(model.Rising, 25, 10), "↑ ×2.5"},
		{trend(model.Rising, 91, 6), "↑ ×15"},
		{trend(model.Falling, 5, 20), "↓ 75%"},
		{wording.Share(0.9999), "99.9%"},
		{wording.Share(1), "100.0%"},
		{wording.List([]string{"a", "b", "c"}, 2), "a, b, +1"},
		{example("thai", "i want thai food", "thai food"), "thai food"},
		{example("thai"), "thai"},
		{kind + ": " + news, "surge: food = thai, in one day: 40 calls, usually 3"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
