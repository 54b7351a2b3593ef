package kv

import (
	"cmp"
	"iter"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/speech"
)

// stretchTurns is about how many turns one read transaction takes. While one
// is open, the pages that commits free cannot be used again.
const stretchTurns = 2048

// A Cursor reads the stored utterances once, in short transactions, so commits
// go on meanwhile. It belongs to one goroutine.
type Cursor struct {
	store *Store
	last  uint64    // the last record that existed when reading began
	read  []stretch // in order
}

// A stretch is the records up to a number, as one transaction saw them.
type stretch struct {
	last    uint64
	version uint64
}

// Cursor begins a reading of the records that exist now.
func (s *Store) Cursor() (*Cursor, error) {
	c := &Cursor{store: s}
	return c, s.view(func(tx *bolt.Tx) error {
		c.last = tableOf(tx, recordsBucket).Sequence()
		return nil
	})
}

// Utterances yields all stored utterances in stretches, each of which lasts until the next
// is asked for. Calls come in the order of their arrival, and each call's turns in theirs.
func (s *Store) Utterances() iter.Seq2[[]speech.Utterance, error] {
	return func(yield func([]speech.Utterance, error) bool) {
		c, err := s.Cursor()
		if err != nil {
			yield(nil, err)
			return
		}
		var utterances []speech.Utterance
		for _, err := range c.stretches(&utterances) {
			if !yield(utterances, err) {
				return
			}
		}
	}
}

// Pieces yields what Utterances would, divided as in Edits.
func (c *Cursor) Pieces() iter.Seq2[[]speech.Piece, error] {
	return c.stretches(new([]speech.Utterance))
}

// stretches reads each stretch into utterances, and yields its pieces.
func (c *Cursor) stretches(utterances *[]speech.Utterance) iter.Seq2[[]speech.Piece, error] {
	return func(yield func([]speech.Piece, error) bool) {
		var pieces []speech.Piece
		var err error
		for err == nil && c.reached() < c.last {
			if *utterances, pieces, err = c.next((*utterances)[:0], pieces[:0]); !yield(pieces, err) {
				return
			}
		}
	}
}

func (c *Cursor) reached() uint64 {
	if len(c.read) == 0 {
		return 0
	}
	return c.read[len(c.read)-1].last
}

// next appends a stretch, in two forms.
func (c *Cursor) next(utterances []speech.Utterance, pieces []speech.Piece) ([]speech.Utterance, []speech.Piece, error) {
	var codec codec
	err := c.store.view(func(tx *bolt.Tx) error {
		totals, err := readTotals(tx)
		if err != nil {
			return err
		}
		seen := stretch{c.last, totals.Version}
		var r record
		err = tableOf(tx, recordsBucket).each(numberKey(c.reached()+1), func(key, stored []byte) (err error) {
			number := keyNumber(key)
			if number > c.last || len(utterances) >= stretchTurns {
				seen.last = min(c.last, number-1)
				return errEnough
			}
			start := len(utterances)
			utterances, err = codec.decode(&r, utterances, number, stored)
			pieces = slices.AppendSeq(pieces, r.pieces(utterances[start:]))
			return err
		})
		c.read = append(c.read, seen)
		return err
	})
	return utterances, pieces, err
}

// Missed gives those edits that the cursor has not seen and will
// not see. What it yields, with what it missed of every commit since before it
// began, adds up to the store exactly.
func (c *Cursor) Missed(edits []Edit) []Edit {
	var missed []Edit
	for _, edit := range edits {
		at, _ := slices.BinarySearchFunc(c.read, edit.record, func(s stretch, record uint64) int {
			return cmp.Compare(s.last, record)
		})
		if edit.record > c.last || at < len(c.read) && c.read[at].version < edit.version {
			missed = append(missed, edit)
		}
	}
	return missed
}
