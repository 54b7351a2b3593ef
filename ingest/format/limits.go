package format

import (
	"fmt"

	"slotd/speech"
)

// The limits of a record, which docs/input.md states. They are such that
// AppendNative never writes a line longer than maxLine.
const (
	maxLine   = 4 << 20  // bytes of a line
	maxRecord = 1 << 20  // bytes of all the strings that are kept from it
	maxText   = 64 << 10 // bytes of a text, prompt, hypothesis, element or slot value
	maxName   = 1 << 10  // bytes of an id, call, name or filler

	maxHypotheses = 1_000
	maxFrames     = 5_000
	maxElements   = 20_000 // in all of a record's frames
	maxSlots      = 1_000
	maxTokens     = 20_000
)

// The limits of a file.
const (
	maxDocument = 64 << 20 // bytes of a JSON value that is not a line, or of an element of an array
	maxWrapping = 4        // envelopes round a record

	// A gzip file may decompress to maxInflated bytes, or to maxRatio times its size if that is more.
	maxInflated = 64 << 20
	maxRatio    = 250
)

var errLargeRecord = fmt.Errorf("the record holds more text than the limit of %d MiB", maxRecord>>20)

// A budget measures a record's strings, and keeps the first excess.
type budget struct {
	total int
	err   error
}

func (b *budget) spend(what, s string, limit int) {
	b.total += len(s)
	if len(s) > limit && b.err == nil {
		b.err = fmt.Errorf("%s is longer than the limit of %d KiB", what, limit>>10)
	}
}

func (b *budget) count(what string, n, limit int) {
	if n > limit && b.err == nil {
		b.err = fmt.Errorf("the record has more %s than the limit of %d", what, limit)
	}
}

// checkSize applies the limits of a record.
func checkSize(u *speech.Utterance) error {
	b := sizeOf(u)
	if b.err == nil && b.total > maxRecord {
		return errLargeRecord
	}
	return b.err
}

func sizeOf(u *speech.Utterance) (b budget) {
	b.count("hypotheses", len(u.NBest), maxHypotheses)
	b.count("frames", len(u.Frames), maxFrames)
	elements := 0
	b.spend("the id", u.ID, maxName)
	b.spend("the call", u.Call, maxName)
	b.spend("the text", u.Text, maxText)
	b.spend("the prompt", u.Prompt, maxText)
	for _, hypothesis := range u.NBest {
		b.spend("a hypothesis", hypothesis.Text, maxText)
	}
	for _, frame := range u.Frames {
		b.spend("a frame's name", frame.Name, maxName)
		b.spend("a filler", frame.Filler, maxName)
		elements += len(frame.Elements)
		for _, element := range frame.Elements {
			b.spend("a frame element's name", element.Name, maxName)
			b.spend("a frame element", element.Text, maxText)
		}
	}
	b.count("frame elements", elements, maxElements)
	if u.Understood != nil {
		b.count("slots", len(u.Understood.Slots), maxSlots)
		b.spend("the intent", u.Understood.Intent, maxName)
		for _, slot := range u.Understood.Slots {
			b.spend("a slot's name", slot.Slot, maxName)
			b.spend("a slot's value", slot.Value, maxText)
		}
	}
	return b
}
