package tally_test

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"slotd/tally"
)

func TestACompactTableCountsOnAsTheOriginalDoes(t *testing.T) {
	sieve := tally.Sieve{Most: 9000}
	calls := func(values int) tally.Delta {
		delta := sieve.Delta()
		for i := range 3 * values {
			entry := delta.At(fmt.Sprint("slot", i%2), fmt.Sprint(i%values))
			if entry.Count++; entry.Use == nil {
				entry.Use = new(tally.Use)
			}
			entry.Use.AddCall(time.Date(2030, 1, i%9, 0, 0, 0, 0, time.UTC), +1)
			entry.Use.Offer(example(i))
		}
		return delta
	}
	original, _ := sieve.Table().With(calls(12_000))
	compact := original.Compact()
	later, _ := original.With(calls(20_000))
	compactLater, _ := compact.With(calls(20_000))
	for _, pair := range [][2]tally.Table{{compact, original}, {compactLater, later}} {
		for name, want := range pair[1].All() {
			if got := pair[0].Slot(name); got.Count != want.Count || !reflect.DeepEqual(got.Top(0), want.Top(0)) {
				t.Errorf("%s has %d mentions of %d values, and differs from %d of %d", name, got.Count, got.Distinct(), want.Count, want.Distinct())
			}
		}
	}
}
