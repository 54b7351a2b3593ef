package format

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"slotd/english"
)

// table refuses CSV and its relatives. Speech has commas too, so it takes a
// header, or rows that are alike and that no person would have punctuated so.
func table(s *sample) string {
	const advice = `: convert it to JSON Lines with the words under "text", or save that column alone as plain text, without its heading`
	switch columnName(s.lines[0]) {
	case "utterance", "utterances", "transcript", "transcription":
		return "looks like a table of one column" + advice
	}
	for _, separator := range []byte("\t,;|") {
		if bytes.IndexByte(s.head, separator) >= 0 && (hasHeader(s, separator) || hasRegularRows(s, separator)) {
			if separator == '\t' {
				return "looks like a tab-separated table" + advice
			}
			return "looks like a CSV table" + advice
		}
	}
	return ""
}

// hasHeader looks for the usual names of columns, perhaps below a title.
func hasHeader(s *sample, separator byte) bool {
	const titleLines = 5
	for i, line := range s.lines[:min(len(s.lines), titleLines+1)] {
		names, known := cells(line, separator), 0
		for _, name := range names {
			if isColumnName(columnName(name)) {
				known++
			}
		}
		if len(names) < 2 || known == 0 {
			continue
		}
		rowFits := i+1 < len(s.lines) && len(cells(s.lines[i+1], separator)) == len(names)
		if isMachineMade(names, separator) && (known > 1 || rowFits) || known > 1 && rowFits && !slices.ContainsFunc(names, beginsClause) {
			return true
		}
	}
	return false
}

// beginsClause tells "call, text, or email" from a header.
func beginsClause(cell []byte) bool {
	word, _, _ := strings.Cut(strings.ToLower(string(bytes.TrimSpace(cell))), " ")
	return english.IsFunctionWord(word)
}

func columnName(cell []byte) string {
	if len(cell) > 32 {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`" _-`, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, string(cell))
}

func isColumnName(name string) bool {
	switch strings.TrimSuffix(name, "id") {
	case "text", "utterance", "transcript", "transcription", "sentence", "message", "prompt",
		"call", "session", "conversation", "turn", "speaker", "role", "channel", "intent", "timestamp", "time", "date":
		return true
	}
	return name == "id"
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
		return `looks like CoNLL, with a token a line: convert it to JSON Lines with "text" and "frames"`
	}
	return ""
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
