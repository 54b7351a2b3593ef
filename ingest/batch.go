package ingest

import (
	"time"

	"slotd/ingest/format"
	"slotd/speech"
)

// A Store keeps what a Watcher has read.
type Store interface {
	// Veil hides private ids with the store's key.
	Veil() Veil
	// Sources visits the committed sources, oldest first, though without their read positions.
	Sources(visit func(*Source)) error
	// Source gives a committed source.
	Source(id uint64) (*Source, error)
	// History gives a source's committed records, but for the first skip.
	History(source uint64, skip int) (History, error)
	// Commit stores all of a batch or none of it. A batch that fails is offered again.
	Commit(*Batch) error
}

// A History is what is kept of each record of a source, in order, even once it is forgotten.
type History struct {
	Sums     []uint64 // the fingerprints
	Arrivals []int64
}

// A Batch is what one transaction stores.
type Batch struct {
	Arrived time.Time
	Entries []Entry
	Cuts    []Cut
	// Amended are turns whose prompts have been found in another file. After the
	// entries, each takes the place of the one with its call and id, if that is stored.
	Amended []speech.Utterance
	Sources map[uint64]*Source // by id, as they stand after the entries
	Behind  int64              // about how many more records have been found and not yet read
}

// An Entry is a record of a source. It takes the place of any earlier record
// with the same number. A source's numbers run from 1 without a gap.
type Entry struct {
	format.Record
	Source  uint64
	Path    string
	Found   int64 // when this sending was found, in nanoseconds; of two sendings the later stands
	Arrived int64 // when the source first had the record, or the one that it is an edit of
	Again   bool  // a correction is being read, and the source had this very record before
	Ignored bool  // its call is not to be stored
}

// Time gives the utterance's own time or, if it has none, that of its arrival.
func (e *Entry) Time() time.Time {
	if e.Utterance.Time.IsZero() {
		return time.Unix(0, e.Arrived).UTC()
	}
	return e.Utterance.Time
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
