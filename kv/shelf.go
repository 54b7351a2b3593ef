package kv

import (
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
	"slotd/speech"
)

const (
	// headTurns bounds what one more turn of a very long call costs to store.
	headTurns = 256
	// runTurns is how many turns share a record that is not a head.
	runTurns = 64
	// usualTurns is the room that a new call is given.
	usualTurns = 8
)

// A shelf holds the records that a transaction has opened, and writes them back in key order.
type shelf struct {
	records table
	places  *placeFinder
	codec   codec

	drafts map[uint64]*draft
	heads  map[string]*draft
	runs   map[string]*draft // by call: the newest record that is no head, if this transaction made it
	added  placeList
}

// A draft is an opened record.
type draft struct {
	record
	number  uint64
	before  []speech.Piece // as it was opened
	changed bool           // it must be written
	edited  bool           // so have its utterances
}

func newShelf(tx *bolt.Tx, recent *recentPlaces) *shelf {
	return &shelf{
		records: appendOnly(tx, recordsBucket), places: recent.finder(tx),
		drafts: make(map[uint64]*draft), heads: make(map[string]*draft), runs: make(map[string]*draft),
	}
}

// numbered opens a record. It gives nil if the record has gone.
func (s *shelf) numbered(number uint64) (*draft, error) {
	if d := s.drafts[number]; d != nil {
		return d, nil
	}
	stored, err := s.records.get(numberKey(number))
	if stored == nil {
		return nil, err
	}
	d := &draft{number: number}
	utterances, err := s.codec.decode(&d.record, nil, number, stored)
	if err != nil {
		return nil, err
	}
	d.before = slices.Collect(d.pieces(utterances))
	s.drafts[number] = d
	return d, nil
}

// search opens the oldest record with a place that is wanted, or gives nil.
func (s *shelf) search(p place, wanted func(*draft) bool) (*draft, error) {
	var room [4]uint64
	for _, number := range s.added.appendNumbers(s.places.appendCandidates(room[:0], p), p) {
		if d, err := s.numbered(number); err != nil || d != nil && wanted(d) {
			return d, err
		}
	}
	return nil, nil
}

func (s *shelf) create(r record) (*draft, error) {
	number, err := s.records.NextSequence()
	d := &draft{record: r, number: number}
	if s.drafts[number] = d; r.call != "" {
		s.added.add(callPlace(r.call), number)
	}
	return d, err
}

// head opens the head of a call, which is empty if the call is new. It gives nil for no call.
func (s *shelf) head(call string) (*draft, error) {
	if d := s.heads[call]; d != nil || call == "" {
		return d, nil
	}
	d, err := s.search(callPlace(call), func(d *draft) bool { return d.head && d.call == call })
	if d == nil && err == nil {
		d, err = s.create(record{call: call, head: true, turns: make([]turn, 0, usualTurns)})
	}
	s.heads[call] = d
	return d, err
}

// holder opens the record that holds a turn, or gives nil. head is that of the
// turn's call, and last the record to which the turn's line went before, if any.
func (s *shelf) holder(id ingest.Identity, head *draft, last uint64) (d *draft, err error) {
	holds := func(d *draft) bool { return d != nil && d.find(id) != nil }
	switch {
	case holds(head):
		return head, nil
	case head != nil && head.spilled == 0:
		return nil, nil
	case id.ID != "":
		return s.search(turnPlace(id), holds)
	case isRecord(last):
		if d, err = s.numbered(last); holds(d) {
			return d, nil
		}
	}
	return nil, err
}

// room gives the record for a new turn.
func (s *shelf) room(id ingest.Identity, head *draft) (d *draft, err error) {
	if head != nil && head.spilled == 0 && len(head.turns) < headTurns {
		return head, nil
	}
	if d = s.runs[id.Call]; d == nil || len(d.turns) >= runTurns {
		d, err = s.create(record{call: id.Call, turns: make([]turn, 0, runTurns)})
		s.runs[id.Call] = d
	}
	if id.ID != "" {
		s.added.add(turnPlace(id), d.number)
	}
	return d, err
}

// promote makes a call's next record its head wherever the head has been emptied, so that the call still begins somewhere.
func (s *shelf) promote() error {
	for call, head := range s.heads {
		if len(head.turns) > 0 || head.spilled == 0 {
			continue
		}
		next, err := s.search(callPlace(call), func(d *draft) bool { return d.call == call && len(d.turns) > 0 })
		if err != nil {
			return err
		}
		if next == nil {
			return damagedf("record %d counts turns that are not stored", head.number)
		}
		next.head, next.spilled, next.changed, next.edited = true, head.spilled-len(next.turns), true, true
		head.spilled = 0
	}
	return nil
}

// flush writes what has changed, and gives the records whose utterances have. bbolt is far faster when keys come in order.
func (s *shelf) flush() (edited []*draft, err error) {
	if err := s.promote(); err != nil {
		return nil, err
	}
	for _, number := range slices.Sorted(maps.Keys(s.drafts)) {
		d := s.drafts[number]
		switch {
		case len(d.turns) == 0:
			err = s.records.Delete(numberKey(number))
		case d.changed:
			err = s.records.put(numberKey(number), s.codec.encode(&d.record))
		}
		if err != nil {
			return nil, err
		}
		if d.edited {
			edited = append(edited, d)
		}
	}
	return edited, nil
}
