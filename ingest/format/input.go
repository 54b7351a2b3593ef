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

// An input is a file as UTF-8, with the place that has been reached in it.
type input struct {
	file   io.Reader
	buffer *bufio.Reader // of file, or of its UTF-8 form
	at     Position      // only the fields that locate a byte
	line   []byte        // reused by readLine
}

// inputs spares each of many tiny files a buffer of its own.
var inputs = sync.Pool{New: func() any { return &input{buffer: bufio.NewReaderSize(nil, headSize)} }}

func newInput(file io.Reader) *input {
	in := inputs.Get().(*input)
	in.file, in.at = file, Position{}
	in.buffer.Reset(&untilError{r: file})
	return in
}

func (in *input) release() {
	in.file = nil
	in.buffer.Reset(nil)
	if cap(in.line) > headSize {
		in.line = nil
	}
	inputs.Put(in)
}

// head passes over any blank start and shows what follows, without consuming
// it. whole says that the file ends there.
func (in *input) head() (head []byte, whole bool, err error) {
	switch mark, _ := in.buffer.Peek(2); string(mark) {
	case "\xff\xfe", "\xfe\xff":
		in.decodeUTF16()
	case "\xff", "\xfe":
		in.advance(1) // half a byte-order mark, and nothing yet after it
	}
	if err = in.skipBlank(); err == nil {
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

// seek moves to a position. UTF-16 is decoded again from the start.
func (in *input) seek(to Position) error {
	file, ok := in.file.(io.Seeker)
	if !ok {
		return errors.New("the input cannot seek")
	}
	offset := to.Offset
	if to.UTF16 {
		offset = 0
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return err
	}
	in.buffer.Reset(&untilError{r: in.file})
	in.at = to
	if to.UTF16 {
		in.decodeUTF16()
		if _, err := io.CopyN(io.Discard, in.buffer, to.Offset); !errors.Is(err, io.EOF) {
			return err
		}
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

// skipBlank consumes line endings, spaces and NUL padding.
func (in *input) skipBlank() error {
	for {
		chunk, err := in.peek()
		if err != nil {
			return err
		}
		rest := bytes.TrimLeft(chunk, " \t\x00")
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
	r   io.Reader
	err error
}

func (u *untilError) Read(p []byte) (n int, err error) {
	if u.err == nil {
		n, u.err = u.r.Read(p)
	}
	return n, u.err
}
