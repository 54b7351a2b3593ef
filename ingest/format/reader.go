// Package format reads the files that dialogue systems write.
//
// A Reader recognises a file's format by its content and yields a Record for
// each utterance, normalised and masked, or for each one that it rejects. A
// Position lets a later Reader go on from there when the file has grown.
//
// A decoder cuts a file into entries: lines, rows, JSON values. It tells a
// dialogue.Log what each holds, which may be no turn of a caller's or many. To add
// a kind of JSON, see package systems. For any other format, write a decoder in a
// file of its own, name it in newDecoder and teach recognise to tell it from the others.
package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"slotd/ingest/format/dialogue"
)

// A decoder reads one format.
type decoder interface {
	// decode takes the next entry from in and tells log what it holds, or returns
	// io.EOF. It leaves the numbering, masking and limits to the Reader.
	decode(in *input, log *dialogue.Log) (entry, error)
}

// An entry is a piece of a file that is read as a whole.
type entry struct {
	line   int
	source []byte // its text, if that is at hand; valid until the next entry is read
	plain  bool   // source alone decides its one turn
	open   bool   // more bytes could change it
	format string // if the entry shows one of its own

	end *Position // where it ends, if the decoder has read further
}

func newDecoder(v verdict, o *Options, from Position) decoder {
	switch v.format {
	case Text:
		return lineDecoder((&objects{options: o}).readText)
	case Kaldi:
		return lineDecoder(readKaldi)
	case CSV, TSV:
		return newTableDecoder(v.table, o)
	case Sesame:
		return &sesameDecoder{}
	case SemaforXML, InCar, someXML:
		return xmlDecoder{}
	}
	j := objects{options: o, loose: v.values, foreign: v.format != Native, checked: v.checked}
	if v.values {
		return &valueDecoder{objects: j, known: v.settled || from.Records > 0}
	}
	return lineDecoder(j.readLine)
}

// A Reader reads the records of one file, up to the end that it first meets.
type Reader struct {
	options Options
	verdict verdict
	in      *input // nil once err is set
	decoder decoder
	log     dialogue.Log
	err     error

	entry      entry
	given      int      // of the entry's turns
	begin, end Position // of the entry
	at         Position
	records    int
}

// NewReader reads r with no Options.
func NewReader(r io.Reader, from Position) (*Reader, error) { return Options{}.NewReader(r, from) }

// NewReader reads r from the given position. For any but the zero Position, r
// must be an io.ReadSeeker at the start of the file. An empty or blank file has
// no records. A file that slotd does not read gives a NotSpeechError, even on
// resuming if the position is not Settled.
func (o Options) NewReader(r io.Reader, from Position) (*Reader, error) {
	reader := &Reader{options: o, in: newInput(r), at: from, records: from.Records}
	reader.log = dialogue.Log{Cast: o.Callers, Order: o.DateOrder, Labelled: o.Labelled, Overhear: o.Overhear}
	if err := reader.start(from); err != nil {
		reader.in.release()
		return nil, err
	}
	return reader, nil
}

func (r *Reader) start(from Position) error {
	r.verdict = verdict{format: from.Format, settled: from.Settled, values: from.Values}
	if !from.Settled || from.Format == CSV || from.Format == TSV { // a Position has no room for a header
		head, whole, err := r.in.head(from == Position{})
		if err != nil {
			return err
		}
		if r.verdict, err = recognise(head, whole, r.in.at.Line, &r.options); err != nil {
			return err
		}
	}
	r.decoder = newDecoder(r.verdict, &r.options, from)
	if from == (Position{}) {
		r.end = r.in.at
		return nil
	}
	if err := r.resume(from); err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("resume reading: %w", err)
	}
	return nil
}

