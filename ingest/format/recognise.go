package format

import (
	"bytes"
)

const (
	// sampleLines is how many lines recognition weighs.
	sampleLines = 200
	// aFewLines may each be rejected. A file with more, and no good one, is refused whole.
	aFewLines = 10
)

// A verdict is how a file is to be read.
type verdict struct {
	format  string
	settled bool // more lines could not change it
	vague   bool // format only names a family, and the first entry will tell which
	values  bool
	table   *table
	checked string // a JSON value of the sample that is valid
}

// A sample is the start of a file, from its first line that is not blank.
type sample struct {
	all, head   []byte // all that is at hand, and as much as has the lines
	linesBefore int

	lines   [][]byte // trimmed, and none of them blank
	whole   [][]byte // the same, untrimmed
	starts  []int    // theirs in head
	numbers []int    // theirs in the file

	ends bool // all is the rest of the file
	full bool // the lines would be the same if the file grew
}

func newSample(head []byte, ends bool, linesBefore int) *sample {
	s := &sample{all: head, head: head, linesBefore: linesBefore, ends: ends, full: !ends}
	room := min(sampleLines, bytes.Count(head, []byte("\n"))+1)
	s.lines, s.whole, s.starts, s.numbers = make([][]byte, 0, room), make([][]byte, 0, room), make([]int, 0, room), make([]int, 0, room)
	for rest, number := head, linesBefore+1; len(rest) > 0; number++ {
		if len(s.lines) == sampleLines {
			s.head, s.full = head[:len(head)-len(rest)], true
			break
		}
		line, start := rest[:lineLength(rest)], len(head)-len(rest)
		if rest = rest[len(line):]; bytes.HasPrefix(rest, []byte("\r\n")) {
			rest = rest[1:]
		}
		rest = rest[min(1, len(rest)):]
		if trimmed := trim(line); len(trimmed) > 0 {
			s.lines, s.whole, s.numbers = append(s.lines, trimmed), append(s.whole, line), append(s.numbers, number)
			s.starts = append(s.starts, start)
		}
	}
	return s
}

// lineLength counts the bytes before the first line ending.
func lineLength(text []byte) int {
	for _, end := range [...]byte{'\n', '\r'} {
		if i := bytes.IndexByte(text, end); i >= 0 {
			text = text[:i]
		}
	}
	return len(text)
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

// recognise says how to read the file that begins with head, or gives a
// NotSpeechError. No single line decides between JSON and plain text.
func recognise(head []byte, ends bool, linesBefore int, o *Options) (verdict, error) {
	s := newSample(head, ends, linesBefore)
	if len(s.lines) == 0 {
		return verdict{format: Text}, nil
	}
	switch err := refuse(s, archiveOrMedia); {
	case err != nil:
		return verdict{}, err
	case o.Format != "":
		return obey(s, o)
	case isValues(s):
		return recogniseValues(s, o), nil
	}
	if kind := xmlKind(s); kind != "" {
		return verdict{format: kind, vague: true}, nil
	}
	c := takeCensus(s, o)
	if c.records == 2 {
		return verdict{format: c.format, settled: true, checked: c.checked}, nil
	}
	// One good record outweighs two other lines, and a table's cells may hold JSON.
	plain := len(s.lines) - c.records - c.broken
	if plain > 2*c.records+c.broken || c.broken == 0 && c.records == 0 || c.records == 0 && !resemblesJSON(s.lines[0]) && findHeader(s, o) != nil {
		return recognisePlain(s, o)
	}
	if c.records == 0 {
		if err := refuse(s, binary, labelsFile, speechlessJSON); err != nil {
			return verdict{}, err
		}
	}
	return verdict{format: c.format, settled: s.full, checked: c.checked}, nil
}

// recognisePlain tells apart the files that are neither JSON nor XML.
func recognisePlain(s *sample, o *Options) (verdict, error) {
	if err := refuse(s, binary); err != nil {
		return verdict{}, err
	}
	if isSesame(s) {
		return verdict{format: Sesame, settled: true}, nil
	}
	if v, err := recogniseTable(s, o); v.table != nil || err != nil {
		return v, err
	}
	if err := refuse(s, markup, subtitles, conll, otherText); err != nil {
		return verdict{}, err
	}
	if isKaldi(s) && !hasRegularRows(s, ',') && bytes.Count(s.lines[0], []byte("\t")) < 2 {
		return verdict{format: Kaldi, settled: s.full}, refuse(s, kaldiTable)
	}
	return verdict{format: Text, settled: s.full}, refuse(s, headerless)
}

func recogniseTable(s *sample, o *Options) (verdict, error) {
	t, err := findTable(s, o)
	if t != nil && t.separator == '\t' {
		return verdict{format: TSV, settled: s.full, table: t}, nil
	}
	return verdict{format: CSV, settled: s.full, table: t}, err
}

// obey reads a file as --format says, unless it is not text at all.
func obey(s *sample, o *Options) (verdict, error) {
	if err := refuse(s, binary); err != nil {
		return verdict{}, err
	}
	switch o.Format {
	case CSV, TSV:
		v, err := recogniseTable(s, o)
		if v.table == nil && err == nil {
			err = NotSpeechError{"has no header that slotd knows" + nameTheColumn}
		}
		return v, err
	case SemaforXML, InCar:
		if s.lines[0][0] != '<' {
			return verdict{}, NotSpeechError{"is not XML, as --format " + o.Format + " needs"}
		}
	case Text, Kaldi, Sesame:
	default:
		return verdict{format: o.Format, settled: s.full, values: isValues(s)}, nil
	}
	return verdict{format: o.Format, settled: true}, nil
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
