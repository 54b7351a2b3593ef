package mapped

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Unfinished ends the name of a file that is still being written.
const Unfinished = ".part"

// hugePage is the size of each write, which lets the kernel cache the file in huge pages.
const hugePage = 2 << 20

// A Writer makes a file, which appears under its name whole or not at all.
// Only one Writer at a time may have a given path.
type Writer[M any] struct {
	path   string
	file   *os.File
	out    *bufio.Writer // keeps the first error until Commit
	digest *xxhash.Digest
	foot   footer[M]
	size   int // of the open section
}

// Create starts a file. The format names its kind and version.
func Create[M any](path, format string) (*Writer[M], error) {
	file, err := os.OpenFile(path+Unfinished, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	return &Writer[M]{
		path: path, file: file, out: bufio.NewWriterSize(file, hugePage),
		digest: xxhash.New(), foot: footer[M]{Format: format},
	}, nil
}

// Write appends to the open section.
func (w *Writer[M]) Write(p []byte) (int, error) {
	w.size += len(p)
	_, _ = w.digest.Write(p) // it never fails
	return w.out.Write(p)
}

// Commit puts the file in place. Its first section is what was written so far
// followed by sections[0], and the rest of sections come after.
func (w *Writer[M]) Commit(meta M, sections ...[]byte) error {
	for _, section := range sections {
		_, _ = w.Write(section)
		_, _ = w.out.Write(make([]byte, padding(w.size)))
		w.foot.Sizes, w.size = append(w.foot.Sizes, w.size), 0
	}
	// Dated a little back, so that even a coarse clock shows any later write.
	written := time.Now().Add(-2 * time.Second).Truncate(time.Second)
	w.foot.Meta, w.foot.Checksum, w.foot.Written = meta, w.digest.Sum64(), written.Unix()
	text, err := json.Marshal(w.foot)
	if err != nil {
		return err
	}
	tail := binary.LittleEndian.AppendUint64(text, uint64(len(text)))
	tail = binary.LittleEndian.AppendUint64(tail, xxhash.Sum64(text))
	_, _ = w.out.Write(append(tail, magic...))
	if err := errors.Join(w.out.Flush(), os.Chtimes(w.file.Name(), written, written), w.file.Sync()); err != nil {
		return err
	}
	return os.Rename(w.file.Name(), w.path)
}

// Close releases the writer, and discards the file unless it was committed.
func (w *Writer[M]) Close() error {
	_ = os.Remove(w.file.Name()) // already gone after Commit
	return w.file.Close()
}

// Write makes a file of sections that are all at hand.
func Write[M any](path, format string, meta M, sections ...[]byte) error {
	w, err := Create[M](path, format)
	if err != nil {
		return err
	}
	return errors.Join(w.Commit(meta, sections...), w.Close())
}
