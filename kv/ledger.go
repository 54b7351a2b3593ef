package kv

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
)

// pageLines keeps a page of the ledger well inside a page of bbolt.
const pageLines = 64

// A line is what the ledger knows of one record of a source.
type line struct {
	sum     uint64 // the reader's fingerprint
	record  uint64 // where its turn went, though it may have been forgotten since; or rejected, or leftOut
	arrived int64  // in nanoseconds
}

// What a line has in place of a record's number.
const (
	rejected = 0
	leftOut  = math.MaxUint64
)

func isRecord(number uint64) bool { return number != rejected && number != leftOut }

type pageKey struct{ source, page uint64 }

// A ledger holds the pages that a transaction has opened.
type ledger struct {
	table table
	pages map[pageKey][]line
}

func newLedger(tx *bolt.Tx) *ledger {
	return &ledger{appendOnly(tx, ledgerBucket), make(map[pageKey][]line)}
}

// open finds the page of a source's record, and the record's index in it.
func (l *ledger) open(source uint64, number int) (key pageKey, at int, err error) {
	key = pageKey{source, uint64((number - 1) / pageLines)}
	if _, ok := l.pages[key]; !ok {
		var stored []byte
		if stored, err = l.table.get(numberKey(key.source, key.page)); err == nil {
			l.pages[key], err = decodePage(stored)
		}
	}
	return key, (number - 1) % pageLines, err
}

// line gives the entry of a source's record, to be read and set. It is new if the source was one record shorter.
func (l *ledger) line(source uint64, number int) (entry *line, isNew bool, err error) {
	key, at, err := l.open(source, number)
	page := l.pages[key]
	switch {
	case err != nil:
		return nil, false, err
	case at > len(page):
		return nil, false, fmt.Errorf("record %d of source %d came before the one ahead of it", number, source)
	case at == len(page):
		page, isNew = append(page, line{}), true
		l.pages[key] = page
	}
	return &page[at], isNew, nil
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
			err = l.table.Delete(numberKey(key.source, key.page))
		} else {
			err = l.table.put(numberKey(key.source, key.page), encodePage(page))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func encodePage(page []line) []byte {
	e := make(encoder, 0, 11*len(page)+24)
	e.count(len(page))
	var previous line
	for _, entry := range page {
		e.fixed(entry.sum)
		e.int(int64(entry.record - previous.record))
		e.int(entry.arrived - previous.arrived)
		previous = entry
	}
	return e
}

func decodePage(stored []byte) ([]line, error) {
	if stored == nil {
		return nil, nil
	}
	d := &decoder{rest: string(stored)}
	var previous line
	page := list(d, func(entry *line) {
		*entry = line{d.fixed(), previous.record + uint64(d.int()), previous.arrived + d.int()}
		previous = *entry
	})
	return page, d.finish("a page of the ledger")
}

// History gives what the ledger knows of a source's records, but for the first skip.
func (s *Store) History(source uint64, skip int) (history ingest.History, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		prefix, from := numberKey(source), skip%pageLines
		return tableOf(tx, ledgerBucket).each(numberKey(source, uint64(skip/pageLines)), func(key, stored []byte) error {
			if !bytes.HasPrefix(key, prefix) {
				return errEnough
			}
			page, err := decodePage(stored)
			for _, entry := range page[min(from, len(page)):] {
				history.Sums, history.Arrivals = append(history.Sums, entry.sum), append(history.Arrivals, entry.arrived)
			}
			from = 0
			return err
		})
	})
	return history, err
}
