package format

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
)

// mostCells is how many columns a spreadsheet can have.
const mostCells = 16_384

// rows cuts a table into rows and cells. It finds a row's end itself, since
// encoding/csv would take all the rest of a file for a cell with a stray quote.
type rows struct {
	separator byte
	text      []byte
	source    bytes.Reader
	parser    *csv.Reader
}

func newRows(separator byte) *rows {
	r := &rows{separator: separator}
	r.parser = csv.NewReader(&r.source)
	r.parser.Comma, r.parser.FieldsPerRecord = rune(separator), -1
	r.parser.TrimLeadingSpace = separator != '\t'
	return r
}

// read consumes a row, which is several lines if a quoted cell holds line endings.
// It gives io.EOF with one that has no ending.
func (r *rows) read(in *input) ([]byte, error) {
	line, err := in.readLine()
	line = bytes.TrimPrefix(line, []byte(byteOrderMark))
	r.text = append(r.text[:0], line...)
	for quoted := r.endsInQuotes(line, false); quoted && len(r.text) <= maxLine; quoted = r.endsInQuotes(line, true) {
		ahead, end := in.buffer.Peek(headSize)
		closing := closingQuote(ahead)
		switch {
		case end != nil && !errors.Is(end, io.EOF):
			return nil, end
		case closing < 0 && end != nil:
			for err == nil {
				_, err = in.readLine()
			}
			return r.text, fmt.Errorf("a quoted cell is never closed, so the table is %w", errCutShort)
		case closing < 0 || closing+1 < len(ahead) && !strings.ContainsRune("\r\n", rune(ahead[closing+1])) && ahead[closing+1] != r.separator:
			return r.text, err // the quote was only a stray
		}
		if in.at.AfterCR && ahead[0] == '\n' {
			in.endLine(ahead)
		}
		line, err = in.readLine()
		r.text = append(append(r.text, '\n'), line...)
	}
	return r.text, err
}

// closingQuote finds the first quote that is not one of a pair, or gives -1.
func closingQuote(text []byte) int {
	for at := 0; ; at += 2 {
		next := bytes.IndexByte(text[at:], '"')
		if next < 0 {
			return -1
		}
		if at += next; at+1 == len(text) || text[at+1] != '"' {
			return at
		}
	}
}

// endsInQuotes reports whether a line leaves a cell open, given whether it begins in one.
func (r *rows) endsInQuotes(line []byte, quoted bool) bool {
	if !quoted && bytes.IndexByte(line, '"') < 0 {
		return false
	}
	for more := true; more; quoted = false {
		if !quoted {
			line, quoted = bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte(`"`))
		}
		if quoted {
			closing := closingQuote(line)
			if closing < 0 {
				return true
			}
			line = line[closing:]
		}
		_, line, more = bytes.Cut(line, []byte{r.separator})
	}
	return false
}

// split gives a row's cells. If quotes that were not meant as such spoil the
// expected width, it takes them as they stand.
func (r *rows) split(text []byte, width int) []string {
	text = bytes.TrimRight(text, "\x1a")
	plain := strings.SplitN(string(text), string(r.separator), mostCells)
	if bytes.IndexByte(text, '"') < 0 && width != 1 || len(plain) == mostCells {
		return plain
	}
	cells, err := r.parse(text, false)
	switch {
	case width == 1 && (err != nil || len(cells) > 1 && !isBlank(cells[1:])):
		return []string{string(text)} // one column needs no quotes round its commas
	case err == nil:
		return cells
	case len(plain) != width:
		if cells, err = r.parse(text, true); err == nil {
			return cells
		}
	}
	return plain
}

func (r *rows) parse(text []byte, lenient bool) ([]string, error) {
	r.source.Reset(text)
	r.parser.LazyQuotes = lenient
	cells, err := r.parser.Read()
	for rest := error(nil); !errors.Is(rest, io.EOF); { // nothing may be left for the next row
		_, rest = r.parser.Read()
	}
	return cells, err
}
