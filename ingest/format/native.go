package format

import (
	"errors"
	"fmt"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
	"slotd/ingest/format/when"
	"slotd/speech"
)

// A nativeRecord is a line of slotd's own format while its keys are being read.
type nativeRecord struct {
	speech.Utterance
	hasText, hasNBest bool
}

func readNative(c *cursor) speech.Utterance {
	var r nativeRecord
	for key := range c.object("the record") {
		r.readKey(c, key)
	}
	return r.finish(c)
}

// readNativeWords leaves the time to a reader that knows more ways of writing one.
func readNativeWords(c *cursor) speech.Utterance {
	var r nativeRecord
	for key := range c.object("the record") {
		if string(key) == "time" {
			c.value()
		} else {
			r.readKey(c, key)
		}
	}
	return r.finish(c)
}

func (r *nativeRecord) finish(c *cursor) speech.Utterance {
	if !r.hasText && !r.hasNBest {
		c.fail(errOtherShape)
	}
	if !r.hasText && len(r.NBest) > 0 {
		r.Text = r.NBest[0].Text
	}
	return r.Utterance
}

func (r *nativeRecord) readKey(c *cursor, key []byte) {
	switch string(key) {
	case "id":
		r.ID = c.literal(`"id"`)
	case "call":
		r.Call = c.literal(`"call"`)
	case "time":
		var err error
		r.Time, err = when.Parse(c.literal(`"time"`), c.order)
		c.fail(err)
	case "text":
		r.Text, r.hasText = c.text(`"text"`), true
	case "prompt":
		r.Prompt = c.text(`"prompt"`)
	case "nbest":
		r.NBest, r.hasNBest = readNBest(c), true
	case "frames":
		r.Frames, r.Parsed = nil, true
		for range c.list(`"frames"`, maxFrames) {
			r.Frames = append(r.Frames, readFrame(c))
		}
	case "understood":
		r.Understood = readReading(c)
	default:
		c.telltale = c.telltale || systems.IsTelltale(key) || isSpeakerKey(string(key)) || string(key) == "tokens" || string(key) == "transcription"
		c.value()
	}
}

// readNBest puts the list in order of score, if every entry has one.
func readNBest(c *cursor) []speech.Hypothesis {
	list := make([]speech.Hypothesis, 0, 16)
	for range c.list(`"nbest"`, maxHypotheses) {
		list = append(list, readHypothesis(c))
	}
	dialogue.Rank(list)
	return append([]speech.Hypothesis(nil), list...)
}

func readHypothesis(c *cursor) (h speech.Hypothesis) {
	hasText := false
	if c.kind() == '"' {
		return speech.Hypothesis{Text: c.text("a hypothesis")}
	}
	for key := range c.object(`an entry of "nbest" that is not a string`) {
		switch string(key) {
		case "text":
			h.Text, hasText = c.text(`a hypothesis's "text"`), true
		case "score":
			h.Score, h.Scored = c.number(`a hypothesis's "score"`), true
		default:
			c.value()
		}
	}
	if !hasText {
		c.fail(errors.New(`an entry of "nbest" has no "text"`))
	}
	return h
}

func readFrame(c *cursor) (frame speech.Frame) {
	hasFiller := false
	for key := range c.object(`an entry of "frames"`) {
		switch string(key) {
		case "frame":
			frame.Name = c.text(`"frame"`)
		case "filler":
			frame.Filler, hasFiller = c.literal(`"filler"`), true
		case "elements":
			frame.Elements = readElements(c)
		default:
			c.value()
		}
	}
	if frame.Name == "" || !hasFiller {
		c.fail(errors.New(`each entry of "frames" needs a "frame" and a "filler"`))
	}
	return frame
}

func readElements(c *cursor) (elements []speech.Element) {
	for range c.list(`"elements"`, maxElements) {
		var element speech.Element
		for key := range c.object(`an entry of "elements"`) {
			switch string(key) {
			case "name":
				element.Name = c.text(`an element's "name"`)
			case "text":
				element.Text = c.literal(`an element's "text"`)
			default:
				c.value()
			}
		}
		elements = append(elements, element)
	}
	c.countElements(len(elements))
	return elements
}

func (c *cursor) countElements(n int) {
	if c.elements += n; c.elements > maxElements {
		c.fail(fmt.Errorf("the frames have more elements than the limit of %d", maxElements))
	}
}

func readReading(c *cursor) *speech.Reading {
	var reading speech.Reading
	for key := range c.object(`"understood"`) {
		switch string(key) {
		case "intent":
			reading.Intent = c.literal(`"intent"`)
		case "missed":
			reading.Missed = c.boolean(`"missed"`)
		case "slots":
			reading.Slots = nil
			for range c.list(`"slots" in "understood"`, maxSlots) {
				if slot, filled := readSlot(c); filled {
					reading.Slots = append(reading.Slots, slot)
				}
			}
		default:
			c.value()
		}
	}
	return &reading
}

// readSlot reports whether the slot has a value: bots also list their unfilled slots.
func readSlot(c *cursor) (slot speech.SlotValue, filled bool) {
	named := false
	for key := range c.object(`an entry of "slots" in "understood"`) {
		switch string(key) {
		case "slot":
			slot.Slot, named = c.text(`"slot"`), true
		case "value":
			if kind := c.kind(); kind == 't' || kind == 'f' {
				slot.Value = string(c.value())
			} else {
				slot.Value = c.literal(`a slot's "value"`)
			}
			filled = true
		default:
			c.value()
		}
	}
	if !named {
		c.fail(errors.New(`an entry of "slots" in "understood" has no "slot"`))
	}
	return slot, filled
}