// resume decodes again, in silence, what the records after from depend on.
func (r *Reader) resume(from Position) error {
	r.end = from
	if recall := from.Recall; recall != (dialogue.Place{}) {
		r.end.Offset, r.end.Line, r.end.InArray, r.end.AfterCR = recall.Offset, recall.Line-1, recall.InArray, recall.AfterCR
	}
	err := r.in.seek(r.end)
	for err == nil && r.end.Offset < from.Offset {
		err = r.nextEntry()
	}
	r.given = len(r.log.Turns)
	if err == nil && from.Skip > 0 {
		err = r.nextEntry()
		r.given = min(from.Skip, len(r.log.Turns))
	}
	return err
}

// Next gives the next record, or io.EOF at the end. Any other error is final: a
// NotSpeechError if the content is at fault, and otherwise one of I/O.
func (r *Reader) Next() (Record, error) {
	for r.err == nil && r.given == len(r.log.Turns) {
		if r.err = r.nextEntry(); r.err != nil {
			r.in.release()
			r.in = nil
		}
	}
	if r.err != nil {
		return Record{}, r.err
	}
	turn := &r.log.Turns[r.given]
	r.given++
	r.records++
	if r.options.Labelled && turn.Labels == nil {
		turn.Labels = &dialogue.Labels{None: true}
	}
	record := Record{Number: r.records, Line: cmp.Or(turn.Line, r.entry.line), Open: r.entry.open, Note: r.log.Note}
	if err := finish(&record, turn, &r.entry); err != nil {
		record.Reason, record.Unfinished = err.Error(), record.Open && errors.Is(err, errCutShort)
		if len(r.log.Turns) > 1 && turn.Line == 0 {
			record.Reason = fmt.Sprintf("turn %d of the %d that begin here: %s", r.given, len(r.log.Turns), record.Reason)
		}
	}
	if !record.Open {
		if r.at = r.end; r.given < len(r.log.Turns) {
			r.at = r.begin
			r.at.Skip = r.given
		}
		r.at.Format, r.at.Settled, r.at.Values, r.at.Records = r.verdict.format, r.verdict.settled, r.verdict.values, r.records
	}
	return record, nil
}

// nextEntry leaves the turns of the next entry in the log.
func (r *Reader) nextEntry() (err error) {
	r.begin, r.given = r.end, 0
	r.begin.Skip = 0
	r.log.Begin(r.begin.place())
	r.begin.Recall = r.log.Recall()
	r.entry, err = r.decoder.decode(r.in, &r.log)
	if r.in.cutShort && (errors.Is(err, io.EOF) || r.entry.open) {
		// Nothing else shows that a compressed file has lost its end.
		r.in.cutShort, r.entry, r.log.Turns, err = false, entry{line: cmp.Or(r.entry.line, r.in.at.Line+1), open: true}, r.log.Turns[:0], nil
		r.log.Reject(fmt.Errorf("the gzip file is %w", errCutShort))
	}
	if r.verdict.vague && r.entry.format != "" {
		r.verdict.format, r.verdict.vague, r.verdict.settled = r.entry.format, false, true
	}
	switch {
	case err != nil:
		return err
	case r.log.Refusal != "":
		return NotSpeechError{Reason: r.log.Refusal}
	case len(r.log.Turns) > dialogue.MaxTurns:
		r.log.Turns = nil
		r.log.Reject(dialogue.ErrTooManyTurns)
	case len(r.log.Turns) > 1:
		// Only a complete document holds several turns, with or without a newline after it.
		r.entry.open, r.entry.source = false, nil
	}
	if r.end = r.in.at; r.entry.end != nil {
		r.end = *r.entry.end
	}
	r.end.Skip, r.end.Recall = 0, r.log.Recall()
	return nil
}

// Position is just after the last record returned that was not Open, so an Open
// record is read again, with the same Number.
func (r *Reader) Position() Position { return r.at }

// Describe says what has been found out about the file so far.
func (r *Reader) Describe() Description {
	d := Description{Format: r.verdict.format, Gzip: r.end.Gzip, UTF16: r.end.UTF16, Note: r.log.Note}
	if r.verdict.table != nil {
		d.Columns = r.verdict.table.describe()
	}
	return d
}
