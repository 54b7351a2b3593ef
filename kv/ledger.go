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

// A page is the lines of pageLines records in a row, or of a source's last few.
type page struct {
	key   pageKey
	lines []line
}

// A ledger holds the pages that a transaction has opened.
type ledger struct {
	table  table
	pages  map[pageKey]*page
	latest *page // lines come in order
}

func newLedger(tx *bolt.Tx) *ledger {
	return &ledger{table: appendOnly(tx, ledgerBucket), pages: make(map[pageKey]*page)}
}

// open finds the page of a source's record, and the record's index in it.
func (l *ledger) open(source uint64, number int) (p *page, at int, err error) {
	key, at := pageKey{source, uint64((number - 1) / pageLines)}, (number-1)%pageLines
	if l.latest != nil && l.latest.key == key {
		return l.latest, at, nil
	}
	if p = l.pages[key]; p == nil {
		p = &page{key: key}
		stored, err := l.table.get(numberKey(key.source, key.page))
		if err == nil {
			p.lines, err = decodePage(stored)
		}
		if err != nil {
			return nil, 0, err
		}
		if l.pages[key] = p; key.page > 0 { // a source that has filled one page is no tiny file
			p.lines = slices.Grow(p.lines, pageLines-len(p.lines))
		}
	}
	l.latest = p
	return p, at, nil
}

// line gives the entry of a source's record, to be read and set. It is new if the source was one record shorter.
func (l *ledger) line(source uint64, number int) (entry *line, isNew bool, err error) {
	p, at, err := l.open(source, number)
	switch {
	case err != nil:
		return nil, false, err
	case at > len(p.lines):
		return nil, false, fmt.Errorf("record %d of source %d came before the one ahead of it", number, source)
	case at == len(p.lines):
		p.lines, isNew = append(p.lines, line{}), true
	}
	return &p.lines[at], isNew, nil
}

// cut removes a source's entries from a record on, and gives them.
func (l *ledger) cut(source uint64, from int) ([]line, error) {
	var removed []line
	for {
		p, at, err := l.open(source, from+len(removed))
		if err != nil || at >= len(p.lines) {
			return removed, err
		}
		full := len(p.lines) == pageLines
		if removed, p.lines = append(removed, p.lines[at:]...), p.lines[:at]; !full {
			return removed, nil
		}
	}
}

func (l *ledger) flush() error {
	for _, key := range slices.SortedFunc(maps.Keys(l.pages), func(a, b pageKey) int {
		return cmp.Or(cmp.Compare(a.source, b.source), cmp.Compare(a.page, b.page))
	}) {
		var err error
		if lines := l.pages[key].lines; len(lines) == 0 {
			err = l.table.Delete(numberKey(key.source, key.page))
		} else {
			err = l.table.put(numberKey(key.source, key.page), encodePage(lines))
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
	page := d.list(func(entry *line) {
		*entry = line{d.fixed(), previous.record + uint64(d.int()), previous.arrived + d.int()}
		previous = *entry
	})
	if len(page) > pageLines {
		return nil, damagedf("a page of the ledger has %d lines", len(page))
	}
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
