package format

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"slotd/ingest/format/dialogue"
)

// someXML is the format of a document whose start does not yet show its kind.
const someXML = "xml"

// xmlKind names the format of a sample that is XML, or gives "".
func xmlKind(s *sample) string {
	first := s.lines[0]
	has := func(tag string) bool {
		return bytes.Contains(s.head, []byte("<"+tag+">")) || bytes.Contains(s.head, []byte("<"+tag+" "))
	}
	switch {
	case first[0] != '<':
		return ""
	case has("datum"):
		return InCar
	case has("corpus") && (has("documents") || has("sentence")):
		return SemaforXML
	case s.ends && (bytes.HasPrefix(first, []byte("<?xml")) || has("corpus") || len(s.lines) == 1 && string(first) == "<?xml"[:min(len(first), 5)]):
		return someXML
	}
	return ""
}

// An xmlDecoder reads a whole document as one entry, and holds only its turns in memory.
type xmlDecoder struct{}

func (xmlDecoder) decode(in *input, log *dialogue.Log) (entry, error) {
	if err := in.skipBlank(blanks); err != nil {
		return entry{}, err
	}
	d := &document{in: in, log: log, entry: entry{line: in.at.Line + 1}}
	d.xml = xml.NewDecoder(d)
	d.xml.Strict, d.xml.CharsetReader = false, d.declared // a bare & is only a word
	err := d.read()
	line := d.line()
	in.at.Line = line - 1
	syntax, _ := errors.AsType[*xml.SyntaxError](err)
	switch {
	case d.ended && (syntax != nil || errors.Is(err, io.EOF) && !d.closed):
		d.entry.open, log.Turns = true, log.Turns[:0]
		log.Reject(fmt.Errorf("the XML is %w", errCutShort))
	case syntax != nil && strings.Contains(syntax.Msg, "UTF-8"):
		log.Refuse(fmt.Sprintf("is XML that is not valid UTF-8 at line %d: save it as UTF-8", line))
	case d.failure != nil:
		return d.entry, d.failure
	case !errors.Is(err, io.EOF):
		log.Refuse(fmt.Sprintf("is XML with a fault at line %d: check it with xmllint", line))
	case d.entry.format == "":
		log.Refuse("looks like XML of another kind than SEMAFOR's or the in-car corpus's: " + writeLines)
	}
	d.calls.end(log)
	return d.entry, nil
}

// A document is an XML file being read.
type document struct {
	in    *input
	xml   *xml.Decoder
	log   *dialogue.Log
	entry entry
	calls inCarCalls

	pending int   // bytes of the element being read
	kept    int   // bytes of text in the turns
	closed  bool  // an outermost element has ended, and no other has begun
	ended   bool  // the file has
	failure error // of I/O, or a limit
}

func (d *document) read() error {
	for depth := 0; ; d.pending = 0 {
		token, err := d.xml.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.StartElement:
			taken, err := d.take(&token)
			if err != nil {
				return err
			}
			if !taken {
				depth++
			}
		case xml.EndElement:
			depth--
		default:
			continue
		}
		if d.closed = depth == 0; depth > maxDepth {
			return d.exceed(fmt.Sprintf("is nested deeper than the limit of %d", maxDepth))
		}
	}
}

// take reads an element if it is a turn.
func (d *document) take(start *xml.StartElement) (taken bool, err error) {
	line := d.line()
	var turn dialogue.Turn
	switch start.Name.Local {
	case "sentence":
		var sentence xmlSentence
		err = d.xml.DecodeElement(&sentence, start)
		if sentence.Text == nil {
			return true, err
		}
		turn, d.entry.format = sentence.turn(), SemaforXML
	case "datum":
		var datum inCarDatum
		err = d.xml.DecodeElement(&datum, start)
		turn, d.entry.format = d.calls.turn(&datum, start.Attr, d.log), InCar
	default:
		return false, nil
	}
	turn.Line = line
	d.log.Add(turn)
	if d.kept += sizeOf(&turn.Utterance).total; d.kept > 4*maxDocument || len(d.log.Turns) > dialogue.MaxTurns {
		return true, d.exceed(fmt.Sprintf("holds more than the limit of %d turns or %d MiB of text", dialogue.MaxTurns, 4*maxDocument>>20))
	}
	return true, err
}

func (d *document) line() int {
	line, _ := d.xml.InputPos()
	return d.entry.line + line - 1
}

func (d *document) exceed(what string) error {
	d.failure = NotSpeechError{"is XML that " + what}
	return d.failure
}

// ReadByte keeps the decoder from reading ahead, and from holding an endless element.
func (d *document) ReadByte() (byte, error) {
	if d.pending++; d.pending > maxLine {
		return 0, d.exceed(fmt.Sprintf("has an element longer than the limit of %d MiB", maxLine>>20))
	}
	c, err := d.in.buffer.ReadByte()
	switch d.ended = errors.Is(err, io.EOF); {
	case err == nil:
		d.in.at.Offset++
	case !d.ended:
		d.failure = err
	}
	if c == 0 || c == '\x1a' { // padding, and the end-of-file mark of DOS
		c = ' '
	}
	return c, err
}

func (d *document) Read(p []byte) (n int, err error) {
	if len(p) > 0 {
		if p[0], err = d.ReadByte(); err == nil {
			n = 1
		}
	}
	return n, err
}

// declared obeys a declaration of Latin-1. UTF-16 has been decoded already.
func (d *document) declared(name string, r io.Reader) (io.Reader, error) {
	if name = strings.ToLower(name); !d.in.at.UTF16 && (name == "iso-8859-1" || name == "windows-1252") {
		return charmap.Windows1252.NewDecoder().Reader(r), nil
	}
	return r, nil
}
