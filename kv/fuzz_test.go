package kv

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/klauspost/compress/s2"

	"slotd/index"
	"slotd/ingest"
	"slotd/internal/must"
	"slotd/speech"
)

// fuzzValue works beneath a table's checksums. A value is either refused as
// damaged, or is one that the encoder writes and the decoder gives back.
func fuzzValue[T any](f *testing.F, seed T, encode func(T) []byte, decode func([]byte) (T, error)) {
	f.Add(encode(seed))
	f.Fuzz(func(t *testing.T, stored []byte) {
		value, err := decode(stored)
		if err != nil {
			if !errors.Is(err, ErrDamaged) {
				t.Errorf("%v does not say that the state is damaged", err)
			}
			return
		}
		written := encode(value) // bytes are compared, since a NaN equals nothing
		if again, err := decode(written); err != nil || !bytes.Equal(encode(again), written) {
			t.Errorf("%+v came back as %+v (error: %v)", value, again, err)
		}
	})
}

// FuzzRecord takes records as they are before compression, which is the library's work.
func FuzzRecord(f *testing.F) {
	full := speech.Utterance{
		ID: "1", Time: noon, Text: "cheap food", Prompt: "Yes?", NBest: []speech.Hypothesis{{Text: "sheep", Score: -1, Scored: true}},
		Parsed: true, Frames: []speech.Frame{{Name: "Food", Filler: "food", Elements: []speech.Element{{Name: "Descriptor", Text: "cheap"}}}},
		Understood: &speech.Reading{Intent: "inform", Slots: []speech.SlotValue{{Slot: "price", Value: "cheap"}}},
	}
	seed := &record{call: "c", head: true, turns: []turn{{Utterance: &full, source: 1, number: 1}, {Utterance: &speech.Utterance{Time: noon.Add(time.Second)}}}}
	fuzzValue(f, seed, func(r *record) []byte {
		var c codec
		c.encode(r)
		return c.plain
	}, func(plain []byte) (*record, error) {
		r := new(record)
		_, err := new(codec).decode(r, nil, 1, slices.Concat([]byte{0}, s2.Encode(nil, plain))) //nolint:staticcheck // as the codec does
		return r, err
	})
}

func FuzzPage(f *testing.F) {
	fuzzValue(f, []line{{1, 2, 3}, {4, leftOut, 5}, {6, rejected, -7}}, encodePage, decodePage)
}

func FuzzSource(f *testing.F) {
	seed := &ingest.Source{Path: "/calls/a", Stamp: ingest.Stamp{Size: 4, Modified: 5}, Records: 2, CopyOf: "b", Flags: 13}
	fuzzValue(f, seed, func(s *ingest.Source) []byte { return must.Get(encodeSource(s)) },
		func(stored []byte) (*ingest.Source, error) { return decodeWholeSource(1, stored) })
}

func FuzzNeighbors(f *testing.F) {
	fuzzValue(f, []index.Neighbor{{Row: 7, Similarity: 1}, {Row: 1 << 31, Similarity: -0.5}}, encodeNeighbors, decodeNeighbors)
}

func TestAPageHasNoMoreThanItsLines(t *testing.T) {
	full := make([]line, pageLines)
	if got, err := decodePage(encodePage(full)); err != nil || !reflect.DeepEqual(got, full) {
		t.Errorf("a full page gave %d lines and %v", len(got), err)
	}
	if _, err := decodePage(encodePage(append(full, line{}))); !errors.Is(err, ErrDamaged) {
		t.Errorf("one more line gave %v", err)
	}
}
