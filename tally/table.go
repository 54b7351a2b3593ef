package tally

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/tidwall/btree"
)

// A Table holds the counts of every slot. It never changes; its zero value is empty.
type Table struct {
	slots map[string]Slot
}

// A Turnover lists the values that a change brought into a table, and those that it took out.
type Turnover struct{ Entered, Left []Key }

// With gives the table that results from d. It shares all that is unchanged
// with t, so it costs what d holds. One goroutine at a time may call it on t.
func (t Table) With(d Delta) (Table, Turnover) {
	next := Table{make(map[string]Slot, len(t.slots))}
	maps.Copy(next.slots, t.slots)
	var turnover Turnover
	for key, change := range d.entries {
		slot := next.slots[key.Slot]
		switch slot.values {
		case nil:
			slot.values = new(btree.Map[string, Entry])
		case t.slots[key.Slot].values:
			slot.values = slot.values.Copy()
		}
		slot.Count += change.Count
		if next.slots[key.Slot] = slot; key.Value == unlisted {
			continue
		}
		old := slot.Value(key.Value)
		sum := old.plus(*change)
		switch {
		case sum.Count != 0:
			if slot.values.Set(key.Value, sum); old.Count == 0 {
				turnover.Entered = append(turnover.Entered, key)
			}
		case old.Count != 0:
			slot.values.Delete(key.Value)
			turnover.Left = append(turnover.Left, key)
		}
	}
	maps.DeleteFunc(next.slots, func(_ string, slot Slot) bool { return slot.Count == 0 && slot.Distinct() == 0 })
	return next, turnover
}

// Slot gives the counts of one slot, which are empty if nobody said it.
func (t Table) Slot(name string) Slot { return t.slots[name] }

// All yields the slots that were said, in no order.
func (t Table) All() iter.Seq2[string, Slot] { return maps.All(t.slots) }

// A Slot is the counts of one slot's values.
type Slot struct {
	Count  int64 // of all its values together
	values *btree.Map[string, Entry]
}

// A Value is a value with what is counted of it.
type Value struct {
	Value string
	Entry
}

// Distinct is the number of different values.
func (s Slot) Distinct() int {
	if s.values == nil {
		return 0
	}
	return s.values.Len()
}

// Value gives the entry of one value, which is empty if nobody said it.
func (s Slot) Value(value string) (entry Entry) {
	if s.values != nil {
		entry, _ = s.values.Get(value)
	}
	return entry
}

// All yields the values in alphabetical order.
func (s Slot) All() iter.Seq2[string, Entry] {
	return func(yield func(string, Entry) bool) {
		if s.values != nil {
			s.values.Scan(yield)
		}
	}
}

// Top gives the n commonest values, ties in alphabetical order. An n of zero means all.
func (s Slot) Top(n int) []Value {
	if n <= 0 || n > s.Distinct() {
		n = s.Distinct()
	}
	top := make([]Value, 0, min(2*n, s.Distinct()))
	trim := func() {
		slices.SortFunc(top, func(a, b Value) int {
			return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Value, b.Value))
		})
		top = top[:n]
	}
	var floor int64 // the scan is alphabetical, so a later value must beat it outright
	for value, entry := range s.All() {
		if entry.Count > floor {
			if top = append(top, Value{value, entry}); len(top) == 2*n {
				trim()
				floor = top[n-1].Count
			}
		}
	}
	trim()
	return top
}
