package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"slotd/ingest/format/dialogue"
)

// A valueDecoder reads JSON values that follow one another in any layout. Each
// element of an outermost array is an entry, so an array may be of any size.
type valueDecoder struct {
	objects
	known bool // some value has had a shape that slotd reads, or has been read before resuming
}

func (d *valueDecoder) decode(in *input, log *dialogue.Log) (entry, error) {
	e, err := d.findValue(in)
	if err == nil {
		e.source, err = in.readValue(maxDocument)
	}
	switch {
	case errors.Is(err, io.EOF) && (e.open || e.source != nil || in.at.InArray):
		e.open, in.at.InArray = true, false
		log.Reject(fmt.Errorf("the JSON is %w", errCutShort))
	case err != nil:
		return e, err
	case len(e.source) > maxDocument:
		log.Reject(fmt.Errorf("the JSON value is longer than the limit of %d MiB", maxDocument>>20))
	case !utf8.Valid(e.source):
		log.Reject(errors.New("the JSON is not valid UTF-8: save the file as UTF-8"))
	case string(e.source) != "null":
		d.read(&e, log)
		if d.known = d.known || e.format != ""; !d.known && len(log.Turns) == 1 && errors.Is(log.Turns[0].Fault, errOtherShape) {
			log.Refuse(otherJSON)
		}
	}
	return e, nil
}

const otherJSON = `looks like JSON of another kind, since it has no key such as "text" or "utterance": name the one with the caller's words, as in --column text=KEY`

// findValue passes over what lies between values. An array that begins the file
// and has no end yet gives an open entry and io.EOF.
func (d *valueDecoder) findValue(in *input) (entry, error) {
	for {
		err := in.skipBlank(blanks)
		e := entry{line: in.at.Line + 1}
		if err != nil {
			return e, err
		}
		switch next, _ := in.buffer.Peek(len(byteOrderMark)); {
		case string(next) == byteOrderMark:
			in.advance(len(next))
		case next[0] == ',':
			in.advance(1)
		case next[0] == ']' && in.at.InArray:
			in.advance(1)
			in.at.InArray = false
		case next[0] == '[' && !in.at.InArray:
			if err := in.checkArray(); err != nil {
				e.open = true
				return e, err
			}
			in.advance(1)
			in.at.InArray = true
		default:
			in.fresh = false
			return e, nil
		}
	}
}

// checkArray gives io.EOF if the file is an array that is still being written.
func (in *input) checkArray() error {
	if !in.fresh {
		return nil
	}
	start := in.at
	in.fresh = false
	if _, err := in.readValue(0); err != nil {
		return err
	}
	return in.seek(start)
}

// readValue consumes a JSON value, and gives at most limit+1 bytes of it, with
// LF for each line ending. It gives io.EOF with one that has no end.
func (in *input) readValue(limit int) ([]byte, error) {
	in.line = in.line[:0]
	keep := func(text []byte) {
		room := limit + 1 - len(in.line)
		if text = text[:min(len(text), room)]; len(in.line)+len(text) > cap(in.line) {
			in.line = slices.Grow(in.line, min(room, len(in.line)+len(text))) // append alone would copy a long document five times over
		}
		in.line = append(in.line, text...)
	}
	for s := (brackets{}); ; {
		chunk, err := in.peek()
		if err != nil {
			return in.line, err
		}
		if chunk[0] == '\n' || chunk[0] == '\r' {
			if s.depth == 0 {
				return in.line, nil
			}
			line := in.at.Line
			in.endLine(chunk)
			if in.at.Line > line {
				keep([]byte("\n"))
			}
			s.quoted, s.escaped, s.newLine = false, false, true // no string holds a line ending
			continue
		}
		n, ended := s.scan(chunk)
		keep(chunk[:n])
		if in.advance(n); ended {
			return in.line, nil
		}
	}
}

// brackets finds where a value ends without parsing it, so that a fault in one costs no other.
type brackets struct {
	depth, lists    int  // open brackets of both kinds, and square ones
	last            byte // outside strings, and not a space
	quoted, escaped bool
	newLine         bool
}

var structural = [256]bool{'\n': true, '\r': true, '"': true, '\\': true, '[': true, ']': true, '{': true, '}': true}

// scan takes bytes up to the end of the value or of the line.
func (s *brackets) scan(chunk []byte) (n int, ended bool) {
	if s.newLine && chunk[0] == '{' && s.last != ':' && s.last != '[' && (s.last != ',' || s.lists == 0) {
		return 0, true // the writer broke off, and has begun the next value
	}
	s.newLine = false
	for i, c := range chunk {
		if !structural[c] && s.depth > 0 && !s.escaped {
			if c > ' ' && !s.quoted {
				s.last = c
			}
			continue
		}
		switch {
		case c == '\n' || c == '\r':
			return i, false
		case s.quoted:
			s.quoted, s.escaped = s.escaped || c != '"', !s.escaped && c == '\\'
			if !s.quoted && s.depth == 0 {
				return i + 1, true
			}
			continue
		case c == ' ' || c == '\t':
			continue
		case s.depth == 0 && s.last != 0 && (c == ',' || c == ']' || c == '{'):
			return i, true // after a bare word or number
		case c == '"':
			s.quoted = true
		case c == '[':
			s.depth, s.lists = s.depth+1, s.lists+1
		case c == '{':
			s.depth++
		case c == ']' || c == '}':
			if c == ']' {
				s.lists--
			}
			if s.depth--; s.depth <= 0 {
				return i + 1, true
			}
		}
		s.last = c
	}
	return len(chunk), false
}
