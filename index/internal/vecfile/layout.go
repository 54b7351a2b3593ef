package vecfile

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"slotd/index/internal/mapped"
)

var (
	newline     = []byte{'\n'}
	errLongWord = fmt.Errorf("the word is longer than %d bytes", MaxWordBytes)
)

// binaryLayout is a word, a space and dim floats. Some writers add a newline.
type binaryLayout struct{ dim int }

func (binaryLayout) unit() string { return "word" }

func (l binaryLayout) whole(data []byte) (length, records int) {
	for {
		space := bytes.IndexByte(data[length:], ' ')
		end := length + space + 1 + 4*l.dim
		if space < 0 || end > len(data) {
			return length, records
		}
		length, records = end, records+1
	}
}

func (l binaryLayout) next(data []byte, vector []float32) (word, rest []byte, err error) {
	word, rest, _ = bytes.Cut(bytes.TrimLeft(data, "\r\n"), []byte{' '})
	switch {
	case len(word) == 0 && len(rest) == 0:
		return nil, nil, nil
	case len(word) > MaxWordBytes:
		return nil, nil, errLongWord
	case len(rest) < 4*l.dim:
		return nil, nil, errors.New("the file is cut short inside this word's vector")
	}
	return word, rest[copy(mapped.Bytes(vector), rest):], nil
}

// textLayout is a line of a word and its numbers. It is read from the end,
// because a few published words have spaces in them.
type textLayout struct {
	first string // with no header, the word of the line that gave the number of dimensions
}

func (textLayout) unit() string { return "line" }

func (textLayout) whole(data []byte) (length, records int) {
	return bytes.LastIndexByte(data, '\n') + 1, bytes.Count(data, newline)
}

func (l textLayout) next(data []byte, vector []float32) (word, rest []byte, err error) {
	line, rest, _ := bytes.Cut(data, newline)
	switch word = trimEnd(bytes.TrimLeft(line, " \t")); {
	case bytes.IndexByte(word, '\r') >= 0:
		return nil, nil, errors.New("a carriage return stands inside the line; lines must end with LF or CRLF")
	case len(line) > MaxLineBytes:
		return nil, nil, fmt.Errorf("the line is longer than %d bytes", MaxLineBytes)
	case len(word) == 0:
		return nil, rest, nil
	}
	wrongCount := func() error {
		err := fmt.Errorf("%d numbers where %d are expected", countNumbers(line), len(vector))
		if l.first != "" { // a bad number there passes for part of the word
			err = fmt.Errorf("%w, as in the first line, whose word is %.40q", err, l.first)
		}
		return err
	}
	for i := len(vector) - 1; i >= 0; i-- {
		var field []byte
		if word, field = cutLast(word); len(word) == 0 {
			return nil, nil, wrongCount()
		}
		value, err := strconv.ParseFloat(string(field), 32)
		if err != nil {
			return nil, nil, fmt.Errorf("%.40q is not a number", field)
		}
		vector[i] = float32(value)
	}
	if countNumbers(word) > 0 {
		return nil, nil, wrongCount()
	}
	if len(word) > MaxWordBytes {
		return nil, nil, errLongWord
	}
	return word, rest, nil
}

// countNumbers counts the numbers that end a line, leaving one field for the word.
func countNumbers(line []byte) int {
	line = trimEnd(line)
	for count := 0; ; count++ {
		var field []byte
		if line, field = cutLast(line); len(line) == 0 {
			return count
		}
		if _, err := strconv.ParseFloat(string(field), 32); err != nil {
			return count
		}
	}
}

// cutLast splits off the last field. Only ASCII separates fields: GloVe has
// words with no-break spaces in them.
func cutLast(line []byte) (before, field []byte) {
	at := len(line)
	for at > 0 && !isSeparator(line[at-1]) {
		at--
	}
	return trimEnd(line[:at]), line[at:]
}

func trimEnd(line []byte) []byte {
	for len(line) > 0 && isSeparator(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	return line
}

func isSeparator(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }
