// Package vecfile streams the files in which word vectors are published:
// word2vec binary and text, GloVe, fastText .vec and Numberbatch, each plain,
// gzipped or zipped. It tells them apart by content.
package vecfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"slotd/index/internal/kernel"
)

// Limits on a file. Its vectors have at most kernel.MaxDim dimensions.
const (
	MaxWords     = 50_000_000
	MaxWordBytes = 4096
	MaxLineBytes = 256 << 10
)

// A Reader reads one vector file.
type Reader struct {
	Dim int

	file     *os.File
	source   *source
	in       *bufio.Reader
	layout   layout
	promised int // the header's count of words; 0 with no header
	position int // the number of the next record or line
}

// A layout is a way of writing records.
type layout interface {
	// whole gives the length and number of the complete records that data starts with.
	whole(data []byte) (length, records int)
	// next parses data's first record into vector. A blank line has no word.
	next(data []byte, vector []float32) (word, rest []byte, err error)
	// unit is what an error message calls a record.
	unit() string
}

// Open reads a file's header. Member chooses among the files of a zip archive.
func Open(path, member string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := &Reader{file: file, position: 1}
	if r.source, err = unpack(file, member); err == nil {
		err = r.readHeader()
	}
	if err != nil {
		return nil, errors.Join(r.describe(err), file.Close())
	}
	return r, nil
}

// Progress tells how many bytes of how many have been read. The total is 0 for a pipe.
func (r *Reader) Progress() (done, total int64) { return r.source.done.Load(), r.source.size }

// Close closes the file.
func (r *Reader) Close() error { return r.file.Close() }

func (r *Reader) describe(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the compressed file is cut short")
	}
	return fmt.Errorf("%s: %w", r.file.Name(), err)
}

func (r *Reader) readHeader() error {
	r.in = bufio.NewReaderSize(r.source, MaxLineBytes)
	start, err := r.peek()
	if err != nil {
		return err
	}
	const fastTextMagic = "\xba\x16\x4f\x2f"
	if bytes.HasPrefix(start, []byte(fastTextMagic)) {
		return errors.New("this is a fastText model, not its vectors: use the .vec file that goes with it")
	}
	line, rest, _ := bytes.Cut(start, newline)
	if count, dim, ok := parseHeader(line); ok && !isText(rest, dim) {
		r.layout = binaryLayout{dim}
		return r.acceptHeader(line, count, dim)
	}

	r.in = bufio.NewReaderSize(transform.NewReader(r.in, unicode.BOMOverride(transform.Nop)), MaxLineBytes)
	r.layout = textLayout{}
	if start, err = r.peek(); err != nil {
		return err
	}
	blank := len(start) - len(bytes.TrimLeft(start, " \t\r\n"))
	r.position += bytes.Count(start[:blank], newline)
	line, _, _ = bytes.Cut(start[blank:], newline)
	_, _ = r.in.Discard(blank) // these bytes are buffered
	if count, dim, ok := parseHeader(line); ok {
		r.position++
		return r.acceptHeader(line, count, dim)
	}
	if len(line) == 0 {
		return errors.New("the file is empty")
	}
	if bytes.IndexByte(line, 0) >= 0 { // a tar archive's first line would otherwise pass for a word and its numbers
		return errors.New("not a file of word vectors: unpack it first if it is an archive other than zip or gzip")
	}
	if r.Dim = countNumbers(line); r.Dim < 2 {
		return fmt.Errorf("not a file of word vectors: it starts with %.40q, not with \"COUNT DIMENSIONS\" or a word and its numbers", line)
	}
	word := trimEnd(line)
	for range r.Dim {
		word, _ = cutLast(word)
	}
	r.layout = textLayout{first: string(word)}
	return checkDim(r.Dim)
}

func (r *Reader) peek() ([]byte, error) {
	start, err := r.in.Peek(MaxLineBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return start, err
}

func (r *Reader) acceptHeader(line []byte, count, dim int) error {
	if count < 1 || count > MaxWords {
		return fmt.Errorf("the header promises %d words; slotd takes 1 to %d", count, MaxWords)
	}
	r.promised, r.Dim = count, dim
	_, _ = r.in.Discard(len(line) + 1) // a header with nothing after it is reported later
	return checkDim(dim)
}

func checkDim(dim int) error {
	if dim < 2 || dim > kernel.MaxDim {
		return fmt.Errorf("the vectors have %d dimensions; slotd takes 2 to %d", dim, kernel.MaxDim)
	}
	return nil
}

func parseHeader(line []byte) (count, dim int, ok bool) {
	fields := bytes.Fields(line)
	if len(fields) != 2 {
		return 0, 0, false
	}
	count, countErr := strconv.Atoi(string(fields[0]))
	dim, dimErr := strconv.Atoi(string(fields[1]))
	return count, dim, countErr == nil && dimErr == nil
}

// isText tells whether the records after a header are text. A faulty first line
// still counts as text, so that the error names its real fault.
func isText(records []byte, dim int) bool {
	line, _, _ := bytes.Cut(records, newline)
	if countNumbers(line) >= dim {
		return true
	}
	const enough = 512
	sample := records[:min(len(records), enough)]
	control := bytes.ContainsFunc(sample, func(r rune) bool { return r < '\t' })
	return !control && utf8.Valid(line)
}
