package ingest

import (
	"errors"
	"io"

	"slotd/ingest/format"
)

// openingRecords is how many of a file's first records are kept, so that a file of one call is parsed only once.
const openingRecords = 128

// An opening is a file's first records, and the reader that goes on after them.
type opening struct {
	steps  []step
	reader *format.Reader
	err    error // that ended the reader; io.EOF at the file's end
}

type step struct {
	record format.Record
	after  format.Position
}

func (c *content) reader(from format.Position) (*format.Reader, error) {
	return c.input.NewReader(io.NewSectionReader(c, 0, c.stamp.Size), from)
}

func (c *content) open() *opening {
	if c.opening != nil {
		return c.opening
	}
	o := &opening{steps: make([]step, 0, 8)}
	o.reader, o.err = c.reader(format.Position{})
	for o.err == nil && len(o.steps) < openingRecords {
		var record format.Record
		if record, o.err = o.reader.Next(); o.err == nil {
			o.steps = append(o.steps, step{record, o.reader.Position()})
		}
	}
	c.opening = o
	return o
}

// first gives the file's first record, or io.EOF.
func (c *content) first() (format.Record, error) {
	o := c.open()
	if len(o.steps) == 0 {
		return format.Record{}, o.err
	}
	return o.steps[0].record, nil
}

// A recordVisitor is given a record, which it must not change, and the position after it.
type recordVisitor func(record *format.Record, after format.Position) error

// each visits the file's records from a position on.
func (c *content) each(from format.Position, visit recordVisitor) error {
	if from != (format.Position{}) {
		reader, err := c.reader(from)
		if err != nil {
			return err
		}
		return eachRecord(reader, visit)
	}
	o := c.open()
	for i := range o.steps {
		if err := visit(&o.steps[i].record, o.steps[i].after); err != nil {
			return err
		}
	}
	switch {
	case o.err == nil:
		c.opening = nil
		return eachRecord(o.reader, visit)
	case errors.Is(o.err, io.EOF):
		return nil
	}
	return o.err
}

func eachRecord(reader *format.Reader, visit recordVisitor) error {
	var record format.Record
	var err error
	for err == nil {
		if record, err = reader.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = visit(&record, reader.Position())
		}
	}
	return err
}

// changesFormat reports whether the lines that a source has gained show that its first ones were misread.
func (c *content) changesFormat(s *Source) bool {
	if s.Read.Settled || s.Read.Format == "" {
		return false
	}
	steps := c.open().steps
	return len(steps) > 0 && steps[0].after.Format != s.Read.Format
}

// survey reads the fingerprints of all the file's records, once.
func (c *content) survey() (err error) {
	if c.sums == nil {
		c.sums, c.closed, err = c.sumsFrom(format.Position{})
	}
	return err
}

// sumsFrom gives the fingerprints of the records from a position on, and how many of those are not open.
func (c *content) sumsFrom(from format.Position) (sums []uint64, closed int, err error) {
	if c.sums != nil {
		return c.sums[min(from.Records, len(c.sums)):], max(0, c.closed-from.Records), nil
	}
	err = c.each(from, func(record *format.Record, _ format.Position) error {
		if !record.Unfinished {
			sums = append(sums, record.Sum)
		}
		if !record.Open {
			closed = len(sums)
		}
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	return sums, closed, nil
}
