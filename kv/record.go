package kv

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/klauspost/compress/s2"

	"slotd/speech"
)

// A turn is a stored utterance, with where it came from.
type turn struct {
	speech.Utterance
	arrived time.Time
	source  uint64 // 0 once two sources have sent it: neither may then take it back
	number  int    // of its record in that source

	fresh bool // the transaction under way has seen it in its source; not stored
}

// A record is the unit of storage: the first turns of one call, or a few turns
// that have no call or did not fit in their call's head.
type record struct {
	call    string
	head    bool
	spilled int // in a head: how many of the call's turns lie in other records
	turns   []turn
}

func (r *record) appendUtterances(dst []speech.Utterance) []speech.Utterance {
	dst = slices.Grow(dst, len(r.turns))
	for i := range r.turns {
		dst = append(dst, r.turns[i].Utterance)
	}
	return dst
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

// A codec turns records into stored bytes and back. It reuses its buffers.
type codec struct {
	plain, packed []byte
}

func (c *codec) encode(r *record) []byte {
	e := encoder(c.plain[:0])
	e.string(r.call)
	e.bool(r.head)
	e.uint(uint64(r.spilled))
	e.count(len(r.turns))
	var previous int64
	for i := range r.turns {
		t := &r.turns[i]
		e.string(t.ID)
		e.uint(t.source)
		e.uint(uint64(t.number))
		e.int(t.arrived.UnixNano() - previous)
		previous = t.arrived.UnixNano()
		timed := !t.Time.Equal(t.arrived)
		if e.bool(timed); timed {
			e.int(t.Time.Unix())
			e.uint(uint64(t.Time.Nanosecond()))
		}
		encodeContent(&e, &t.Utterance)
	}
	c.plain = e
	c.packed = s2.Encode(c.packed[:cap(c.packed)], e)
	return bytes.Clone(c.packed)
}

// decode reads a record into r, reusing r's room for turns.
func (c *codec) decode(r *record, number uint64, stored []byte) error {
	plain, err := s2.Decode(c.plain[:cap(c.plain)], stored)
	if err != nil {
		return fmt.Errorf("record %d: %w: %w", number, errDamaged, err)
	}
	c.plain = plain
	d := &decoder{rest: string(plain)}
	*r = record{call: d.string(), head: d.bool(), spilled: int(d.uint()), turns: r.turns[:0]}
	var arrived int64
	for range d.count() {
		t := turn{Utterance: speech.Utterance{Call: r.call, ID: d.string()}, source: d.uint(), number: int(d.uint())}
		arrived += d.int()
		t.arrived = time.Unix(0, arrived).UTC()
		if t.Time = t.arrived; d.bool() {
			t.Time = time.Unix(d.int(), int64(d.uint())).UTC()
		}
		decodeContent(d, &t.Utterance)
		r.turns = append(r.turns, t)
	}
	if err := d.finish(); err != nil {
		return fmt.Errorf("record %d: %w", number, err)
	}
	return nil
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
	u.NBest = list(d, func(h *speech.Hypothesis) {
		if h.Text, h.Scored = d.string(), d.bool(); h.Scored {
			h.Score = d.float()
		}
	})
	u.Parsed = d.bool()
	u.Frames = list(d, func(f *speech.Frame) {
		f.Name, f.Filler = d.string(), d.string()
		f.Elements = list(d, func(e *speech.Element) { e.Name, e.Text = d.string(), d.string() })
	})
	if d.bool() {
		u.Understood = &speech.Reading{Intent: d.string(), Missed: d.bool()}
		u.Understood.Slots = list(d, func(s *speech.SlotValue) { s.Slot, s.Value = d.string(), d.string() })
	}
}
