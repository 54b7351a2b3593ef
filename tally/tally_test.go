package tally_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"slotd/tally"
)

// top is the slow, obvious form of Slot.Top.
func top(counts map[tally.Key]int64, slot string) (values []tally.Value, total int64) {
	for key, n := range counts {
		if key.Slot == slot && n > 0 {
			values, total = append(values, tally.Value{Value: key.Value, Count: n}), total+n
		}
	}
	slices.SortFunc(values, func(a, b tally.Value) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Value, b.Value))
	})
	return values, total
}

func TestEveryTableKeepsItsOwnCounts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables, models := []tally.Table{{}}, []map[tally.Key]int64{{}}
	for step := range 100 {
		before := models[step]
		after := maps.Clone(before)
		var delta tally.Delta
		for range random.IntN(60) {
			key := tally.Key{Slot: fmt.Sprint(random.IntN(3)), Value: fmt.Sprint(random.IntN(1 + step))}
			n := max(random.Int64N(7)-3, -after[key])
			delta.Add(key.Slot, key.Value, n)
			after[key] += n
		}
		table, turnover := tables[step].With(delta)
		for key := range after {
			entered, left := before[key] == 0 && after[key] > 0, before[key] > 0 && after[key] == 0
			if slices.Contains(turnover.Entered, key) != entered || slices.Contains(turnover.Left, key) != left {
				t.Fatalf("step %d: %v went from %d to %d, but the turnover is %v", step, key, before[key], after[key], turnover)
			}
		}
		tables, models = append(tables, table), append(models, after)
	}
	for step, table := range tables {
		for _, name := range []string{"0", "1", "2"} {
			want, total := top(models[step], name)
			slot := table.Slot(name)
			if slot.Count != total || slot.Distinct() != len(want) || !slices.Equal(slot.Top(0), want) {
				t.Fatalf("step %d, slot %s: got %v, want %v", step, name, slot.Top(0), want)
			}
			if got := slot.Top(3); !slices.Equal(got, want[:min(3, len(want))]) {
				t.Fatalf("step %d, slot %s: the top three are %v of %v", step, name, got, want)
			}
		}
	}
}

func TestASlotLeavesWithItsLastValue(t *testing.T) {
	var add, remove tally.Delta
	add.Add("food", "thai", 2)
	remove.Add("food", "thai", -2)
	table, _ := tally.Table{}.With(add)
	table, _ = table.With(remove)
	for name := range table.All() {
		t.Errorf("%s is still listed", name)
	}
}
