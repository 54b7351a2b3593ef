package ingest

import (
	"cmp"
	"io/fs"
	"math/bits"
	"syscall"
	"time"

	"github.com/djherbis/times"

	"slotd/ingest/format"
)

// A Source is one generation of a file: its records, under whatever name.
type Source struct {
	ID    uint64
	Path  string // where it is, or was last; as stored, with what is private in it veiled
	Stamp Stamp
	Racy  bool // it was read so soon after a write that another could leave the same Stamp
	// Seal is a checksum of the Stamp.Size bytes that were read, by which growth
	// is told from rewriting. A small file's has only the bits of smallSeal.
	Seal uint32

	Flags   uint64 // the fingerprint of the flags with which it was read
	Spread  bool   // its calls may go on in other files, as in Lex's log streams
	Read    format.Position
	Partial bool  // reading stopped short of Stamp.Size
	Found   int64 // when the part that is still to be read was found; like the other times, in nanoseconds

	Records    int    // stored, rejected or left out
	First      uint64 // the fingerprint of the first record
	Closed     uint64 // the digest of the records before Read
	Open       uint64 // the digest of all records, if more bytes could change the last ones
	Unfinished int    // the line of a record that is still being written

	CopyOf   string // the file whose records these are; a copy has none of its own
	Released int64  // when its file went or was rewritten; zero while it has one
	Awaited  bool   // a half-written file took its place at once, and may be it saved again

	fullSeal uint32 // Seal with all its bits, if this process has read the file
}

func (s *Source) orphaned() bool { return s.Released != 0 }

func (s *Source) released() time.Time { return time.Unix(0, s.Released) }

// digest sums up all of a source's records and their order.
func (s *Source) digest() uint64 {
	return cmp.Or(s.Open, s.Closed)
}

func chain(digest, sum uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	return bits.RotateLeft64(digest, 29)*odd + sum
}

// A Stamp is what the file system says of a file.
type Stamp struct {
	File     FileID
	Size     int64
	Modified int64 // in nanoseconds
}

// A FileID stays with a file when it is renamed. It has no device number, since
// those can change at a reboot.
type FileID struct {
	Inode uint64
	Born  int64 // tells a reused inode apart, where the file system records it
}

// quickStamp gives a stamp without the time of birth, which costs another system call.
func quickStamp(info fs.FileInfo) Stamp {
	return Stamp{FileID{Inode: info.Sys().(*syscall.Stat_t).Ino}, info.Size(), info.ModTime().UnixNano()}
}

func fullStamp(path string, info fs.FileInfo) Stamp {
	stamp := quickStamp(info)
	if t, err := times.Stat(path); err == nil && t.HasBirthTime() {
		stamp.File.Born = t.BirthTime().UnixNano()
	}
	return stamp
}

// same compares all that a quick stamp has.
func (s Stamp) same(other Stamp) bool {
	return s.File.Inode == other.File.Inode && s.Size == other.Size && s.Modified == other.Modified
}

func (s Stamp) modified() time.Time { return time.Unix(0, s.Modified) }
