package ontology

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"

	"slotd/discover"
	"slotd/internal/must"
)

// mentioned gives a finding of the mentions in some ranges. Mentions a hundred apart have the same value.
func mentioned(bounds ...int) *finding {
	f := &finding{Slot: &discover.Slot{Real: true}, values: make(map[string]int), marks: make(map[uint32]struct{})}
	for span := range slices.Chunk(bounds, 2) {
		for n := span[0]; n < span[1]; n++ {
			f.mentions++
			f.values[fmt.Sprint(n/10000, n%100/10)]++
			f.marks[uint32(xxhash.Sum64String(fmt.Sprint(n)))] = struct{}{}
		}
	}
	return f
}

func TestIDsFollowTheirSlots(t *testing.T) {
	var roster Roster
	for _, step := range []struct {
		what     string
		findings []*finding
		want     []string
	}{
		{"two roles with the same values", []*finding{mentioned(0, 500), mentioned(1000, 1400), mentioned(10000, 10100)}, []string{"s1", "s2", "s3"}},
		{"they grow and swap places", []*finding{mentioned(1000, 1900), mentioned(0, 600), mentioned(10000, 10100)}, []string{"s2", "s1", "s3"}},
		{"one splits", []*finding{mentioned(1000, 1300), mentioned(1300, 1900), mentioned(0, 600), mentioned(10000, 10100)}, []string{"s4", "s2", "s1", "s3"}},
		{"two merge and one goes", []*finding{mentioned(1000, 1300, 0, 600), mentioned(1300, 1900)}, []string{"s1", "s2", "s4>s1", "s3>"}},
		{"they come back", []*finding{mentioned(10000, 10200), mentioned(1000, 1300), mentioned(0, 600), mentioned(1300, 1900)}, []string{"s3", "s4", "s1", "s2"}},
		{"only the values are the same", []*finding{mentioned(15000, 15300)}, []string{"s3", "s4>", "s1>", "s2>"}},
	} {
		roster = roster.follow(step.findings, func(string) bool { return false })
		var got []string
		for _, id := range roster.Identities {
			if got = append(got, id.ID); id.Absent {
				got[len(got)-1] += ">" + id.Into
			}
		}
		if !slices.Equal(got, step.want) {
			t.Fatalf("%s: got %q, want %q", step.what, got, step.want)
		}
	}
}

func TestAnIDThatSomebodyReliesOnOutlivesALargerOne(t *testing.T) {
	relied := func(id string) bool { return id == "s2" }
	roster := Roster{}.follow([]*finding{mentioned(0, 500), mentioned(10000, 10100)}, relied)
	if got := roster.follow([]*finding{mentioned(0, 500, 10000, 10100)}, relied).Identities; got[0].ID != "s2" || got[1].Into != "s2" {
		t.Errorf("%+v", got)
	}
}

func TestANameIsKeptOnceItHasBeenShown(t *testing.T) {
	w := newWorld(t)
	food := w.slotOf("thai")
	if kept := w.Shown(); kept[food.ID] != food.Name {
		t.Fatalf("%s is not among %v", food.Name, kept)
	}
	w.Catalog = w.WithBook(w.book, Names{food.ID: "as_first_shown"})
	w.traffic(50, monday)
	w.regroup()
	if got := w.slotOf("thai"); got.ID != food.ID || got.Name != "as_first_shown" {
		t.Errorf("%s %s has become %s %s", food.ID, food.Name, got.ID, got.Name)
	}

	all := w.calls
	w.calls, w.structure = nil, nil
	w.regroup()
	if got := must.Get(w.Show(food.ID, 0)); got.Status != "dormant" || got.Name != "as_first_shown" || len(w.Ranking(0).Dormant) == 0 {
		t.Errorf("with no calls it is %+v", got)
	}
	w.calls, w.structure = all, nil
	w.regroup()
	if got := w.slotOf("thai"); got.ID != food.ID || got.Name != "as_first_shown" {
		t.Errorf("it has come back as %s %s", got.ID, got.Name)
	}
}
