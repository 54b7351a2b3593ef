package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xrash/smetrics"
)

// A NoSlotError says that a model has no slot of that name.
type NoSlotError struct{ Model, Name, Nearest string }

func (e *NoSlotError) Error() string {
	advice := "`slotd slots` lists them"
	if e.Nearest != "" {
		advice = "did you mean " + e.Nearest + "?"
	}
	return fmt.Sprintf("%s has no slot %q; %s", e.Model, e.Name, advice)
}

// Find gives the place among a model's slots of a name as somebody typed it. Letter
// case matters only if two slots differ by nothing else, and a space is an underscore.
func Find(model, name string, names []string) (int, error) {
	fold := func(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "_") }
	if place := slices.Index(names, name); place >= 0 {
		return place, nil
	}
	if place := slices.IndexFunc(names, func(other string) bool { return fold(other) == fold(name) }); place >= 0 {
		return place, nil
	}
	err := &NoSlotError{Model: model, Name: name}
	if len(names) > 0 {
		const alike, boostAbove, boostedPrefix = 0.85, 0.7, 4
		likeness := func(other string) float64 {
			return smetrics.JaroWinkler(fold(other), fold(name), boostAbove, boostedPrefix)
		}
		if best := slices.MaxFunc(names, func(a, b string) int { return cmp.Compare(likeness(a), likeness(b)) }); likeness(best) >= alike {
			err.Nearest = best
		}
	}
	return 0, err
}
