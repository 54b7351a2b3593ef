package vecfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
)

// A source is a file's content with any compression undone.
type source struct {
	io.Reader
	size int64        // of what done counts; 0 for a pipe
	done atomic.Int64 // bytes read so far
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count.Add(int64(n))
	return n, err
}

// unpack tells gzip and zip by their content, whatever the file's name.
func unpack(file *os.File, member string) (*source, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	s := &source{size: info.Size()}
	buffered := bufio.NewReaderSize(countingReader{file, &s.done}, 64<<10)
	start, _ := buffered.Peek(4) // an error comes again at the next read
	switch {
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return s, s.unzip(file, member)
	case member != "":
		return nil, fmt.Errorf("it is not a zip archive, so it has no member %q", member)
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		s.Reader, err = gzip.NewReader(buffered)
	default:
		s.Reader = buffered
	}
	return s, err
}

func (s *source) unzip(file *os.File, member string) error {
	archive, err := zip.NewReader(file, s.size)
	if err != nil {
		return fmt.Errorf("the zip archive is damaged or cut short: %w", err)
	}
	var names []string
	var chosen []*zip.File
	for _, f := range archive.File {
		base := path.Base(f.Name)
		if f.FileInfo().IsDir() || strings.HasPrefix(base, ".") { // such as the ._ files of macOS
			continue
		}
		names = append(names, f.Name)
		if member == "" || member == f.Name || member == base {
			chosen = append(chosen, f)
		}
	}
	if len(chosen) != 1 {
		return fmt.Errorf("the archive holds %q: choose one with `slotd vectors import --member`", names)
	}
	content, err := chosen[0].Open()
	s.Reader, s.size = countingReader{content, &s.done}, int64(chosen[0].UncompressedSize64)
	s.done.Store(0)
	return err
}
