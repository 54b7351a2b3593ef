package tally

import (
	"cmp"
	"iter"
	"maps"
	"strings"

	"github.com/tidwall/btree"
)

// A Table holds the counts of every slot. It never changes. Its zero value is empty, and unbounded.
type Table struct {
	slots  map[string]Slot
	sieve  Sieve
	sieved int // values that the sieve could drop
}

// A Turnover lists the values that a change brought into a table, and those
// that it took out. One that the sieve dropped at once is in both.
type Turnover struct{ Entered, Left []Key }

// With gives the table that results from d, whose Uses it takes over. It shares all that
// is unchanged with t, so it costs what d holds. One goroutine at a time may call it on t.
func (t Table) With(d Delta) (Table, Turnover) {
	e := edit{Table: t, before: t.slots}
	e.slots = make(map[string]Slot, len(t.slots))
	maps.Copy(e.slots, t.slots)
	e.tighten(d.sieve.level)
	for key, change := range d.entries {
		e.add(key, *change)
	}
	for e.sieved > e.sieve.Most {
		e.tighten(e.sieve.level + 1)
	}
	maps.DeleteFunc(e.slots, func(_ string, slot Slot) bool { return slot.Count == 0 && slot.Distinct() == 0 })
	return e.Table, e.Turnover
}

// An edit is a Table in the making.
type edit struct {
	Table
	Turnover
	before map[string]Slot
}

func (e *edit) add(key Key, change Entry) {
	slot := e.slots[key.Slot]
	slot.Count += change.Count
	if e.slots[key.Slot] = slot; !e.sieve.drops(key.Value) {
		old := slot.Value(key.Value)
		e.set(key, old, old.plus(change))
	}
}

func (e *edit) set(key Key, old, next Entry) {
	slot := e.slots[key.Slot]
	switch slot.values {
	case nil:
		slot.values = new(btree.Map[string, Entry])
	case e.before[key.Slot].values:
		slot.values = slot.values.Copy()
	}
	if e.slots[key.Slot] = slot; next.Count == 0 {
		slot.values.Delete(key.Value)
	} else {
		slot.values.Set(key.Value, next)
	}
	if (old.Count == 0) == (next.Count == 0) {
		return
	}
	turnover, change := &e.Entered, +1
	if next.Count == 0 {
		turnover, change = &e.Left, -1
	}
	if *turnover = append(*turnover, key); e.sieve.governs(key.Value) {
		e.sieved += change
	}
}

func (e *edit) tighten(level int) {
	if level <= e.sieve.level {
		return
	}
	e.sieve.level = level
	for name, slot := range e.slots {
		for _, v := range slot.Top(0) {
			if e.sieve.drops(v.Value) {
				e.set(Key{name, v.Value}, v.Entry, Entry{})
			}
		}
	}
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
	best := Best[Value]{Most: n, Compare: func(a, b Value) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return strings.Compare(a.Value, b.Value)
	}}
	for value, entry := range s.All() {
		// The scan is alphabetical, so a later value must beat the worst outright.
		if worst := best.worst(); worst == nil || entry.Count > worst.Count {
			best.Offer(Value{value, entry})
		}
	}
	return best.List()
}
