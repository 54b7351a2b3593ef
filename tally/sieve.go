package tally

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

// unlisted stands for all the values of a slot that a sieve has dropped. No text has a NUL.
const unlisted = "\x00"

// A Sieve bounds the values that are counted one by one, so that a stream of
// ever-new words takes bounded memory. It drops values by their hashes, half at
// a time, so what is left does not depend on the order of arrival. A dropped
// value still counts for its slot. The zero Sieve drops nothing.
type Sieve struct {
	Most  int                     // values to keep, besides the spared ones
	Spare func(value string) bool // those that are never dropped; may be nil
	level int                     // one value in 2^level is kept
}

// Delta gives an empty Delta that counts through the sieve.
func (s Sieve) Delta() Delta { return Delta{sieve: s} }

// Table gives an empty Table that counts through the sieve.
func (s Sieve) Table() Table { return Table{sieve: s} }

func (s Sieve) governs(value string) bool {
	return s.Most > 0 && value != unlisted && (s.Spare == nil || !s.Spare(value))
}

func (s Sieve) drops(value string) bool {
	return value == unlisted || s.level > 0 && bits.LeadingZeros64(xxhash.Sum64String(value)) < s.level && s.governs(value)
}

// Thin drops values until the sieve's bound holds.
func (d *Delta) Thin() {
	for d.sieved > d.sieve.Most {
		d.tighten(d.sieve.level + 1)
	}
}

func (d *Delta) tighten(level int) {
	if level <= d.sieve.level {
		return
	}
	d.sieve.level = level
	for key, entry := range d.entries {
		if key.Value != unlisted && d.sieve.drops(key.Value) {
			delete(d.entries, key)
			d.sieved--
			d.Add(key.Slot, unlisted, entry.Count)
		}
	}
}
