package codec

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// MaxDepth is how deeply YAML and XML may nest.
const MaxDepth = 100

// A File is a file's text and the edits that wait to be made to it. Offsets are into Text, which never changes.
type File struct {
	Path    string // absolute; a zip counts as a folder
	Text    string // UTF-8, without a byte order mark, and with "\n" in every line ending
	Err     error  // why Text is good only for telling the file's format
	Created bool

	saved    string // Text with the file's own line endings
	newline  string
	encoding encoding.Encoding
	edits    []udiff.Edit
}

// NewFile decodes a file.
func NewFile(path string, data []byte) *File {
	f := &File{Path: path, newline: "\n", encoding: declaredEncoding(data)}
	decoded, err := f.encoding.NewDecoder().Bytes(data)
	f.saved, f.Text = string(decoded), string(decoded)
	switch at := strings.IndexByte(f.Text, '\n'); {
	case at > 0 && f.Text[at-1] == '\r':
		f.newline = "\r\n"
	case at < 0 && strings.Contains(f.Text, "\r"):
		f.newline, f.Text = "\r", strings.ReplaceAll(f.Text, "\r", "\n")
	}
	again, _ := f.Encode(f.saved) // a failure shows in the comparison
	if err != nil || !bytes.Equal(again, data) || strings.Contains(f.Text, "\x00") {
		f.Err = f.Errorf(strings.IndexAny(f.Text, "\x00\ufffd"), "this is not UTF-8 text; save the file as UTF-8")
	}
	return f
}

// declaredEncoding is the one that a byte order mark or an XML declaration names.
func declaredEncoding(data []byte) encoding.Encoding {
	head, _, _ := strings.Cut(string(data[:min(len(data), 100)]), "?>")
	isXML := strings.HasPrefix(head, "<?xml")
	switch {
	case strings.HasPrefix(head, "\xef\xbb\xbf"):
		return unicode.UTF8BOM
	case strings.HasPrefix(head, "\xff\xfe"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case strings.HasPrefix(head, "\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case isXML && strings.Contains(strings.ToLower(head), "iso-8859-1"):
		return charmap.ISO8859_1
	case isXML && strings.Contains(strings.ToLower(head), "windows-1252"):
		return charmap.Windows1252
	}
	return unicode.UTF8
}

// Encode turns text into bytes in the file's encoding.
func (f *File) Encode(text string) ([]byte, error) {
	return f.encoding.NewEncoder().Bytes([]byte(text))
}

// Name is the path as the user would write it.
func (f *File) Name() string { return Shorten(f.Path) }

// Shorten makes a path relative, if it lies in the working folder.
func Shorten(path string) string {
	if here, err := os.Getwd(); err == nil && Within(here, path) {
		path, _ = filepath.Rel(here, path) // Within has tried it
	}
	return path
}

// Stem is the file's name without its folder and extension.
func (f *File) Stem() string {
	return strings.TrimSuffix(filepath.Base(f.Path), filepath.Ext(f.Path))
}

// StartsWith reports whether the first character that is not blank is one of chars.
func (f *File) StartsWith(chars string) bool {
	text := strings.TrimSpace(f.Text)
	return text != "" && strings.Contains(chars, text[:1])
}

// Errorf gives an error that names the file and the line of an offset.
func (f *File) Errorf(offset int, format string, args ...any) error {
	line := 1 + strings.Count(f.Text[:max(0, min(offset, len(f.Text)))], "\n")
	return fmt.Errorf("%s:%d: %w", f.Name(), line, fmt.Errorf(format, args...))
}

// Replace puts text, with the file's line endings, in the place of Text[start:end].
func (f *File) Replace(start, end int, text string) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", f.newline)
	f.edits = append(f.edits, udiff.Edit{Start: start, End: end, New: text})
}

// Insert puts text at an offset, after whatever was inserted there before.
func (f *File) Insert(at int, text string) { f.Replace(at, at, text) }

// LineEnd gives the offset at which the line that holds an offset ends, before its line ending.
func (f *File) LineEnd(at int) int {
	if n := strings.IndexAny(f.Text[at:], "\r\n"); n >= 0 {
		return at + n
	}
	return len(f.Text)
}

// Indent gives the blank start of the line that holds an offset.
func (f *File) Indent(at int) string {
	line := f.Text[strings.LastIndexByte(f.Text[:at], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// BlankBefore gives the white space that ends at an offset.
func (f *File) BlankBefore(at int) string {
	return f.Text[len(strings.TrimRight(f.Text[:at], " \t\r\n")):at]
}

// Edited gives the file's text before and after its edits. Before is empty for a file that was created.
func (f *File) Edited() (before, after string, err error) {
	if !f.Created {
		before = f.saved
	}
	after, err = udiff.Apply(f.saved, f.edits)
	return before, after, err
}
