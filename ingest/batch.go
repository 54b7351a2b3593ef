package ingest

import (
	"time"

	"slotd/ingest/format"
	"slotd/speech"
)

// A Store keeps what a Watcher has read.
type Store interface {
	// Sources gives the sources as last committed, oldest first.
	Sources() ([]*Source, error)
	// Sums gives the fingerprints of a source's committed records, in order.
	Sums(source uint64) ([]uint64, error)
	// Commit stores all of a batch or none of it. A batch that fails is offered again.
	Commit(*Batch) error
}

// A Batch is what one transaction stores.
type Batch struct {
	Arrived time.Time
	Entries []Entry
	Cuts    []Cut
	Sources map[uint64]*Source // by id, as they stand after the entries
}

// An Entry is a record of a source. It takes the place of any earlier record
// with the same number. A source's numbers run from 1 without a gap.
type Entry struct {
	format.Record
	Source uint64
	Path   string
	Again  bool // a correction is being read, and the source had this very record before
}

// A Cut says that a source now ends after so many records.
type Cut struct {
	Source  uint64
	Records int
}

// An Identity is what makes two utterances the same one, sent twice.
type Identity struct {
	Call, ID string
	Source   uint64 // 0 when there is both a call and an id
	Number   int    // 0 when there is an id
}

// Identify gives the identity of the utterance in a source's record.
func Identify(u *speech.Utterance, source uint64, number int) Identity {
	switch {
	case u.ID == "":
		// With the source even in a call, since a call may go on in the next file.
		return Identity{Call: u.Call, Source: source, Number: number}
	case u.Call == "":
		return Identity{ID: u.ID, Source: source}
	}
	return Identity{Call: u.Call, ID: u.ID}
}

// Replace gives what stands once an utterance is sent again: the new one, at the old time if it has none.
func Replace(old, sent *speech.Utterance) speech.Utterance {
	next := *sent
	if next.Time.IsZero() {
		next.Time = old.Time
	}
	return next
}
