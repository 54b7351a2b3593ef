// Package tally counts how often each value of each slot was said. A Delta
// gathers changes, and a Table is an immutable total that readers can share.
package tally

import (
	"iter"
	"strings"
)

// A Key names one value of one slot.
type Key struct{ Slot, Value string }

// An Entry is what is counted of a value.
type Entry struct {
	Count int64
	Use   *Use // nil where only mentions are counted
}

// plus gives a sum, for which it takes change over. It leaves e as it is.
func (e Entry) plus(change Entry) Entry {
	switch {
	case change.Use == nil:
		change.Use = e.Use
	case e.Use != nil:
		change.Use.add(e.Use)
	}
	return Entry{e.Count + change.Count, change.Use}
}

// A Delta is a set of changes to counts. Its zero value is empty, and unbounded.
type Delta struct {
	entries map[Key]*Entry
	sieve   Sieve
	sieved  int // entries that the sieve could drop
}

// At gives the entry of a value, for the caller to change until it calls Thin.
func (d *Delta) At(slot, value string) *Entry {
	if entry := d.entries[Key{slot, value}]; entry != nil {
		return entry
	}
	if d.sieve.governs(value) {
		if d.sieve.drops(value) {
			return d.At(slot, unlisted)
		}
		d.sieved++
	}
	if d.entries == nil {
		d.entries = make(map[Key]*Entry)
	}
	// A value is often a slice of a whole record, which must not stay alive for it.
	entry := new(Entry)
	d.entries[Key{strings.Clone(slot), strings.Clone(value)}] = entry
	return entry
}

// Add changes the count of a value by n.
func (d *Delta) Add(slot, value string, n int64) { d.At(slot, value).Count += n }

// Merge adds all of other's changes, and takes its Uses over.
func (d *Delta) Merge(other Delta) {
	d.tighten(other.sieve.level)
	for key, entry := range other.entries {
		sum := d.At(key.Slot, key.Value)
		*sum = sum.plus(*entry)
	}
	d.Thin()
}

// All yields the changes to counts that are not zero, in no order.
func (d Delta) All() iter.Seq2[Key, int64] {
	return func(yield func(Key, int64) bool) {
		for key, entry := range d.entries {
			if entry.Count != 0 && !yield(key, entry.Count) {
				return
			}
		}
	}
}
