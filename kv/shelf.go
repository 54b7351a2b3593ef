package kv

import (
	"encoding/binary"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
	"slotd/speech"
)

const (
	// headTurns bounds what one more turn of a very long call costs to store.
	headTurns = 256
	// runTurns is how many consecutive turns with no id share a record outside a head.
	runTurns = 64
)

// A shelf holds the records that a transaction has opened, and writes them back in key order.
type shelf struct {
	records, places *bolt.Bucket
	codec           codec
	byPlace         map[string]*draft
	byNumber        map[uint64]*draft
}

// A draft is an opened record.
type draft struct {
	record
	number  uint64
	place   string
	before  []speech.Utterance // as it was opened
	created bool
	changed bool // it must be written
	edited  bool // so have its utterances
}

func newShelf(tx *bolt.Tx) *shelf {
	return &shelf{
		records: appendOnly(tx, recordsBucket), places: tx.Bucket(placesBucket),
		byPlace: make(map[string]*draft), byNumber: make(map[uint64]*draft),
	}
}

func headPlace(call string) string { return "c" + call }

// loosePlace is the key of a turn that lies outside any head.
func loosePlace(id ingest.Identity) string {
	key := encoder{'t'}
	key.string(id.Call)
	key = append(key, numberKey(id.Source, uint64(id.Number/runTurns))...)
	return string(key) + id.ID
}

// head opens the head of a call, which is empty if the call is new.
func (s *shelf) head(call string) (*draft, error) {
	return s.at(headPlace(call), record{call: call, head: true})
}

// loose opens the record outside any head in which a turn belongs.
func (s *shelf) loose(id ingest.Identity) (*draft, error) {
	return s.at(loosePlace(id), record{call: id.Call})
}

func (s *shelf) at(place string, blank record) (*draft, error) {
	if d := s.byPlace[place]; d != nil {
		return d, nil
	}
	if stored := s.places.Get([]byte(place)); stored != nil {
		number, _ := binary.Uvarint(stored)
		d, err := s.numbered(number)
		if d == nil && err == nil {
			err = errDamaged
		}
		return d, err
	}
	number, err := s.records.NextSequence()
	d := &draft{record: blank, number: number, place: place, created: true}
	s.byPlace[place], s.byNumber[number] = d, d
	return d, err
}

// numbered opens a record by its number. It gives nil if the record has gone.
func (s *shelf) numbered(number uint64) (*draft, error) {
	if d := s.byNumber[number]; d != nil {
		return d, nil
	}
	stored := s.records.Get(numberKey(number))
	if stored == nil {
		return nil, nil
	}
	d := &draft{number: number}
	if err := s.codec.decode(&d.record, number, stored); err != nil {
		return nil, err
	}
	d.before = d.appendUtterances(nil)
	if d.place = headPlace(d.call); !d.head {
		d.place = loosePlace(d.turns[0].identity())
	}
	s.byPlace[d.place], s.byNumber[number] = d, d
	return d, nil
}

func (t *turn) identity() ingest.Identity {
	return ingest.Identify(&t.Utterance, t.source, t.number)
}

// find gives the turn with that identity, or nil.
func (r *record) find(id ingest.Identity) *turn {
	for i := range r.turns {
		if t := &r.turns[i]; t.ID == id.ID && t.identity() == id {
			return t
		}
	}
	return nil
}

// size counts a record's turns, and for a head all those of its call.
func (r *record) size() int { return len(r.turns) + r.spilled }

// edits says how the utterances have changed.
func (s *shelf) edits() []Edit {
	var edits []Edit
	for number, d := range s.byNumber {
		if !d.edited {
			continue
		}
		for piece := range d.pieces(d.before) {
			edits = append(edits, Edit{piece, -1, number})
		}
		for piece := range d.pieces(d.appendUtterances(nil)) {
			edits = append(edits, Edit{piece, +1, number})
		}
	}
	return edits
}

// flush writes what has changed. bbolt is far faster when keys come in order.
func (s *shelf) flush() error {
	for _, number := range slices.Sorted(maps.Keys(s.byNumber)) {
		var err error
		switch d := s.byNumber[number]; {
		case d.size() == 0:
			err = s.records.Delete(numberKey(number))
		case d.changed:
			err = s.records.Put(numberKey(number), s.codec.encode(&d.record))
		}
		if err != nil {
			return err
		}
	}
	for _, place := range slices.Sorted(maps.Keys(s.byPlace)) {
		var err error
		switch d := s.byPlace[place]; {
		case d.size() == 0:
			err = s.places.Delete([]byte(place))
		case d.created:
			err = s.places.Put([]byte(place), binary.AppendUvarint(nil, d.number))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
