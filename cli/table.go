package cli

import (
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"slotd/internal/inert"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"
)

const columnGap = "  "

// A table prints rows in columns that fit the terminal. In a pipe nothing is cut.
type table struct {
	right  []bool
	headed bool
	rows   [][]string
}

// newTable takes the headings; one that begins with ">" is aligned right. If all
// are empty, none is printed. A column with nothing under its heading is left out.
func newTable(headings ...string) *table {
	t := &table{}
	var row []string
	for _, heading := range headings {
		heading, right := strings.CutPrefix(heading, ">")
		t.right, row = append(t.right, right), append(row, heading)
	}
	if t.headed = strings.Join(row, "") != ""; t.headed {
		t.add(row...)
	}
	return t
}

// add takes a cell for each heading, or for the first few.
func (t *table) add(cells ...string) {
	row := make([]string, len(t.right))
	for i, cell := range cells {
		row[i] = inert.Line(cell)
	}
	t.rows = append(t.rows, row)
}

func (t *table) print(w io.Writer) error {
	_, err := io.WriteString(w, t.render(terminalWidth(w)))
	return err
}

func (t *table) render(width int) string {
	t = t.withoutEmptyColumns()
	widths := t.fit(width)
	var out strings.Builder
	for _, row := range t.rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cell = runewidth.Truncate(cell, widths[i], "…"); t.right[i] {
				cells[i] = runewidth.FillLeft(cell, widths[i])
			} else {
				cells[i] = runewidth.FillRight(cell, widths[i])
			}
		}
		out.WriteString(runewidth.Truncate(strings.TrimRight(strings.Join(cells, columnGap), " "), width, "…") + "\n")
	}
	return out.String()
}

func (t *table) withoutEmptyColumns() *table {
	if len(t.rows) < 2 || !t.headed {
		return t
	}
	kept := &table{rows: make([][]string, len(t.rows))}
	for i, right := range t.right {
		if slices.ContainsFunc(t.rows[1:], func(row []string) bool { return row[i] != "" }) {
			kept.right = append(kept.right, right)
			for j, row := range t.rows {
				kept.rows[j] = append(kept.rows[j], row[i])
			}
		}
	}
	return kept
}

// fit gives the columns' widths. It narrows the widest text first, and never a number.
func (t *table) fit(width int) []int {
	widths := make([]int, len(t.right))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], min(width, runewidth.StringWidth(cell)))
		}
	}
	excess := len(columnGap)*(len(widths)-1) - width
	text := slices.Clone(widths)
	for i, w := range widths {
		if excess += w; t.right[i] {
			text[i] = 0
		}
	}
	for ; excess > 0 && slices.Max(text) > 1; excess-- {
		widest := slices.Index(text, slices.Max(text))
		text[widest]--
		widths[widest]--
	}
	return widths
}

// noLimit is the width of anything but a terminal.
const noLimit = math.MaxInt32

func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return noLimit
}
