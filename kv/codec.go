package kv

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"
	bolt "go.etcd.io/bbolt"

	"slotd/speech"
)

// A codec turns records into stored bytes and back. It reuses its buffers.
//
// A stored record is the second of its earliest turn, which lets forgetting
// pass it by unread, and then the rest, compressed. A turn's numbers are
// written as differences from those of the turn before.
type codec struct {
	plain, packed []byte
}

// origin stands before a record's first turn.
var origin = turn{Utterance: new(speech.Utterance)}

func (c *codec) encode(r *record) []byte {
	e := encoder(c.plain[:0])
	e.string(r.call)
	e.bool(r.head)
	e.count(r.spilled)
	e.count(len(r.turns))
	earliest, previous := int64(math.MaxInt64), &origin
	for i := range r.turns {
		t := &r.turns[i]
		e.string(t.ID)
		e.int(int64(t.source - previous.source))
		e.int(int64(t.number - previous.number))
		e.int(t.found - previous.found)
		e.bool(t.timeless)
		e.int(t.Time.Unix() - previous.Time.Unix())
		e.int(int64(t.Time.Nanosecond() - previous.Time.Nanosecond()))
		encodeContent(&e, t.Utterance)
		earliest, previous = min(earliest, t.Time.Unix()), t
	}
	c.plain = e
	c.packed = s2.Encode(c.packed[:cap(c.packed)], e) //nolint:staticcheck // its successor takes no block over 8 MB
	stored := make([]byte, 0, binary.MaxVarintLen64+len(c.packed)+checksumSize)
	return append(binary.AppendVarint(stored, earliest), c.packed...)
}

// mayPrecede reports whether a stored record may have a turn before a time.
func mayPrecede(stored []byte, t time.Time) bool {
	earliest, _ := binary.Varint(stored)
	return earliest <= t.Unix()
}

// decode reads a record into r, reusing r's room for turns. It appends their utterances to dst, where they stay.
func (c *codec) decode(r *record, dst []speech.Utterance, number uint64, stored []byte) ([]speech.Utterance, error) {
	_, skip := binary.Varint(stored)
	// The unpacked length is taken on trust: the table has verified its checksum.
	plain, err := s2.Decode(c.plain[:cap(c.plain)], stored[max(0, skip):])
	if err != nil {
		return dst, damagedf("record %d cannot be unpacked", number)
	}
	c.plain = plain
	d := &decoder{rest: string(plain)}
	*r = record{call: d.string(), head: d.bool(), spilled: int(d.uint()), turns: r.turns[:0]}
	t, turns := origin, d.count()
	dst = slices.Grow(dst, turns)
	for range turns {
		dst = append(dst, speech.Utterance{Call: r.call, ID: d.string(), Time: t.Time})
		t.Utterance = &dst[len(dst)-1]
		t.source += uint64(d.int())
		t.number += int(d.int())
		t.found += d.int()
		t.timeless = d.bool()
		t.Time = time.Unix(t.Time.Unix()+d.int(), int64(t.Time.Nanosecond())+d.int()).UTC()
		decodeContent(d, t.Utterance)
		r.turns = append(r.turns, t)
	}
	return dst, d.finish("a record")
}

// eachRecord visits the records from a number on. It reuses the record, though not its text.
func eachRecord(tx *bolt.Tx, from uint64, visit func(number uint64, r *record) error) error {
	var c codec
	var r record
	var room []speech.Utterance
	return tableOf(tx, recordsBucket).each(numberKey(from), func(key, stored []byte) (err error) {
		if room, err = c.decode(&r, room[:0], keyNumber(key), stored); err != nil {
			return err
		}
		return visit(keyNumber(key), &r)
	})
}

// sameContent reports whether two utterances agree in all but identity and time.
func sameContent(a, b *speech.Utterance) bool {
	var x, y encoder
	encodeContent(&x, a)
	encodeContent(&y, b)
	return bytes.Equal(x, y)
}

func encodeContent(e *encoder, u *speech.Utterance) {
	e.string(u.Text)
	e.string(u.Prompt)
	e.count(len(u.NBest))
	for _, h := range u.NBest {
		e.string(h.Text)
		if e.bool(h.Scored); h.Scored {
			e.float(h.Score)
		}
	}
	e.bool(u.Parsed)
	e.count(len(u.Frames))
	for _, f := range u.Frames {
		e.string(f.Name)
		e.string(f.Filler)
		e.count(len(f.Elements))
		for _, element := range f.Elements {
			e.string(element.Name)
			e.string(element.Text)
		}
	}
	if e.bool(u.Understood != nil); u.Understood != nil {
		e.string(u.Understood.Intent)
		e.bool(u.Understood.Missed)
		e.count(len(u.Understood.Slots))
		for _, s := range u.Understood.Slots {
			e.string(s.Slot)
			e.string(s.Value)
		}
	}
}

func decodeContent(d *decoder, u *speech.Utterance) {
	u.Text, u.Prompt = d.string(), d.string()
	u.NBest = d.list(func(h *speech.Hypothesis) {
		if h.Text, h.Scored = d.string(), d.bool(); h.Scored {
			h.Score = d.float()
		}
	})
	u.Parsed = d.bool()
	u.Frames = d.list(func(f *speech.Frame) {
		f.Name, f.Filler = d.string(), d.string()
		f.Elements = d.list(func(e *speech.Element) { e.Name, e.Text = d.string(), d.string() })
	})
	if d.bool() {
		u.Understood = &speech.Reading{Intent: d.string(), Missed: d.bool()}
		u.Understood.Slots = d.list(func(s *speech.SlotValue) { s.Slot, s.Value = d.string(), d.string() })
	}
}
