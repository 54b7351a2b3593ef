package kv

import (
	"iter"
	"slices"
	"time"

	"slotd/ingest"
	"slotd/speech"
)

// A turn is a stored utterance, with where it came from.
type turn struct {
	*speech.Utterance // never changed, since it may be a batch's

	found    int64  // when its latest sending was found, in nanoseconds
	source   uint64 // 0 once two sources have sent it: neither may then take it back
	number   int    // of its record in that source
	timeless bool   // its Time is that of its arrival

	fresh bool // the transaction under way has seen it in its source; not stored
}

// setTime gives the turn an utterance of its own, with another time.
func (t *turn) setTime(at time.Time, timeless bool) {
	t.Utterance = new(*t.Utterance)
	t.Time, t.timeless = at, timeless
}

func (t *turn) identity() ingest.Identity {
	return ingest.Identify(t.Utterance, t.source, t.number)
}

// A record is the unit of storage: the first turns of one call, or a few turns
// that have no call or did not fit in their call's head.
type record struct {
	call    string
	head    bool
	spilled int // in a head: how many of the call's turns lie in other records
	turns   []turn
}

// size counts a record's turns, and for a head all those of its call.
func (r *record) size() int { return len(r.turns) + r.spilled }

// find gives the turn with that identity, or nil.
func (r *record) find(id ingest.Identity) *turn {
	for i := range r.turns {
		if t := &r.turns[i]; t.ID == id.ID && (id.ID != "" || t.number == id.Number) && t.identity() == id {
			return t
		}
	}
	return nil
}

// utterances gives copies of the record's.
func (r *record) utterances() []speech.Utterance {
	copies := make([]speech.Utterance, len(r.turns))
	for i := range r.turns {
		copies[i] = *r.turns[i].Utterance
	}
	return copies
}

// pieces divides the record's utterances by call.
func (r *record) pieces(utterances []speech.Utterance) iter.Seq[speech.Piece] {
	return func(yield func(speech.Piece) bool) {
		size := max(1, len(utterances))
		if r.call == "" {
			size = 1
		}
		for turns := range slices.Chunk(utterances, size) {
			if !yield(speech.Piece{Turns: turns, Later: r.call != "" && !r.head}) {
				return
			}
		}
	}
}
