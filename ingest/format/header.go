package format

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/english"
	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
)

const (
	// titleLines is how many lines, blank ones aside, may stand above a header.
	titleLines = 8
	separators = "\t,;|"
)

// A table is the layout of a file of rows, as its start shows it.
type table struct {
	columns
	separator   byte
	headings    []string
	headerLine  int  // from 1; 0 if the rows begin at once
	embedded    bool // the text is an entry of a bot's log, in JSON
	callerKnown bool
	order       when.Order
}

// findTable gives the layout of a table, nothing if the sample has no header and
// --column does without none, or the reason why the table cannot be read.
func findTable(s *sample, o *Options) (*table, error) {
	t := findHeader(s, o)
	if t == nil {
		if t = numberedColumns(s, o); t == nil {
			return nil, nil
		}
	}
	body := t.body(s)
	var first []string
	if len(body) > 0 {
		first = body[0]
	}
	t.columns = o.findColumns(t.headings, first)
	if at := slices.IndexFunc(first, func(cell string) bool { return holdsEntry(gjson.Result{Type: gjson.String, Str: cell}) }); at >= 0 {
		t.at[textField], t.embedded = at, true
		return t, nil
	}
	if reason := cmp.Or(t.checkColumns(o), t.findCaller(body, o), t.findOrder(body, o)); reason != "" {
		return nil, NotSpeechError{reason}
	}
	return t, nil
}

// findHeader looks for the usual headings. Speech has commas too, so they must
// be set out as no person would punctuate, or be borne out by the next row.
func findHeader(s *sample, o *Options) *table {
	top := s.lines[:min(len(s.lines), titleLines+1)]
	for i, line := range top {
		for _, separator := range []byte(separators) {
			if bytes.IndexByte(line, separator) < 0 || len(line) > maxText/4 {
				continue
			}
			names := cells(line, separator)
			known := o.countHeadings(names)
			rowFits := i+1 < len(s.lines) && len(cells(s.lines[i+1], separator)) == len(names)
			if known == 0 || isBlankRow(names[1:]) && !rowFits {
				continue
			}
			if isMachineMade(names, separator) && (known > 1 || rowFits) ||
				known > 1 && !slices.ContainsFunc(names, beginsClause) && (rowFits || len(s.lines) == 1) || o.Format == CSV || o.Format == TSV {
				if t := s.headerAt(i, separator); !isTitle(names) || i+1 == len(top) || o.countHeadings(cells(top[i+1], separator)) < known {
					return t
				}
			}
		}
	}
	for i, line := range top {
		// Further down, a lone "text" is more likely to have been said.
		if key := headingKey(string(line[:min(len(line), 80)])); len(line) <= 80 && o.namesText(key) && (i == 0 || key != "text" && key != "sentence" && s.numbers[i] > s.numbers[i-1]+1) {
			return s.headerAt(i, ',')
		}
	}
	return nil
}

// isTitle knows a spreadsheet's title, which is padded with empty cells.
func isTitle(names [][]byte) bool { return isBlankRow(names[1:]) }

func isBlankRow(cells [][]byte) bool { return len(bytes.Trim(bytes.Join(cells, nil), `" `)) == 0 }

func (s *sample) headerAt(i int, separator byte) *table {
	t := &table{separator: separator, headerLine: s.numbers[i]}
	for _, heading := range newRows(separator).split(bytes.TrimPrefix(s.whole[i], []byte(byteOrderMark)), 0) {
		t.headings = append(t.headings, string(trim([]byte(heading))))
	}
	return t
}

func (o *Options) namesText(key string) bool {
	if given, ok := o.Columns[fieldNames[textField]]; ok {
		return key != "" && key == headingKey(given)
	}
	return slices.Contains(usualHeadings[textField], key)
}

