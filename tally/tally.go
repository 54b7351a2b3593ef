// Package tally counts how often each value of each slot was said. A Delta
// gathers changes, and a Table is an immutable total that readers can share.
package tally

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/btree"
)

// A Key names one value of one slot.
type Key struct{ Slot, Value string }

// A Delta is a set of changes to counts. Its zero value is empty.
type Delta struct {
	counts map[Key]*int64
}

// Add changes the count of a value by n.
func (d *Delta) Add(slot, value string, n int64) {
	count := d.counts[Key{slot, value}]
	if count == nil {
		if d.counts == nil {
			d.counts = make(map[Key]*int64)
		}
		// A value is often a slice of a whole record, which must not stay alive for it.
		count = new(int64)
		d.counts[Key{strings.Clone(slot), strings.Clone(value)}] = count
	}
	*count += n
}

// Merge adds all of other's changes.
func (d *Delta) Merge(other Delta) {
	for key, n := range other.All() {
		d.Add(key.Slot, key.Value, n)
	}
}

// All yields the changes that are not zero, in no order.
func (d Delta) All() iter.Seq2[Key, int64] {
	return func(yield func(Key, int64) bool) {
		for key, n := range d.counts {
			if *n != 0 && !yield(key, *n) {
				return
			}
		}
	}
}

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
	for key, n := range d.All() {
		slot := next.slots[key.Slot]
		switch slot.values {
		case nil:
			slot.values = new(btree.Map[string, int64])
		case t.slots[key.Slot].values:
			slot.values = slot.values.Copy()
		}
		old, _ := slot.values.Get(key.Value)
		if old+n == 0 {
			slot.values.Delete(key.Value)
			turnover.Left = append(turnover.Left, key)
		} else {
			slot.values.Set(key.Value, old+n)
		}
		if old == 0 {
			turnover.Entered = append(turnover.Entered, key)
		}
		slot.Count += n
		next.slots[key.Slot] = slot
	}
	maps.DeleteFunc(next.slots, func(_ string, slot Slot) bool { return slot.Distinct() == 0 })
	return next, turnover
}

// Slot gives the counts of one slot, which are empty if nobody said it.
func (t Table) Slot(name string) Slot { return t.slots[name] }

// All yields the slots that were said, in no order.
func (t Table) All() iter.Seq2[string, Slot] { return maps.All(t.slots) }

// A Slot is the counts of one slot's values.
type Slot struct {
	Count  int64 // of all its values together
	values *btree.Map[string, int64]
}

// A Value is a value with its count.
type Value struct {
	Value string `json:"value"`
	Count int64  `json:"count"`
}

// Distinct is the number of different values.
func (s Slot) Distinct() int {
	if s.values == nil {
		return 0
	}
	return s.values.Len()
}

// Top gives the n commonest values, ties in alphabetical order. An n of zero means all.
func (s Slot) Top(n int) []Value {
	if n <= 0 || n > s.Distinct() {
		n = s.Distinct()
	}
	top := make([]Value, 0, min(2*n, s.Distinct()))
	if n == 0 {
		return top
	}
	trim := func() {
		slices.SortFunc(top, func(a, b Value) int {
			return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Value, b.Value))
		})
		top = top[:n]
	}
	var floor int64 // the scan is alphabetical, so a later value must beat it outright
	s.values.Scan(func(value string, count int64) bool {
		if count > floor {
			if top = append(top, Value{value, count}); len(top) == 2*n {
				trim()
				floor = top[n-1].Count
			}
		}
		return true
	})
	trim()
	return top
}
