package table

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"slotd/ontology/bot/internal/codec"
)

// A sheet is a file's rows that are not empty.
type sheet struct {
	*codec.File
	comma string
	rows  []row
}

type row struct {
	cells  []string
	starts []int // each cell's offset
	end    int   // before the line ending
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		n += min(len(cell), 1)
	}
	return n
}

// readSheet reads up to limit rows, or all if it is negative.
func readSheet(f *codec.File, comma rune, limit int, lazy bool) (sheet, error) {
	s := sheet{File: f, comma: string(comma)}
	reader := csv.NewReader(strings.NewReader(f.Text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = comma, -1, lazy, comma != '\t'
	line, lineStart := 1, 0
	for len(s.rows) != limit {
		cells, err := reader.Read()
		var fault *csv.ParseError
		switch {
		case errors.Is(err, io.EOF):
			return s, nil
		case errors.Is(err, csv.ErrBareQuote): // typed by hand, as in 12" pizza
			return readSheet(f, comma, limit, true)
		case errors.As(err, &fault):
			for ; line < fault.StartLine; line++ {
				lineStart += strings.IndexByte(f.Text[lineStart:], '\n') + 1
			}
			return s, f.Errorf(lineStart, "a quoted cell is not closed, or has text after its quote")
		}
		r := row{cells: cells, end: len(strings.TrimRight(f.Text[:reader.InputOffset()], "\r\n"))}
		for i, cell := range cells {
			cellLine, column := reader.FieldPos(i)
			for ; line < cellLine; line++ {
				lineStart += strings.IndexByte(f.Text[lineStart:], '\n') + 1
			}
			r.starts, cells[i] = append(r.starts, min(lineStart+column-1, r.end)), unguard(strings.TrimSpace(cell))
		}
		if r.filled() > 0 {
			s.rows = append(s.rows, r)
		}
	}
	return s, nil
}

// isFormula reports whether a spreadsheet would compute a cell, once any guards were taken off it.
func isFormula(text string) bool { return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@") == 0 }

func unguard(cell string) string {
	if isFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// quote writes a cell that stays one cell of text, whichever separator a spreadsheet assumes.
func quote(cell string) string {
	if isFormula(cell) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, separators+`"`) {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

// insertRow adds a row after another.
func (s sheet) insertRow(after row, cells []string) {
	written := make([]string, len(cells))
	for i, cell := range cells {
		written[i] = quote(cell)
	}
	s.Insert(after.end, "\n"+strings.Join(written, s.comma))
}

// fill puts each cell that is not empty into a row, in which that cell is empty or missing.
func (s sheet) fill(r row, cells []string) {
	width := len(r.cells)
	for column, cell := range cells {
		switch {
		case cell == "":
		case column+1 < len(r.cells):
			s.Replace(r.starts[column], r.starts[column]+strings.Index(s.Text[r.starts[column]:], s.comma), quote(cell))
		case column < len(r.cells):
			s.Replace(r.starts[column], r.end, quote(cell))
		default:
			s.Insert(r.end, strings.Repeat(s.comma, column+1-width)+quote(cell))
			width = column + 1
		}
	}
}
