package tally

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// keptExamples is how many examples a Use keeps.
const keptExamples = 3

// An Example is an utterance with all that was found in it.
type Example struct {
	Order  uint64 // a hash of the text, so that the choice does not depend on the order of arrival
	Text   string
	Intent string
	Spans  []Span
}

// A Span is a mention in an Example.
type Span struct {
	Key
	Start, End int
}

// A Packed is an Example in one piece of memory, since every rare value has one.
// It is the Order and then the other fields, each string after its length.
type Packed string

const orderSize = 8

// Pack copies all of the example.
func (e *Example) Pack() Packed {
	packed := binary.BigEndian.AppendUint64(make([]byte, 0, 256), e.Order)
	number := func(n int) { packed = binary.AppendUvarint(packed, uint64(n)) }
	text := func(s string) { number(len(s)); packed = append(packed, s...) }
	text(e.Text)
	text(e.Intent)
	for _, s := range e.Spans {
		text(s.Slot)
		text(s.Value)
		number(s.Start)
		number(s.End)
	}
	return Packed(packed)
}

func (p Packed) order() uint64 { return binary.BigEndian.Uint64([]byte(p[:orderSize])) }

// Sound reports whether Pack could have made p, of an example whose spans lie in its text.
func (p Packed) Sound() bool {
	if len(p) < orderSize {
		return false
	}
	e := p.Unpack()
	return e.Pack() == p && !slices.ContainsFunc(e.Spans, func(s Span) bool { return s.Start > s.End || s.End > len(e.Text) })
}

// Unpack gives the example back.
func (p Packed) Unpack() Example {
	rest := bytes.NewBufferString(string(p[orderSize:]))
	number := func() int { n, _ := binary.ReadUvarint(rest); return int(min(n, uint64(len(p)))) } // see Sound
	text := func() string { return string(rest.Next(number())) }
	e := Example{Order: p.order(), Text: text(), Intent: text()}
	for rest.Len() > 0 {
		e.Spans = append(e.Spans, Span{Key{text(), text()}, number(), number()})
	}
	return e
}

// Wants reports whether Offer would keep an example of that Order.
func (u *Use) Wants(order uint64) bool {
	if len(u.Examples) == keptExamples && order >= u.Examples[keptExamples-1].order() {
		return false // as for nearly every mention
	}
	_, found := u.example(order)
	return !found
}

// Offer keeps an example, if it is among the first in Order.
func (u *Use) Offer(p Packed) {
	if u.Wants(p.order()) {
		at, _ := u.example(p.order())
		u.Examples = slices.Insert(u.Examples[:min(len(u.Examples), keptExamples-1)], at, p)
	}
}

func (u *Use) example(order uint64) (at int, found bool) {
	return slices.BinarySearchFunc(u.Examples, order, func(p Packed, order uint64) int { return cmp.Compare(p.order(), order) })
}