// countHeadings counts the cells that name a column.
func (o *Options) countHeadings(names [][]byte) (known int) {
	for _, name := range names {
		key := headingKey(string(name))
		is := func(names []string) bool { return slices.Contains(names, key) }
		if slices.ContainsFunc(usualHeadings[:], is) || is(turnNumbers) || is([]string{"message", "channel", "intent"}) {
			known++
			continue
		}
		for _, given := range o.Columns {
			if _, err := strconv.Atoi(given); err != nil && key != "" && headingKey(given) == key {
				known += 2 // the user's word is enough
			}
		}
	}
	return known
}

// beginsClause tells "call, text, or email" from a header.
func beginsClause(cell []byte) bool {
	word, _, _ := strings.Cut(strings.ToLower(string(bytes.TrimSpace(cell))), " ")
	return english.IsFunctionWord(word)
}

// numberedColumns lays out a table with no header, if --column gives the text's column by number.
func numberedColumns(s *sample, o *Options) *table {
	n, err := strconv.Atoi(o.Columns[fieldNames[textField]])
	if err != nil {
		return nil
	}
	for _, separator := range []byte(separators) {
		width := len(newRows(separator).split(s.whole[0], 0))
		if width >= max(n, 2) && (len(s.lines) == 1 || len(cells(s.lines[1], separator)) > 1) {
			t := &table{separator: separator}
			for i := range width {
				t.headings = append(t.headings, strconv.Itoa(i+1))
			}
			return t
		}
	}
	return nil
}

// body gives the sample's rows below the header.
func (t *table) body(s *sample) (body [][]string) {
	in, rows := newInput(bytes.NewReader(s.all)), newRows(t.separator)
	defer in.release()
	in.at.Line = s.linesBefore
	for err := error(nil); err == nil; {
		if in.at.Line < t.headerLine {
			_, err = in.readLine()
			continue
		}
		var text []byte
		text, err = rows.read(in)
		if cells := rows.split(text, len(t.headings)); (err == nil || s.ends) && len(cells) >= len(t.headings) && !isBlank(cells) && !t.isHeader(cells) {
			body = append(body, cells)
		}
	}
	return body
}

func (t *table) checkColumns(o *Options) (reason string) {
	headings := fmt.Sprintf("%.200q", strings.Join(t.headings, ", "))
	switch {
	case t.missing != "":
		return fmt.Sprintf("is a table with no column %q, which --column names: its headings are %s", t.missing, headings)
	case t.at[textField] < 0:
		return "is a table with no column such as text, utterance or transcript: name the one with the caller's words, as in --column text=HEADING; its headings are " + headings
	case o.Format == "" && t.separator == '\t' && slices.Equal(t.headings, []string{"start", "end", "text"}):
		return "looks like the table that Whisper writes beside its JSON, which has the same speech: if there is no JSON, give --format tsv"
	}
	return ""
}

// findCaller refuses a table with a speaker of no known side, unless it has the caller too.
func (t *table) findCaller(body [][]string, o *Options) (reason string) {
	var speakers []string
	unknown := false
	for _, cells := range body {
		if speaker := t.pick(cells)[speakerField]; speaker != "" {
			role := o.Callers.Role(speaker)
			speakers, unknown, t.callerKnown = append(speakers, speaker), unknown || role == dialogue.Unknown, t.callerKnown || role == dialogue.Caller
		}
	}
	if unknown && !t.callerKnown {
		return o.Callers.Unclear(speakers) + "; if all are callers, give --column speaker="
	}
	return ""
}

// findOrder takes the order of day and month from the first date that shows it.
func (t *table) findOrder(body [][]string, o *Options) (reason string) {
	t.order = o.DateOrder
	for i := 0; i < len(body) && t.order == ""; i++ {
		r := t.pick(body[i])
		if written := r.written(); len(written) > 4 && !strings.HasPrefix(written[4:], "-") { // most begin with the year
			t.order = when.OrderOf(written)
		}
	}
	if len(body) > 0 {
		r := t.pick(body[0])
		if _, err := r.time(t.order); errors.Is(err, when.ErrOrder) || errors.Is(err, when.ErrShortYear) {
			return fmt.Sprintf("is a table whose dates, such as %q, could be read in more than one order: give --date-order dmy or mdy", r.written())
		}
	}
	return ""
}
