package ingest

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"syscall"
	"time"

	"github.com/djherbis/times"

	"slotd/ingest/format"
)

const (
	// smallFile is the size up to which a file is read in one call.
	smallFile = 64 << 10
	// sealedEnd is how much of each end of a file its seal covers, so that
	// appending costs no more to a huge file than to one of twice this size.
	sealedEnd = 2 << 20
	// smallSeal is what is stored of a small file's seal. With all 32 bits and
	// the rest of the text, one could work out a masked phone number.
	smallSeal = 0xFFFF
	// clockTick is longer than the step of a file system's clock.
	clockTick = 20 * time.Millisecond
)

// errMoving says that a file changed in a way that makes this look at it worthless.
var errMoving = errors.New("the file is changing")

// A content is an open file, as far as it reached when it was stamped.
type content struct {
	path  string
	stamp Stamp
	found int64 // when it was noticed, or written if that was later
	racy  bool
	file  *os.File
	bytes io.ReaderAt
	data  []byte // all of a small file, or of one that was read ahead
	input format.Options

	opening *opening // nil until it is read, and after it is used up

	// Set by survey.
	sums   []uint64
	closed int // how many of the records more bytes cannot change
}

func openContent(changed change, input format.Options) (*content, error) {
	// Without blocking, in case a pipe has taken the file's place.
	file, err := os.OpenFile(changed.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	c := &content{path: changed.path, stamp: changed.stamp, found: changed.noticed, file: file, bytes: file, input: input}
	if err := c.load(); err != nil {
		file.Close()
		return nil, err
	}
	return c, nil
}

func (c *content) load() error {
	info, err := c.file.Stat()
	if err != nil {
		return err
	}
	now := quickStamp(info)
	if now.File.Inode != c.stamp.File.Inode {
		return errMoving
	}
	c.stamp.Size, c.stamp.Modified = now.Size, now.Modified
	c.found = max(c.found, min(times.Get(info).ChangeTime().UnixNano(), time.Now().UnixNano()))
	if !c.small() {
		return nil
	}
	c.racy = time.Since(c.stamp.modified()).Abs() < clockTick
	return c.hold()
}

// hold takes all of the file into memory.
func (c *content) hold() (err error) {
	if c.data == nil {
		c.data = make([]byte, c.stamp.Size)
		_, err = c.ReadAt(c.data, 0)
		c.bytes = bytes.NewReader(c.data)
	}
	return err
}

// ReadAt is only asked for bytes within the stamp's size. If they have gone,
// what came before them must not pass for the file's last line.
func (c *content) ReadAt(p []byte, at int64) (int, error) {
	n, err := c.bytes.ReadAt(p, at)
	if errors.Is(err, io.EOF) {
		err = errMoving
	}
	return n, err
}

func (c *content) small() bool { return c.stamp.Size <= smallFile }

// seal gives the checksum of the file's first size bytes.
func (c *content) seal(size int64) (uint32, error) {
	table := crc32.MakeTable(crc32.Castagnoli)
	if c.small() {
		return crc32.Checksum(c.data[:size], table), nil
	}
	sum := crc32.New(table)
	head := min(size, sealedEnd)
	tail := max(head, size-sealedEnd)
	ends := io.MultiReader(io.NewSectionReader(c, 0, head), io.NewSectionReader(c, tail, size-tail))
	_, err := io.CopyBuffer(sum, struct{ io.Reader }{ends}, make([]byte, min(size+1, smallFile)))
	return sum.Sum32(), err
}

// sealInto records in a source that these are the bytes it is read from.
func (c *content) sealInto(s *Source) error {
	seal, err := c.seal(c.stamp.Size)
	if err != nil {
		return err
	}
	s.Stamp, s.Racy, s.Seal, s.fullSeal = c.stamp, c.racy, seal, seal
	if c.small() {
		s.Seal &= smallSeal
	}
	return nil
}

// beginsWith reports whether the file begins with the bytes that a source was read from.
func (c *content) beginsWith(s *Source) (bool, error) {
	if c.stamp.Size < s.Stamp.Size {
		return false, nil
	}
	seal, err := c.seal(s.Stamp.Size)
	switch {
	case s.fullSeal != 0:
		return seal == s.fullSeal, err
	case s.Stamp.Size <= smallFile:
		seal &= smallSeal
	}
	return seal == s.Seal, err
}

// follows reports whether the file is a source's own, unchanged or grown, so
// that reading can go on from where it stopped.
func (c *content) follows(s *Source) (bool, error) {
	switch {
	case s.Stamp.same(c.stamp) && !s.Racy:
		return true, nil
	case s.CopyOf != "" && c.stamp.Size != s.Stamp.Size:
		return false, nil
	case c.stamp.Size == s.Stamp.Size && !c.small():
		return false, nil // it was written to, perhaps where the seal does not reach
	}
	return c.beginsWith(s)
}

// trustedStamp is the stamp, or none if a write could still hide behind it.
func (c *content) trustedStamp() Stamp {
	if c.racy {
		return Stamp{}
	}
	return c.stamp
}

func (c *content) close() {
	if c.file != nil {
		c.file.Close()
		c.file = nil
	}
}
