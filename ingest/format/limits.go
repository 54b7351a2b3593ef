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

// checkSize applies the limits on length. Those on counts apply while a list is read.
func checkSize(u *speech.Utterance) error {
	var b budget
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
		for _, element := range frame.Elements {
			b.spend("a frame element's name", element.Name, maxName)
			b.spend("a frame element", element.Text, maxText)
		}
	}
	if u.Understood != nil {
		b.spend("the intent", u.Understood.Intent, maxName)
		for _, slot := range u.Understood.Slots {
			b.spend("a slot's name", slot.Slot, maxName)
			b.spend("a slot's value", slot.Value, maxText)
		}
	}
	if b.err == nil && b.total > maxRecord {
		return fmt.Errorf("the record holds more text than the limit of %d MiB", maxRecord>>20)
	}
	return b.err
}
