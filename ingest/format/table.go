package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
)

// A tableDecoder reads CSV and its relatives.
type tableDecoder struct {
	*table
	rows    *rows
	objects objects
}

func newTableDecoder(t *table, o *Options) *tableDecoder {
	return &tableDecoder{table: t, rows: newRows(t.separator), objects: objects{options: o, loose: true}}
}

func (d *tableDecoder) decode(in *input, log *dialogue.Log) (entry, error) {
	for in.at.Line < d.headerLine {
		if _, err := in.readLine(); err != nil {
			return entry{}, err
		}
	}
	e := entry{line: in.at.Line + 1}
	text, err := d.rows.read(in)
	if e.open = errors.Is(err, io.EOF) || errors.Is(err, errCutShort); err != nil && !e.open {
		return e, err
	}
	switch e.source = text; {
	case len(text) > maxLine:
		log.Reject(errLongLine)
	case errors.Is(err, errCutShort):
		log.Reject(err)
	case len(trim(text)) == 0:
		return e, err
	case e.open && endsInsideCharacter(text, in.at.UTF16):
		log.Reject(errHalfCharacter)
	case !utf8.Valid(text):
		log.Reject(errNotUTF8)
	default:
		d.take(d.rows.split(text, len(d.headings)), &e, log)
	}
	return e, nil
}

func (d *tableDecoder) take(cells []string, e *entry, log *dialogue.Log) {
	width := len(d.headings)
	switch {
	case isBlank(cells), isRule(cells), d.headerLine > 0 && d.isHeader(cells): // files that were joined repeat it
	case len(cells) > width && !isBlank(cells[width:]):
		log.Reject(fmt.Errorf("the row has more cells than the table's %d: put a cell that holds %q in double quotes", width, d.separator))
	case len(cells) < width && e.open && len(cells) <= slices.Max(d.at[:]):
		log.Reject(fmt.Errorf("the row is %w", errCutShort))
	case len(cells) <= d.at[textField]:
		log.Reject(fmt.Errorf("the row has only %d of the table's %d cells", len(cells), width))
	case d.embedded:
		r := d.pick(cells)
		v := visit{objects: &d.objects, cursor: cursors.Get().(*cursor), log: log, depth: 1}
		v.takeEmbedded(gjson.Result{Type: gjson.String, Str: r[textField]}, r[callField])
		cursors.Put(v.cursor)
	default:
		d.takeRow(d.pick(cells), log)
	}
}

func (d *tableDecoder) takeRow(r row, log *dialogue.Log) {
	turn := r.turn(d.order)
	if log.Labelled && turn.Fault == nil && max(d.at[slotsField], d.at[requestsField]) >= 0 {
		turn.Labels, turn.Fault = readLabelCells(r[slotsField], r[requestsField])
	}
	if d.at[speakerField] < 0 {
		log.Add(turn)
	} else {
		speak(log, turn, r[speakerField], d.callerKnown)
	}
}

func (t *table) isHeader(cells []string) bool {
	return len(cells) > 1 && slices.EqualFunc(cells, t.headings, func(cell, heading string) bool {
		return string(trim([]byte(cell))) == heading
	})
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return len(bytes.TrimSpace([]byte(cell))) > 0 })
}

// isRule knows the lines that Markdown and SQL clients draw in a table.
func isRule(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "-+: ") != "" }) &&
		slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "---") })
}

// describe gives the heading of each field that the table has.
func (t *table) describe() map[string]string {
	described := map[string]string{}
	for f, at := range t.at {
		if at >= 0 && field(f) < slotsField {
			described[fieldNames[f]] = strings.Clone(t.headings[at])
		}
	}
	return described
}
