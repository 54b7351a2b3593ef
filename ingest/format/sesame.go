package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// The columns of open-sesame's CoNLL that slotd reads.
const (
	formColumn     = 1
	lemmaColumn    = 3
	sentenceColumn = 6
	frameColumn    = 13
	roleColumn     = 14
	sesameColumns  = 15
)

// lostWord stands where the parser kept neither form nor lemma. It is no word to any model.
const lostWord = "<unk>"

func isSesame(s *sample) bool {
	isRow := func(line []byte) bool {
		return isDigit(line[0]) && bytes.Count(line, []byte("\t")) == sesameColumns-1 && bytes.Contains(line, []byte("\t_\t"))
	}
	return isRow(s.lines[0]) || s.most(2, isRow)
}

// A block is a sentence with one of its targets.
type block struct {
	line         int
	end          Position
	sentence     string
	words, roles []string
	target       []int
	frame        string
	fault        error
}

// A sesameDecoder joins the blocks of each sentence. The last sentence stays
// open, since another of its targets may yet be written.
type sesameDecoder struct {
	ahead *block // the first of the next sentence
}

func (d *sesameDecoder) decode(in *input, log *dialogue.Log) (_ entry, err error) {
	b := d.ahead
	if d.ahead = nil; b == nil {
		if b, err = readBlock(in); err != nil {
			return entry{}, err
		}
	}
	first, e := b, entry{line: b.line}
	var sentence parse
	for {
		sentence.take(b)
		e.end = &b.end
		next, err := readBlock(in)
		if e.open = errors.Is(err, io.EOF); err != nil && !e.open {
			return e, err
		}
		if e.open || !next.repeats(first, in) {
			d.ahead = next
			break
		}
		b = next
	}
	log.Add(sentence.turn(joinPenn(first.words)))
	return e, nil
}

// repeats reports whether b is of the same sentence as first. The numbers alone
// would not tell, since they begin again in files that were joined.
func (b *block) repeats(first *block, in *input) bool {
	if _, err := in.peek(); err != nil && len(b.words) < len(first.words) && slices.Equal(b.words, first.words[:len(b.words)]) &&
		(b.sentence == first.sentence || len(b.words) == 0) {
		b.fault = fmt.Errorf("the sentence is %w", errCutShort)
		return true
	}
	return b.sentence == first.sentence && slices.Equal(b.words, first.words)
}

func (p *parse) take(b *block) {
	if b.fault != nil {
		p.fault = b.fault
	}
	if b.frame == "" || b.fault != nil {
		return
	}
	target := span{name: b.frame, start: float64(b.target[0]), end: float64(b.target[len(b.target)-1] + 1)}
	for _, at := range b.target {
		target.tokens = append(target.tokens, b.words[at])
	}
	p.add(target.start, target.end, speech.Frame{Name: b.frame, Filler: filler(target, b.words), Elements: b.elements()})
}

// elements reads the role tags: S-x alone, or B-x and then I-x.
func (b *block) elements() (elements []speech.Element) {
	for start, end := 0, 1; start < len(b.roles); start, end = end, end+1 {
		_, name, tagged := strings.Cut(b.roles[start], "-")
		for tagged && end < len(b.roles) && b.roles[end] == "I-"+name {
			end++
		}
		if tagged {
			elements = append(elements, speech.Element{Name: strings.Clone(name), Text: joinPenn(b.words[start:end])})
		}
	}
	return elements
}

// readBlock reads the rows up to a blank line, or gives io.EOF if there is none.
func readBlock(in *input) (*block, error) {
	if err := in.skipBlank(blanks); err != nil {
		return nil, err
	}
	b, size := &block{line: in.at.Line + 1, words: make([]string, 0, 16), roles: make([]string, 0, 16)}, 0
	for rows := 0; ; rows++ {
		line, err := in.readLine()
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		switch line, size = trim(line), size+len(line); {
		case len(line) == 0 && rows == 0 && err != nil:
			return nil, err
		case len(line) == 0 && rows == 0: // a line of wide spaces
			b.line, size, rows = in.at.Line+1, 0, -1
		case len(line) == 0:
			b.end = in.at
			return b, nil
		case size > maxLine || rows >= maxTokens:
			b.fault = fmt.Errorf("the sentence is longer than the limit of %d tokens or %d MiB", maxTokens, maxLine>>20)
		case line[0] != '#':
			b.takeRow(line, err != nil)
		}
	}
}

func (b *block) takeRow(line []byte, open bool) {
	cells := make([]string, 0, sesameColumns)
	for cell := range strings.SplitSeq(string(line), "\t") {
		if cells = append(cells, cell); len(cells) == sesameColumns {
			break
		}
	}
	switch {
	case len(cells) < sesameColumns && open:
		b.fault = fmt.Errorf("the sentence is %w", errCutShort)
	case len(cells) < sesameColumns:
		b.fault = fmt.Errorf("a row of the sentence has fewer than open-sesame's %d columns", sesameColumns)
	default:
		if !utf8.Valid(line) {
			b.fault = errNotUTF8 // its word still says which sentence this is, as it did before the row was whole
		}
		if cells[frameColumn] != "_" && cells[frameColumn] != "" {
			b.frame, b.target = strings.Clone(cells[frameColumn]), append(b.target, len(b.words))
		}
		if len(b.words) == 0 {
			b.sentence = cells[sentenceColumn] // the first row's, so that half a block is of the same sentence as the whole
		}
		b.roles = append(b.roles, cells[roleColumn])
		b.words = append(b.words, surviving(unquoteBytes(cells[formColumn]), unquoteBytes(cells[lemmaColumn])))
	}
}

// surviving gives a token's form or, if the parser's vocabulary lacked that, its lemma.
func surviving(form, lemma string) string {
	switch {
	case !isLost(form):
		return form
	case !isLost(lemma) && lemma != "_":
		return strings.ToLower(lemma)
	}
	return lostWord
}

// unquoteBytes undoes Python 3's way of printing a byte string, as in b'caf\xc3\xa9'.
func unquoteBytes(cell string) string {
	if len(cell) < 3 || cell[0] != 'b' || cell[1] != cell[len(cell)-1] || cell[1] != '\'' && cell[1] != '"' {
		return cell
	}
	inner := cell[2 : len(cell)-1]
	if text, err := strconv.Unquote(`"` + strings.NewReplacer(`\'`, `'`, `"`, `\"`).Replace(inner) + `"`); err == nil {
		return text
	}
	return inner
}
