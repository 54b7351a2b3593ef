package ingest

import (
	"cmp"
	"context"
	"errors"

	"slotd/ingest/format"
)

// A reading passes the records of a source's file to the writer.
type reading struct {
	*tracker
	source  *Source
	content *content
	name    string
	stored  int // so many of the first records are known to be in the store already

	note    string  // the reader's
	from    int     // how many records lie before the reading
	records int     // the number of the last record met
	past    lineage // of each record from there on, if the source has had such already
	// unbroken is the record before which no batch may end. Half a correction has
	// overwritten what was known of lines that the other half has yet to bring.
	unbroken int
}

// read stores a source's records, from its read position to the end of c.
func (t *tracker) read(ctx context.Context, s *Source, c *content, stored int) error {
	if err := t.writer.settle(s.ID); err != nil {
		return err
	}
	defer func() {
		t.sources.save(s)
		t.board.show(s)
	}()
	if s.Flags != t.flags && s.Records > 0 {
		if err := c.checkReadable(); err != nil {
			return err
		}
		s.rewind()
		stored = 0
	}
	s.Flags = t.flags
	nothingNew := !s.Partial && s.Read != (format.Position{}) && s.Stamp.Size == c.stamp.Size
	if err := c.sealInto(s); err != nil {
		s.Partial = true
		return err
	}
	if nothingNew || s.CopyOf != "" {
		s.Partial = false
		return nil
	}
	interrupted := s.Partial
	if s.Partial, s.Found, s.Unfinished = true, cmp.Or(s.Found, c.found), 0; c.changesFormat(s) {
		s.rewind()
	}
	r := &reading{tracker: t, source: s, content: c, name: t.files.name(s.Path), stored: stored, from: s.Read.Records, records: s.Read.Records}
	err := r.tracePast(interrupted && r.from > 0)
	if err == nil {
		err = r.run(ctx)
	}
	if errors.As(err, new(format.NotSpeechError)) && !s.Read.Settled && r.records == r.from {
		// Its first lines only looked like speech.
		s.rewind()
		r.records, s.Open = 0, 0
	} else if err != nil {
		return err
	}
	if r.records < s.Records {
		t.writer.cut(Cut{s.ID, r.records})
	}
	if r.note != "" {
		t.board.setNote(s.Path, r.note)
	}
	s.Records, s.Partial, s.Found = r.records, err != nil, 0
	return err
}

func (r *reading) run(ctx context.Context) error {
	s := r.source
	s.Open = 0
	return r.content.each(s.Read, func(record *format.Record, after format.Position) error {
		if record.Unfinished {
			s.Unfinished = record.Line
			return nil
		}
		if r.records, r.note = record.Number, record.Note; record.Number > r.stored {
			r.add(record)
		}
		r.board.consumed(after.Offset - s.Read.Offset)
		if s.advance(record, after); record.Number%clockRecords != 0 || record.Number < r.unbroken || !r.writer.due() {
			return nil
		}
		r.sources.save(s)
		if err := cmp.Or(r.writer.send(), ctx.Err()); err != nil {
			return err
		}
		return r.interlude(ctx, s)
	})
}

// mostUnbroken bounds the batch of a correction.
const mostUnbroken = 50_000

// clockRecords is how many records are read between two looks at the clock.
const clockRecords = 8

func (r *reading) add(record *format.Record) {
	s := r.source
	e := Entry{Record: *record, Source: s.ID, Path: r.name, Found: s.Found, Arrived: r.content.found}
	if at := record.Number - r.from - 1; at < len(r.past) {
		e.Again, e.Arrived = r.past[at].known, cmp.Or(r.past[at].arrived, e.Arrived)
	}
	s.Spread = r.streams.Touch(e.Utterance.Call) || s.Spread
	e.Ignored = r.gate.pass(&e.Utterance)
	r.writer.add(&e)
}

// tracePast finds where each record stood before, if the source is being corrected or its last records were open.
func (r *reading) tracePast(interrupted bool) error {
	s := r.source
	if s.Records <= max(r.stored, r.from) {
		return nil
	}
	history, err := r.writer.history(s.ID, r.from)
	if err != nil {
		return err
	}
	sums, _, err := r.content.sumsFrom(s.Read)
	r.past = trace(history, sums, interrupted)
	if inherited := r.past.inherited(); inherited <= mostUnbroken {
		r.unbroken = r.from + inherited
	}
	return err
}

// takeBack undoes all that was read of a source, which the caller must then save.
func (t *tracker) takeBack(s *Source) error {
	if err := t.writer.settle(s.ID); err != nil {
		return err
	}
	t.writer.cut(Cut{s.ID, 0})
	s.rewind()
	s.Records, s.Open, s.Unfinished = 0, 0, 0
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
		s.Open = chain(s.digest(), record.Sum)
	} else {
		s.Closed = chain(s.Closed, record.Sum)
	}
	s.Read, s.Records = to, max(s.Records, record.Number)
}
