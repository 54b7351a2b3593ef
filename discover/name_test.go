package discover

import (
	"regexp"
	"slices"
	"testing"
)

func TestNamesAreDistinctIdentifiers(t *testing.T) {
	plain, taken := regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`), map[string]bool{}
	for _, slot := range mustLearn(slices.Concat(coaches.calls(40), diners.calls(40))).Slots() {
		if !plain.MatchString(slot.Name) || taken[slot.Name] {
			t.Errorf("the name %q is ill formed or taken", slot.Name)
		}
		taken[slot.Name] = true
	}
	if got := firstFree([]string{"a", "b"}, map[string]bool{"a": true, "b": true, "a_2": true}); got != "a_3" {
		t.Errorf("got %q, want a_3", got)
	}
}

func TestNamesWithoutPrompts(t *testing.T) {
	m := mustLearn(script{[]string{"> (paint|make) it {colour} (for|and tell) {person}", "> play something from {year}"}, map[string]string{
		"colour": "red|blue|green|yellow|purple|pink",
		"person": "Susan|Kevin|Linda|Brian|Karen|Steve",
		"year":   "1984|1999|2003|the eighties",
	}}.calls(100))
	checkFills(t, m, map[string]string{"make it pink for Brian": "color=pink, person=brian", "something from 1975": "year=1975"})
}

func TestAQualityIsNotNamedForWhatItDescribes(t *testing.T) {
	m := mustLearn(script{[]string{"which hotel would you like? > (a|find a) (cheap|expensive|costly|affordable) hotel"}, nil}.calls(60))
	if name := m.Slots()[mentionOf(t, m, "a cheap hotel", "cheap").Slot].Name; name == "hotel" {
		t.Errorf("the prices are named %q", name)
	}
}
