// Package format reads the files that dialogue systems write.
//
// A Reader recognises a file's format by its content and yields a Record for
// each utterance, normalised and masked, or for each line that it rejects. A
// Position lets a later Reader go on from there when the file has grown.
//
// To add a format, write a decoder in a file of its own, name it in newDecoder
// and teach recognise to tell it from the others.
package format

import (
	"errors"
	"fmt"
	"io"

	"slotd/speech"
)

// The formats, as Position.Format names them.
const (
	Native  = "native"
	Semafor = "semafor"
	Text    = "text"
)

// A Position is where reading resumes. The zero value is the start of a file.
type Position struct {
	Format  string // empty until there is a complete record
	Offset  int64  // bytes read; in a UTF-16 file, bytes of its UTF-8 form
	Line    int    // line endings read
	Records int    // records read, rejected ones included

	// Settled says that more lines cannot change the format. Until then each
	// NewReader recognises the file afresh, so that a misleading first line does
	// not decide how the rest is read.
	Settled bool `json:",omitempty"`
	UTF16   bool `json:",omitempty"`
	AfterCR bool `json:",omitempty"` // an LF at Offset belongs to the line before
}

// A Record is an utterance, or a line that should have been one.
type Record struct {
	Number    int // from 1; counts rejected records too, but not blank lines
	Line      int // from 1
	Utterance speech.Utterance
	Reason    string // not empty: rejected, and why; never quotes unmasked input

	// Open marks a last line that has no newline yet. Unfinished marks an open
	// line that is cut short, so that more bytes could make it valid; it has a Reason.
	Open, Unfinished bool

	// Sum tells whether a file saved again has the same record. It is a hash of
	// the line or, since a hash of private digits could be searched for them, of
	// what masking left.
	Sum uint64
}

// A NotSpeechError reports a file that slotd does not read.
type NotSpeechError struct {
	Reason string // what the file looks like, and what to do
}

func (e NotSpeechError) Error() string { return e.Reason }

// As lets errors.As find the error through a pointer as well as by value.
func (e NotSpeechError) As(target any) bool {
	pointer, ok := target.(**NotSpeechError)
	if ok {
		*pointer = &e
	}
	return ok
}

// A decoder reads one format.
type decoder interface {
	// decode takes the next record from in, or returns io.EOF. It leaves the
	// numbering, masking and limits to the Reader.
	decode(in *input) (draft, error)
}

func newDecoder(format string) (decoder, error) {
	switch format {
	case Native, Semafor:
		return lineDecoder(parseJSON), nil
	case Text:
		return lineDecoder(parseText), nil
	}
	return nil, fmt.Errorf("cannot resume reading the unknown format %q", format)
}

// A Reader reads the records of one file, up to the end that it first meets.
type Reader struct {
	in      *input // nil once err is set
	decoder decoder
	verdict verdict
	at      Position
	err     error
}

// NewReader reads r with no Options.
func NewReader(r io.Reader, from Position) (*Reader, error) { return Options{}.NewReader(r, from) }

// NewReader reads r from the given position. For any but the zero Position, r
// must be an io.ReadSeeker at the start of the file. An empty or blank file has
// no records. A file that slotd does not read gives a NotSpeechError, even on
// resuming if the position is not Settled.
func (o Options) NewReader(r io.Reader, from Position) (*Reader, error) {
	reader := &Reader{in: newInput(r), at: from}
	if err := reader.start(from); err != nil {
		reader.in.release()
		return nil, err
	}
	return reader, nil
}

func (r *Reader) start(from Position) (err error) {
	r.verdict = verdict{format: from.Format, settled: from.Settled}
	if !from.Settled {
		head, whole, err := r.in.head()
		if err != nil {
			return err
		}
		if r.verdict, err = recognise(head, whole); err != nil {
			return err
		}
	}
	if from != (Position{}) {
		if err := r.in.seek(from); err != nil {
			return fmt.Errorf("resume reading: %w", err)
		}
	}
	r.decoder, err = newDecoder(r.verdict.format)
	return err
}

// Next gives the next record, or io.EOF at the end. Any other error is one of
// I/O, and is final.
func (r *Reader) Next() (Record, error) {
	if r.err != nil {
		return Record{}, r.err
	}
	draft, err := r.decoder.decode(r.in)
	if err != nil {
		r.in.release()
		r.in, r.err = nil, err
		return Record{}, err
	}
	record := Record{Number: r.at.Records + 1, Line: draft.line, Open: draft.open}
	record.Utterance, record.Sum, err = draft.finish()
	if err != nil {
		record.Reason = err.Error()
		record.Unfinished = draft.open && errors.Is(err, errCutShort)
	}
	if !record.Open {
		r.at = r.in.at
		r.at.Format, r.at.Settled, r.at.Records = r.verdict.format, r.verdict.settled, record.Number
	}
	return record, nil
}

// Position is just after the last record returned that had its newline, so an
// Open record is read again, with the same Number.
func (r *Reader) Position() Position { return r.at }
