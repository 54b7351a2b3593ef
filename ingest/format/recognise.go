package format

import (
	"bytes"
	"errors"
)

const (
	// sampleLines is how many lines recognition weighs.
	sampleLines = 200
	// aFewLines may each be rejected. A file with more, and no good one, is refused whole.
	aFewLines = 10
)

// A verdict is the format of a file, and whether more lines could change it.
type verdict struct {
	format  string
	settled bool
}

// A sample is the start of a file, from its first byte that is not blank.
type sample struct {
	head  []byte
	lines [][]byte // trimmed, and none of them blank
	full  bool     // it would be the same if the file grew
}

func newSample(head []byte, whole bool) *sample {
	s := &sample{head: head, full: !whole}
	for rest := head; len(rest) > 0; {
		if len(s.lines) == sampleLines {
			s.head, s.full = head[:len(head)-len(rest)], true
			break
		}
		line := rest
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			line = rest[:end]
		}
		rest = rest[min(len(line)+1, len(rest)):]
		if line = trim(line); len(line) > 0 {
			s.lines = append(s.lines, line)
		}
	}
	return s
}

// count gives the number of lines that pass the test.
func (s *sample) count(test func(line []byte) bool) (n int) {
	for _, line := range s.lines {
		if test(line) {
			n++
		}
	}
	return n
}

// most reports whether four lines in five pass the test, and no fewer than least.
func (s *sample) most(least int, test func(line []byte) bool) bool {
	if len(s.lines) < least {
		return false
	}
	n := s.count(test)
	return n >= least && 5*n >= 4*len(s.lines)
}

// recognise names the format of the file that begins with head, or gives a
// NotSpeechError. No single line decides between JSON and plain text.
func recognise(head []byte, whole bool) (verdict, error) {
	s := newSample(head, whole)
	if len(s.lines) == 0 {
		return verdict{format: Text}, nil
	}
	if err := refuse(s, archiveOrMedia, jsonDocument, foreignJSON); err != nil {
		return verdict{}, err
	}
	format, records, broken := Native, 0, 0
	for _, line := range s.lines {
		if !resemblesJSON(line) {
			continue
		}
		_, shape, err := parseShape(line)
		if err != nil && !errors.Is(err, errParserFailed) {
			broken++
			continue
		}
		if format, records = shape, records+1; records == 2 {
			return verdict{format: format, settled: true}, nil
		}
	}
	// One good record outweighs two other lines.
	if plain := len(s.lines) - records - broken; plain > 2*records+broken || broken == 0 && records == 0 {
		return verdict{format: Text, settled: s.full}, refuse(s, binary, markup, subtitles, conll, table, otherText)
	}
	if records == 0 {
		if err := refuse(s, binary, speechlessJSON); err != nil {
			return verdict{}, err
		}
	}
	return verdict{format: format, settled: s.full}, nil
}

// refuse gives the first reason that any of the checks has for not reading the file.
func refuse(s *sample, checks ...func(*sample) (reason string)) error {
	for _, check := range checks {
		if reason := check(s); reason != "" {
			return NotSpeechError{Reason: reason}
		}
	}
	return nil
}
