package format

import (
	"bytes"
	"slices"
)

const nameTheColumn = ": name the column with the caller's words by its heading or its number, as in --column text=2"

// headerless refuses a table whose columns are unknown. Speech has commas too, so
// it takes rows that are alike and that no person would have punctuated so.
func headerless(s *sample) string {
	for _, separator := range []byte(separators) {
		if bytes.IndexByte(s.head, separator) >= 0 && hasRegularRows(s, separator) {
			return "looks like a table with no header that slotd knows" + nameTheColumn
		}
	}
	return ""
}

// hasRegularRows reports whether most lines have the same number of cells.
func hasRegularRows(s *sample, separator byte) bool {
	width := len(cells(s.lines[len(s.lines)/2], separator))
	least := 3
	if width > 2 || separator == '\t' {
		least = 2
	}
	return width > 1 && s.most(least, func(line []byte) bool {
		row := cells(line, separator)
		return len(row) == width && isMachineMade(row, separator)
	})
}

// isMachineMade reports whether a row is set out as prose is not: with tabs or
// bars, or with no space after a separator that is not inside a number.
func isMachineMade(row [][]byte, separator byte) bool {
	if separator == '\t' || separator == '|' {
		return true
	}
	for i, cell := range row[1:] {
		inNumber := len(row[i]) > 0 && isDigit(row[i][len(row[i])-1]) && len(cell) > 0 && isDigit(cell[0])
		if len(cell) > 0 && cell[0] != ' ' && !inNumber {
			return true
		}
	}
	return false
}

// cells splits a line at each separator that is not in quotes.
func cells(line []byte, separator byte) (row [][]byte) {
	start, quoted := 0, false
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		} else if c == separator && !quoted {
			row, start = append(row, line[start:i]), i+1
		}
	}
	return append(row, line[start:])
}

// conll refuses a parser's output with a token a line.
func conll(s *sample) string {
	isToken := func(line []byte) bool {
		if line[0] == '#' {
			return true
		}
		if !isDigit(line[0]) {
			return false
		}
		row := bytes.Fields(line)
		return len(row) >= 6 && slices.ContainsFunc(row, func(cell []byte) bool { return string(cell) == "_" })
	}
	if s.most(2, isToken) && bytes.IndexByte(s.head, '_') >= 0 {
		return `looks like CoNLL, with a token a line, but not like open-sesame's 15 columns: convert it to JSON Lines with "text" and "frames"`
	}
	return ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
