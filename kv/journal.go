package kv

import (
	"encoding/json"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// A Journal names a stored collection of numbered entries of one type, kept as JSON.
type Journal[T any] string

// Read gives the entries in the order of their numbers.
func (j Journal[T]) Read(s *Store) (entries []T, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		journal := tableOf(tx, journalsBucket).within(string(j))
		if journal.Bucket == nil {
			return nil
		}
		return journal.each(nil, func(key, stored []byte) error {
			var entry T
			if err := json.Unmarshal(stored, &entry); err != nil {
				return damagedf("entry %d of %s cannot be read", keyNumber(key), j)
			}
			entries = append(entries, entry)
			return nil
		})
	})
	return entries, err
}

// A Writing is a change to a journal, for Store.Write.
type Writing struct {
	journal string
	number  uint64
	encode  func() ([]byte, error) // nil deletes
}

// Put sets the entry with a number.
func (j Journal[T]) Put(number uint64, entry T) Writing {
	return Writing{string(j), number, func() ([]byte, error) { return json.Marshal(entry) }}
}

// Delete removes the entry with a number.
func (j Journal[T]) Delete(number uint64) Writing { return Writing{string(j), number, nil} }

// Write makes changes to journals durably, all or none.
func (s *Store) Write(writings ...Writing) error {
	return s.update(func(tx *bolt.Tx) error {
		for _, w := range writings {
			if err := w.apply(tx); err != nil {
				return fmt.Errorf("write to %s: %w", w.journal, err)
			}
		}
		return nil
	})
}

func (w Writing) apply(tx *bolt.Tx) error {
	journal, err := tableOf(tx, journalsBucket).makeWithin(w.journal)
	if err != nil {
		return err
	}
	if w.encode == nil {
		return journal.Delete(numberKey(w.number))
	}
	stored, err := w.encode()
	if err != nil {
		return err
	}
	return journal.put(numberKey(w.number), stored)
}
