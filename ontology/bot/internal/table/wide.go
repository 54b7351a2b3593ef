package table

import (
	"slices"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// wide is a table whose first row names the slots, with their values below.
type wide struct{ sheet }

func (w *wide) read(into *codec.Catalogue, name func(string) string) error {
	for i, r := range w.rows {
		for column, cell := range r.cells {
			switch slot := w.rows[0].cell(column); {
			case cell == "":
			case slot == "":
				return w.Errorf(r.starts[column], "%q is in a column with no heading; name it, or delete the first row if that only groups the columns", cell)
			case i == 0:
				into.AddList(name(slot))
			default:
				into.AddList(name(slot), bot.Value{Text: cell})
			}
		}
	}
	return nil
}

func (w *wide) column(slot string) int {
	return slices.IndexFunc(w.rows[0].cells, func(cell string) bool { return codec.Key(cell) == codec.Key(slot) })
}

func (w *wide) has(slot string) bool { return w.column(slot) >= 0 }

// add writes below each column's last value, and gives a new slot a new column.
func (w *wide) add(additions []codec.Addition, report *codec.Report) {
	width := len(w.rows[0].cells)
	var grid [][]string // the new cells, by row
	for _, a := range additions {
		a = report.DropSynonyms(a, "a table with a column for each slot has no place for synonyms")
		if a.IsAsked {
			report.Drop(codec.Mark, a.Name, "the table has no place for it", "requestable")
		}
		column, cells := w.column(a.Name), codec.Texts(a.Values)
		if column < 0 {
			column, cells = width, append([]string{a.Name}, cells...)
			width++
			if a.Type != "" {
				report.Drop(codec.Type, a.Name, "the table has no place for it", string(a.Type))
			}
		}
		first := len(w.rows)
		for first > 0 && w.rows[first-1].cell(column) == "" {
			first--
		}
		for i, cell := range cells {
			for len(grid) <= first+i {
				grid = append(grid, make([]string, len(w.rows[0].cells)+len(additions)))
			}
			grid[first+i][column] = cell
		}
	}
	for i, cells := range grid {
		if i < len(w.rows) {
			w.fill(w.rows[i], cells)
		} else {
			w.insertRow(w.rows[len(w.rows)-1], cells[:width])
		}
	}
}
