package format

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headSize is how much of a file recognition sees, and the size of the buffer.
const headSize = 64 << 10

const (
	byteOrderMark = "\ufeff"
	// blanks are spaces, NUL padding and the end-of-file mark of DOS.
	blanks = " \t\x00\x1a"
)

// An input is a file as plain UTF-8, with the place that has been reached in it.
type input struct {
	source untilError
	raw    *bufio.Reader // of source
	buffer *bufio.Reader // raw, or what it decodes to
	at     Position      // only the fields that locate a byte

	fresh    bool // the file can be read twice, and nothing has been taken from it yet
	cutShort bool // it is compressed, and its end was met too soon

	line  []byte // reused by readLine and readValue
	entry entry  // reused by a lineDecoder
}

// inputs spares each of many tiny files a buffer of its own.
var inputs = sync.Pool{New: func() any { return &input{raw: bufio.NewReaderSize(nil, headSize)} }}

func newInput(file io.Reader) *input {
	in := inputs.Get().(*input)
	in.at, in.fresh = Position{}, false
	in.reset(file)
	return in
}

func (in *input) reset(file io.Reader) {
	in.source, in.buffer, in.cutShort = untilError{r: file}, in.raw, false
	in.raw.Reset(&in.source)
}

func (in *input) release() {
	in.reset(nil)
	if in.entry = (entry{}); cap(in.line) > headSize {
		in.line = nil
	}
	inputs.Put(in)
}

// head passes over any blank start and shows what follows, without consuming it.
// whole says that the file ends there. first says that reading is not being resumed.
func (in *input) head(first bool) (head []byte, whole bool, err error) {
	if file, ok := in.source.r.(io.Seeker); ok && first {
		at, err := file.Seek(0, io.SeekCurrent) // a pipe cannot
		in.fresh = err == nil && at == 0
	}
	if mark, _ := in.buffer.Peek(2); string(mark) == "\x1f\x8b" || string(mark) == "\x1f" {
		if in.inflate(); in.fresh {
			if err := in.verifyGzip(); err != nil {
				return nil, false, err
			}
		}
	}
	switch mark, _ := in.buffer.Peek(2); string(mark) {
	case "\xff\xfe", "\xfe\xff":
		in.decodeUTF16()
	case "\xff", "\xfe":
		in.advance(1) // half a byte-order mark, and nothing yet after it
	}
	if err = in.skipBlank(" \x00"); err == nil { // a tab may end a table's first cell
		head, err = in.buffer.Peek(headSize)
	}
	if errors.Is(err, io.EOF) {
		return head, true, nil
	}
	return head, false, err
}

// decodeUTF16 puts a decoder between the bytes buffered so far and their readers.
func (in *input) decodeUTF16() {
	decoded := transform.NewReader(in.buffer, unicode.BOMOverride(transform.Nop))
	in.buffer, in.at.UTF16 = bufio.NewReaderSize(decoded, headSize), true
}

// seek moves to a position. Gzip and UTF-16 are decoded again from the start.
func (in *input) seek(to Position) error {
	file, ok := in.source.r.(io.ReadSeeker)
	if !ok {
		return errors.New("the input cannot seek")
	}
	offset := to.Offset
	if to.Gzip || to.UTF16 {
		offset = 0
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return err
	}
	in.reset(file)
	if in.at = to; to.Gzip {
		in.inflate()
	}
	if to.UTF16 {
		in.decodeUTF16()
	}
	if _, err := io.CopyN(io.Discard, in.buffer, to.Offset-offset); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// peek shows the bytes that are buffered, at least one unless there is an error.
func (in *input) peek() ([]byte, error) {
	if _, err := in.buffer.Peek(1); err != nil {
		return nil, err
	}
	return in.buffer.Peek(in.buffer.Buffered())
}

// advance consumes n of the bytes that peek showed, none of them a line ending.
func (in *input) advance(n int) {
	_, _ = in.buffer.Discard(n) // buffered bytes cannot fail
	in.at.Offset += int64(n)
	in.at.AfterCR = in.at.AfterCR && n == 0
}

// skipBlank consumes line endings and the given bytes.
func (in *input) skipBlank(blanks string) error {
	for {
		chunk, err := in.peek()
		if err != nil {
			return err
		}
		rest := bytes.TrimLeft(chunk, blanks)
		in.advance(len(chunk) - len(rest))
		if len(rest) > 0 {
			if rest[0] != '\n' && rest[0] != '\r' {
				return nil
			}
			in.endLine(rest)
		}
	}
}

// endLine consumes the line ending that chunk begins with.
func (in *input) endLine(chunk []byte) {
	if chunk[0] == '\r' || !in.at.AfterCR {
		in.at.Line++
	}
	if bytes.HasPrefix(chunk, []byte("\r\n")) {
		in.advance(2)
		return
	}
	in.advance(1)
	in.at.AfterCR = chunk[0] == '\r'
}

// untilError repeats its reader's first error. A file that grows after its end
// was met must not add to a line that has already been judged.
type untilError struct {
	r    io.Reader
	size int64 // read so far
	err  error
}

func (u *untilError) Read(p []byte) (n int, err error) {
	if u.err == nil {
		n, u.err = u.r.Read(p)
		u.size += int64(n)
	}
	return n, u.err
}
