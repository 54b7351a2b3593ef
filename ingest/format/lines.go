package format

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"slotd/ingest/format/dialogue"
)

// padding is the fewest NULs in a row that end a line. A crash leaves such a
// hole between half a record and the next one.
const padding = 8

var (
	errLongLine      = fmt.Errorf("the line is longer than the limit of %d MiB", maxLine>>20)
	errHalfCharacter = fmt.Errorf("the last character is %w", errCutShort)
	errNotUTF8       = errors.New("the line is not valid UTF-8: save the file as UTF-8")
)

// A lineDecoder reads a format that has an entry a line, given the reader of
// one entry, whose source is valid UTF-8 and not blank.
type lineDecoder func(*entry, *dialogue.Log)

func (read lineDecoder) decode(in *input, log *dialogue.Log) (entry, error) {
	for {
		if err := in.skipBlank(blanks); err != nil {
			return entry{}, err
		}
		e := &in.entry
		*e = entry{line: in.at.Line + 1}
		line, err := in.readLine()
		if e.open = errors.Is(err, io.EOF); err != nil && !e.open {
			return entry{}, err
		}
		e.source = trim(line)
		switch {
		case len(line) > maxLine:
			log.Reject(errLongLine)
		case len(e.source) == 0:
			continue
		case e.open && endsInsideCharacter(e.source, in.at.UTF16):
			log.Reject(errHalfCharacter)
		case !utf8.Valid(e.source):
			log.Reject(errNotUTF8)
		default:
			read(e, log)
		}
		return *e, nil
	}
}

// readLine consumes a line and its ending, and gives at most maxLine+1 bytes of
// it. It gives io.EOF with a line that has no ending.
func (in *input) readLine() ([]byte, error) {
	in.line = in.line[:0]
	for nuls := 0; ; {
		chunk, err := in.peek()
		if err != nil {
			return in.line, err
		}
		switch {
		case chunk[0] == '\n' || chunk[0] == '\r':
			in.endLine(chunk)
			return in.line, nil
		case chunk[0] == 0:
			n := len(chunk) - len(bytes.TrimLeft(chunk, "\x00"))
			nuls += n
			in.advance(n)
		case nuls >= padding:
			return in.line, nil
		default:
			n := plainLength(chunk)
			in.line = append(append(in.line, make([]byte, nuls)...), chunk[:n]...)
			in.line, nuls = in.line[:min(len(in.line), maxLine+1)], 0
			in.advance(n)
		}
	}
}

// plainLength counts bytes that are neither a line ending nor NUL. It looks only
// a short way, or a file without LF would be searched to the end for each line.
func plainLength(chunk []byte) int {
	chunk = chunk[:min(len(chunk), 1024)]
	for _, end := range [...]byte{'\n', '\r', 0} {
		if i := bytes.IndexByte(chunk, end); i >= 0 {
			chunk = chunk[:i]
		}
	}
	return len(chunk)
}

// trim removes surrounding space of any width, byte-order marks (which begin any line of
// files joined with cat) and the end-of-file mark of DOS.
func trim(line []byte) []byte {
	return bytes.TrimFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a' || r == 0
	})
}

// endsInsideCharacter reports whether only part of the last character is written.
// The UTF-16 decoder shows such a part as U+FFFD.
func endsInsideCharacter(line []byte, utf16 bool) bool {
	if utf16 {
		return bytes.HasSuffix(line, []byte("\ufffd"))
	}
	for i := len(line) - 1; i >= max(0, len(line)-utf8.UTFMax); i-- {
		if utf8.RuneStart(line[i]) {
			return !utf8.FullRune(line[i:]) && utf8.Valid(line[:i])
		}
	}
	return false
}
