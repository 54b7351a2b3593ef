package ingest

import (
	"io/fs"
	"math/bits"
	"syscall"
	"time"

	"github.com/djherbis/times"

	"slotd/ingest/format"
)

// A Source is one generation of a file: its records, under whatever name.
type Source struct {
	ID    uint64 `json:"-"`
	Path  string `json:"-"` // where it is, or was last
	Stamp Stamp  `json:"stamp"`
	// Seal is a checksum of the Stamp.Size bytes that were read, by which growth
	// is told from rewriting. A small file's has only the bits of smallSeal.
	Seal uint32 `json:"seal,omitzero"`

	Read    format.Position `json:"read"`
	Partial bool            `json:"partial,omitzero"` // reading stopped short of Stamp.Size

	Records    int    `json:"records,omitzero"`    // stored or rejected
	First      uint64 `json:"first,omitzero"`      // the fingerprint of the first record
	Closed     uint64 `json:"closed,omitzero"`     // the digest of the records before Read
	Open       uint64 `json:"open,omitzero"`       // the fingerprint of a last record with no newline
	Unfinished int    `json:"unfinished,omitzero"` // the line of a record that is still being written

	CopyOf   string    `json:"copy_of,omitzero"`  // the file whose records these are; a copy has none of its own
	Released time.Time `json:"released,omitzero"` // when its file went or was rewritten; zero while it has one

	fullSeal uint32 // Seal with all its bits, if this process has read the file
	racy     bool   // it was read so soon after a write that another could leave the same Stamp
}

// digest sums up all of a source's records and their order.
func (s *Source) digest() uint64 {
	if s.Open == 0 {
		return s.Closed
	}
	return chain(s.Closed, s.Open)
}

func chain(digest, sum uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	return bits.RotateLeft64(digest, 29)*odd + sum
}

// upToDate reports whether there is nothing to read in a file with that stamp.
func (s *Source) upToDate(stamp Stamp) bool {
	return !s.Partial && !s.racy && s.Stamp.same(stamp)
}

// A Stamp is what the file system says of a file.
type Stamp struct {
	File     FileID `json:"file"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"` // in nanoseconds
}

// A FileID stays with a file when it is renamed. It has no device number, since
// those can change at a reboot.
type FileID struct {
	Inode uint64 `json:"inode"`
	Born  int64  `json:"born,omitzero"` // tells a reused inode apart, where the file system records it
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
