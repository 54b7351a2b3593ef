package format

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strconv"
	"strings"
	"sync"

	"slotd/ingest/format/when"
	"slotd/speech"
)

// A cursor walks a line of JSON. It keeps its first error and from then on
// yields zero values, so that a reader can be written as the shape that it expects.
// A null is everywhere the same as an absent value.
type cursor struct {
	decoder   jsontext.Decoder
	source    []byte
	line      bytes.Buffer // the decoder reads a Buffer in place
	unquoted  []byte
	kept      strings.Builder // strings that have been given out, and room for more
	elements  int             // frame elements kept so far
	order     when.Order
	telltale  bool // a key was passed over that may show the object not to be native
	err       error
	faultLine int // of a syntax error, from 0
}

var cursors = sync.Pool{New: func() any { return new(cursor) }}

// whole reads a text that must be one value.
func (c *cursor) whole(text []byte, order when.Order, read func(*cursor) speech.Utterance) speech.Utterance {
	c.reset(text)
	c.order = order
	u := read(c)
	if c.err == nil && c.decoder.InputOffset() < int64(len(text)) {
		c.fail(errors.New("more follows the JSON object: write one object a line, with no comma after it"))
	}
	return u
}

func (c *cursor) reset(line []byte) {
	c.telltale, c.faultLine = false, 0
	c.source, c.line, c.elements, c.err = line, *bytes.NewBuffer(line), 0, nil
	// The line is known to be UTF-8, so this lets only half a surrogate pair through.
	c.decoder.Reset(&c.line, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// check words the decoder's error, whose own message would quote the input.
func (c *cursor) check(err error) {
	if err == nil {
		return
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok || errors.Is(err, io.ErrUnexpectedEOF):
		c.fail(fmt.Errorf("the JSON object is %w", errCutShort))
	case tooDeep(syntax):
		c.fail(fmt.Errorf("the JSON is nested deeper than the limit of %d", maxDepth))
	default:
		before := c.source[:min(syntax.ByteOffset, int64(len(c.source)))]
		c.faultLine = bytes.Count(before, []byte("\n"))
		c.fail(fmt.Errorf("invalid JSON at byte %d of the line%s", len(before)-bytes.LastIndexByte(before, '\n'), hint(c.source, syntax.ByteOffset)))
	}
}

// hint names the usual causes of a syntax error at the given offset.
func hint(line []byte, offset int64) string {
	rest := bytes.TrimLeft(line[min(offset, int64(len(line))):], " -")
	begins := func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) }
	switch {
	case begins("'"), begins("None"), begins("True"), begins("False"):
		return ": it looks like Python's repr, so write it with json.dumps"
	case begins(","), offset > 0 && bytes.HasSuffix(bytes.TrimSpace(line[:min(offset, int64(len(line)))]), []byte(",")) && (begins("}") || begins("]")):
		return ": a comma too many"
	}
	return ""
}

// maxDepth is the decoder's own limit, for which it exports no error.
const maxDepth = 10_000

func tooDeep(err *jsontext.SyntacticError) bool {
	return err.Err != nil && err.Err.Error() == "exceeded max depth"
}

// kind is that of the next value, or KindInvalid after an error.
func (c *cursor) kind() jsontext.Kind {
	if c.err != nil {
		return jsontext.KindInvalid
	}
	kind := c.decoder.PeekKind()
	if kind == jsontext.KindInvalid {
		c.token()
	}
	return kind
}

func (c *cursor) token() {
	_, err := c.decoder.ReadToken()
	c.check(err)
}

// value consumes the next value and gives it as written, until the next call.
func (c *cursor) value() jsontext.Value {
	if c.err != nil {
		return nil
	}
	value, err := c.decoder.ReadValue()
	c.check(err)
	return value
}

// refuse fails on a value that is not of the kind wanted.
func (c *cursor) refuse(value jsontext.Value, what, wanted string) {
	if value.Kind() != 'n' {
		c.fail(fmt.Errorf("%s must be %s", what, wanted))
	}
}

// unquote gives the text of a string, or any other value as written.
func (c *cursor) unquote(value jsontext.Value) []byte {
	switch {
	case len(value) == 0 || value[0] != '"':
		return value
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1]
	}
	// The only error left is half a surrogate pair, which becomes U+FFFD.
	c.unquoted, _ = jsontext.AppendUnquote(c.unquoted[:0], value)
	return c.unquoted
}

// object yields each key whose value is not null. The caller must consume the value.
func (c *cursor) object(what string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if c.kind() != '{' {
			c.refuse(c.value(), what, "an object")
			return
		}
		for c.token(); c.kind() != '}' && c.err == nil; {
			key := c.unquote(c.value())
			if c.kind() == 'n' {
				c.token()
			} else if c.err == nil && !yield(key) {
				return
			}
		}
		if c.err == nil {
			c.token()
		}
	}
}

// list yields once for each entry that is not null. The caller must consume it.
func (c *cursor) list(what string, limit int) func(yield func() bool) {
	return func(yield func() bool) {
		if c.kind() != '[' {
			c.refuse(c.value(), what, "a list")
			return
		}
		c.token()
		for n := 0; c.kind() != ']' && c.err == nil; n++ {
			switch {
			case n == limit:
				c.fail(fmt.Errorf("%s has more entries than the limit of %d", what, limit))
			case c.kind() == 'n':
				c.token()
			case !yield():
				return
			}
		}
		if c.err == nil {
			c.token()
		}
	}
}

// keptRoom is how many bytes of short strings share one allocation.
const keptRoom = 4 << 10

func (c *cursor) keep(text []byte) string {
	if len(text) > keptRoom/8 {
		return string(text)
	}
	if c.kept.Cap()-c.kept.Len() < len(text) {
		c.kept.Reset()
		c.kept.Grow(keptRoom)
	}
	c.kept.Write(text)
	return c.kept.String()[c.kept.Len()-len(text):]
}

func (c *cursor) text(what string) string {
	value := c.value()
	if value.Kind() != '"' {
		c.refuse(value, what, "a string")
		return ""
	}
	return c.keep(c.unquote(value))
}

// literal reads a string, or a number exactly as it is written.
func (c *cursor) literal(what string) string {
	value := c.value()
	if kind := value.Kind(); kind != '"' && kind != '0' {
		c.refuse(value, what, "a string or a number")
		return ""
	}
	return c.keep(c.unquote(value))
}

// number reads a finite number, which may be in quotes.
func (c *cursor) number(what string) float64 {
	n, err := strconv.ParseFloat(string(c.unquote(c.value())), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		c.fail(fmt.Errorf("%s must be a finite number", what))
	}
	return n
}

// boolean reads true or false, also as a database or a spreadsheet spells them.
func (c *cursor) boolean(what string) bool {
	b, err := strconv.ParseBool(string(c.unquote(c.value())))
	if err != nil {
		c.fail(fmt.Errorf("%s must be true or false", what))
	}
	return b
}
