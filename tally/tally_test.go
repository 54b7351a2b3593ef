package tally_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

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

func TestASieveKeepsTheSameValuesInAnyOrder(t *testing.T) {
	sieve := tally.Sieve{Most: 50, Spare: func(value string) bool { return len(value) == 1 }}
	var first []tally.Value
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		halves := []tally.Delta{sieve.Delta(), sieve.Delta()}
		for _, n := range random.Perm(2000) {
			half := &halves[min(1, random.IntN(1+int(seed)))]
			half.Add("slot", fmt.Sprint(n%1000), 1)
			half.Thin()
		}
		halves[0].Merge(halves[1])
		table, _ := sieve.Table().With(halves[0])
		for batch := range slices.Chunk(random.Perm(3000), 100) {
			var more tally.Delta
			for _, n := range batch {
				more.Add("slot", fmt.Sprint(n), 1+2*int64(min(1, n/1000)))
			}
			table, _ = table.With(more)
		}
		slot := table.Slot("slot")
		if first == nil {
			first = slot.Top(0)
		}
		if slot.Count != 9000 || len(first) > 60 || len(first) < 25 || first[len(first)-1].Count != 3 ||
			slot.Value("7").Count != 3 || !slices.Equal(slot.Top(0), first) {
			t.Fatalf("seed %d: %d mentions of %v", seed, slot.Count, slot.Top(0))
		}
	}
}

func TestUsesAddUpAndLeaveOlderTablesAlone(t *testing.T) {
	noon := time.Date(2030, 1, 10, 12, 0, 0, 0, time.UTC)
	change := func(sign int64, days ...int) (delta tally.Delta) {
		use := new(tally.Use)
		for _, day := range days {
			use.AddCall(noon.AddDate(0, 0, day), sign)
			use.See(noon.AddDate(0, 0, day).Unix())
			use.Offer(example(day))
		}
		*delta.At("food", "thai") = tally.Entry{Count: sign * int64(len(days)), Use: use}
		return delta
	}
	before, _ := tally.Table{}.With(change(+1, 5, 2, 2, 9))
	after, _ := before.With(change(+1, 0, 5))
	after, _ = after.With(change(-1, 2, 2))
	day := tally.DayOf(noon)
	want := &tally.Use{
		Calls: 4, Days: []tally.DayCount{{Day: day, Calls: 1}, {Day: day + 5, Calls: 2}, {Day: day + 9, Calls: 1}},
		First: noon.Unix(), Last: noon.AddDate(0, 0, 9).Unix(), Examples: []tally.Packed{example(0), example(2), example(5)},
	}
	if got := after.Slot("food").Value("thai").Use; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if old := before.Slot("food").Value("thai").Use; old.Between(day+2, day+9) != 3 || old.Examples[0] != example(2) {
		t.Errorf("the older table now has %+v", old)
	}
}

func example(order int) tally.Packed { return (&tally.Example{Order: uint64(order)}).Pack() }

func TestAnExampleIsUnpackedWhole(t *testing.T) {
	for _, e := range []tally.Example{{}, {Order: 1 << 56, Text: "thai at 7", Intent: "book", Spans: []tally.Span{
		{Slot: "s1", Value: "thai", End: 4}, {Slot: "bot:time", Value: "7", Start: 8, End: 9},
	}}} {
		if got := e.Pack().Unpack(); !reflect.DeepEqual(got, e) {
			t.Errorf("got %+v, want %+v", got, e)
		}
	}
}
