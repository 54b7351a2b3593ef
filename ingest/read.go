package ingest

import (
	"context"

	"slotd/ingest/format"
)

// read passes a source's records to the writer, from its read position to the
// end of c. The first stored of them are known to be in the store already.
func (t *tracker) read(ctx context.Context, s *Source, c *content, stored int) error {
	if err := t.writer.settle(s.ID); err != nil {
		return err
	}
	nothingNew := !s.Partial && s.Read != (format.Position{}) && s.Stamp.Size == c.stamp.Size
	if err := c.sealInto(s); err != nil {
		s.Partial = true
		return err
	}
	defer func() {
		t.writer.save(s)
		t.board.show(s)
	}()
	if nothingNew || s.CopyOf != "" {
		return nil
	}
	if s.Partial, s.Unfinished = true, 0; c.changesFormat(s) {
		s.rewind()
	}
	earlier, err := t.earlierRecords(s, stored)
	if err != nil {
		return err
	}
	reader, err := c.reader(s.Read)
	if err != nil {
		return err
	}
	records, lastOpen := s.Read.Records, s.Open
	s.Open = 0
	err = eachRecord(reader, func(record *format.Record) error {
		if record.Unfinished {
			s.Unfinished = record.Line
			return nil
		}
		if records = record.Number; records > stored {
			_, again := earlier[record.Sum]
			again = again || record.Sum == lastOpen && records == s.Records
			t.writer.add(Entry{Record: *record, Source: s.ID, Path: s.Path, Again: again})
		}
		before := s.Read.Offset
		s.advance(record, reader.Position())
		t.board.consumed(s.Read.Offset - before)
		if t.writer.due() {
			t.writer.save(s)
			return t.writer.send()
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	if records < s.Records {
		t.writer.cut(Cut{s.ID, records})
	}
	s.Records, s.Partial = records, false
	return nil
}

// rewind has a source read again from its start, each record in place of the one before.
func (s *Source) rewind() { s.Read, s.Closed = format.Position{}, 0 }

// advance moves a source past a record.
func (s *Source) advance(record *format.Record, to format.Position) {
	if record.Number == 1 {
		s.First = record.Sum
	}
	if record.Open {
		s.Open = record.Sum
	} else {
		s.Closed = chain(s.Closed, record.Sum)
	}
	s.Read, s.Records = to, max(s.Records, record.Number)
}

// earlierRecords gives the fingerprints that a source has had, if it is being corrected.
func (t *tracker) earlierRecords(s *Source, stored int) (map[uint64]struct{}, error) {
	if s.Records <= max(stored, s.Read.Records)+1 {
		return nil, nil
	}
	sums, err := t.writer.sums(s.ID)
	earlier := make(map[uint64]struct{}, len(sums))
	for _, sum := range sums {
		earlier[sum] = struct{}{}
	}
	return earlier, err
}
