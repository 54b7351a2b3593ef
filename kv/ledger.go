package kv

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// pageLines keeps a page of the ledger well inside a page of bbolt.
const pageLines = 128

// A line is what the ledger knows of one record of a source.
type line struct {
	sum    uint64 // the reader's fingerprint
	record uint64 // where its turn went; 0 if it was rejected
}

type pageKey struct{ source, page uint64 }

// A ledger holds the pages that a transaction has opened.
type ledger struct {
	bucket *bolt.Bucket
	pages  map[pageKey][]line
}

func newLedger(tx *bolt.Tx) *ledger {
	return &ledger{appendOnly(tx, ledgerBucket), make(map[pageKey][]line)}
}

// open finds the page of a source's record, and the record's index in it.
func (l *ledger) open(source uint64, number int) (key pageKey, at int, err error) {
	key = pageKey{source, uint64((number - 1) / pageLines)}
	if _, ok := l.pages[key]; !ok {
		l.pages[key], err = decodePage(l.bucket.Get(numberKey(key.source, key.page)))
	}
	return key, (number - 1) % pageLines, err
}

// set enters a source's record, and gives the entries that it overwrote: one or none.
func (l *ledger) set(source uint64, number int, entry line) ([]line, error) {
	key, at, err := l.open(source, number)
	switch page := l.pages[key]; {
	case err != nil:
		return nil, err
	case at < len(page):
		page[at], entry = entry, page[at]
		return []line{entry}, nil
	case at == len(page):
		l.pages[key] = append(page, entry)
		return nil, nil
	}
	return nil, fmt.Errorf("record %d of source %d came before the one ahead of it", number, source)
}

// cut removes a source's entries from a record on, and gives them.
func (l *ledger) cut(source uint64, from int) ([]line, error) {
	var removed []line
	for {
		key, at, err := l.open(source, from+len(removed))
		page := l.pages[key]
		if err != nil || at >= len(page) {
			return removed, err
		}
		removed, l.pages[key] = append(removed, page[at:]...), page[:at]
		if len(page) < pageLines {
			return removed, nil
		}
	}
}

func (l *ledger) flush() error {
	for _, key := range slices.SortedFunc(maps.Keys(l.pages), func(a, b pageKey) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.page, b.page))
	}) {
		var err error
		if page := l.pages[key]; len(page) == 0 {
			err = l.bucket.Delete(numberKey(key.source, key.page))
		} else {
			err = l.bucket.Put(numberKey(key.source, key.page), encodePage(page))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func encodePage(page []line) []byte {
	e := make(encoder, 0, 10*len(page)+4)
	e.count(len(page))
	var previous uint64
	for _, entry := range page {
		e.fixed(entry.sum)
		e.int(int64(entry.record - previous))
		previous = entry.record
	}
	return e
}

func decodePage(stored []byte) ([]line, error) {
	if stored == nil {
		return nil, nil
	}
	d := &decoder{rest: string(stored)}
	var previous uint64
	page := list(d, func(entry *line) {
		entry.sum = d.fixed()
		previous += uint64(d.int())
		entry.record = previous
	})
	return page, d.finish()
}

// Sums gives the fingerprints of a source's records, in order.
func (s *Store) Sums(source uint64) (sums []uint64, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		prefix, cursor := numberKey(source), tx.Bucket(ledgerBucket).Cursor()
		for key, stored := cursor.Seek(prefix); bytes.HasPrefix(key, prefix); key, stored = cursor.Next() {
			page, err := decodePage(stored)
			if err != nil {
				return fmt.Errorf("the ledger of source %d: %w", source, err)
			}
			for _, entry := range page {
				sums = append(sums, entry.sum)
			}
		}
		return nil
	})
	return sums, err
}
