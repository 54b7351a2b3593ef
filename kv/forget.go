package kv

import (
	"fmt"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/speech"
)

// sweepTurns is about how many turns one transaction of a sweep opens.
const sweepTurns = 1 << 14

// A Sweep is a forgetting by time that has come as far as a record. Its zero value is none.
type Sweep struct {
	Before time.Time `json:"before"`
	Next   uint64    `json:"next"`
}

// Unfinished reports whether there is more to sweep.
func (s Sweep) Unfinished() bool { return !s.Before.IsZero() }

// ForgetCalls removes calls, named as in their files or as stored, and leaves
// them out from now on. It also counts those that had nothing stored. Their text
// stays in the file's free pages until Compact.
func (s *Store) ForgetCalls(calls []string) (update *Update, unknown int, err error) {
	update, err = s.change(func(c *commit) error {
		c.Totals.Forgettings++
		for _, call := range slices.Compact(slices.Sorted(slices.Values(calls))) {
			before := c.Totals.Forgotten
			if err := c.forgetCall(s.veil.ID(call)); err != nil {
				return err
			}
			if c.Totals.Forgotten == before {
				unknown++
			}
		}
		return nil
	})
	if err != nil {
		return nil, 0, fmt.Errorf("forget: %w", err)
	}
	return update, unknown, nil
}

func (c *commit) forgetCall(call string) error {
	c.forgotten.add(ofCall, []byte(call))
	var homes []*draft
	_, err := c.shelf.search(callPlace(call), func(d *draft) bool {
		if d.call == call {
			homes = append(homes, d)
		}
		return false
	})
	for i := 0; err == nil && i < len(homes); i++ {
		err = c.forget(homes[i], func(t *turn) bool {
			// A rejected line of the same file may have been the call's.
			c.unlist(func(r Rejection) bool { return r.Source == t.source })
			return true
		})
	}
	return err
}

func (c *commit) forget(home *draft, which func(*turn) bool) error {
	calls := c.Totals.Calls
	removed, err := c.remove(home, which)
	c.Totals.ForgottenCalls += calls - c.Totals.Calls
	c.Totals.Forgotten += removed
	return err
}

// ForgetBefore begins to remove the utterances said before a time, and leaves
// such out from now on. While the totals show an unfinished sweep, Sweep goes
// on with it, also after a restart.
func (s *Store) ForgetBefore(t time.Time) (*Update, error) {
	return s.sweep(func(c *commit) {
		t = t.UTC()
		// A time to come must not shut out the calls that are yet to be made.
		c.Totals.Horizon = later(c.Totals.Horizon, earlier(t, c.now))
		c.Totals.Sweep = Sweep{Before: later(c.Totals.Sweep.Before, t)}
		listed := len(c.Totals.Rejections)
		if c.unlist(func(r Rejection) bool { return r.Time.Before(t) }); len(c.Totals.Rejections) < listed {
			c.Totals.Forgettings++
		}
	})
}

func later(a, b time.Time) time.Time   { return slices.MaxFunc([]time.Time{a, b}, time.Time.Compare) }
func earlier(a, b time.Time) time.Time { return slices.MinFunc([]time.Time{a, b}, time.Time.Compare) }

// Sweep takes the next step of a forgetting by time.
func (s *Store) Sweep() (*Update, error) { return s.sweep(func(*commit) {}) }

func (s *Store) sweep(begin func(*commit)) (*Update, error) {
	update, err := s.change(func(c *commit) error {
		if begin(c); !c.Totals.Sweep.Unfinished() {
			return nil
		}
		return c.sweep()
	})
	if err != nil {
		return nil, fmt.Errorf("forget: %w", err)
	}
	return update, nil
}

func (c *commit) sweep() error {
	sweep, opened, forgotten := c.Totals.Sweep, 0, c.Totals.Forgotten
	c.Totals.Sweep = Sweep{}
	err := c.shelf.records.each(numberKey(sweep.Next), func(key, stored []byte) error {
		if !mayPrecede(stored, sweep.Before) {
			return nil
		}
		if opened >= sweepTurns {
			c.Totals.Sweep = Sweep{sweep.Before, keyNumber(key)}
			return errEnough
		}
		home, err := c.shelf.numbered(keyNumber(key))
		if err != nil {
			return err
		}
		opened += len(home.turns)
		return c.forget(home, func(t *turn) bool {
			if !t.Time.Before(sweep.Before) {
				return false
			}
			if kind, needed := c.tombstoneFor(t.Utterance, t.timeless); needed {
				c.forgotten.add(kind, asSent(*t.Utterance, t.timeless))
			}
			return true
		})
	})
	if c.Totals.Forgotten > forgotten {
		c.Totals.Forgettings++
	}
	return err
}

// tombstoneFor says by what kind of tombstone an utterance would be known again, if the horizon could miss it.
func (c *commit) tombstoneFor(u *speech.Utterance, timeless bool) (kind byte, needed bool) {
	if timeless {
		return ofTimeless, u.Call != "" && u.ID != ""
	}
	return ofFuture, !u.Time.Before(c.Totals.Horizon)
}

func asSent(u speech.Utterance, timeless bool) []byte {
	if timeless {
		u.Time = time.Time{}
	}
	return format.AppendNative(nil, &u)
}

// isForgotten reports whether an entry would bring back what was forgotten.
func (c *commit) isForgotten(e *ingest.Entry) bool {
	u, timeless := &e.Utterance, e.Utterance.Time.IsZero()
	if !c.Totals.Horizon.IsZero() && e.Time().Before(c.Totals.Horizon) || c.forgotten.hasCall(u.Call) {
		return true
	}
	kind, needed := c.tombstoneFor(u, timeless)
	return needed && c.forgotten.any[kind] && c.forgotten.has(kind, asSent(*u, timeless))
}

// The kinds of tombstone.
const (
	ofCall     byte = iota
	ofTimeless      // an utterance that would be given a new time if another file sent it
	ofFuture        // an utterance whose own time had not come when it was forgotten
	tombstoneKinds
)

// tombstones are keyed hashes of what must not be stored again.
type tombstones struct {
	table table
	veil  ingest.Veil
	any   [tombstoneKinds]bool
	added []string

	lastCall      string // turns come by call, so the last answer is kept
	lastForgotten bool
}

func newTombstones(tx *bolt.Tx, veil ingest.Veil) *tombstones {
	t := &tombstones{table: tableOf(tx, forgottenBucket), veil: veil}
	for kind := range tombstoneKinds {
		t.any[kind] = t.table.hasPrefix(kind)
	}
	return t
}

func (t *tombstones) key(kind byte, what []byte) []byte {
	return append([]byte{kind}, t.veil.Sum(what)...)
}

func (t *tombstones) has(kind byte, what []byte) bool { return t.table.Get(t.key(kind, what)) != nil }

func (t *tombstones) hasCall(call string) bool {
	if t.any[ofCall] && call != t.lastCall {
		t.lastCall, t.lastForgotten = call, call != "" && t.has(ofCall, []byte(call))
	}
	return t.lastForgotten
}

func (t *tombstones) add(kind byte, what []byte) {
	t.added = append(t.added, string(t.key(kind, what)))
}

func (t *tombstones) flush() error {
	slices.Sort(t.added)
	for _, key := range t.added {
		if err := t.table.put([]byte(key), nil); err != nil {
			return err
		}
	}
	return nil
}
