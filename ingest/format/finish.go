package format

import (
	"cmp"
	"errors"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/scrub"
	"slotd/speech"
)

// errCutShort is wrapped by each fault that more bytes could mend.
var errCutShort = errors.New("cut short")

// finish is the one way from a decoder to the rest of slotd: it gives a record the
// normalised and masked utterance and its fingerprint, or returns the reason to reject it.
func finish(record *Record, turn *dialogue.Turn, e *entry) error {
	u, fault, masked := &turn.Utterance, turn.Fault, false
	if fault == nil {
		fault = checkSize(u)
	}
	if fault == nil {
		if turn.Labels != nil {
			turn.Labels.Text = norm.NFC.String(u.Text)
		}
		masked = scrub.Utterance(u)
		// Scrubbing can lengthen a text, and what is stored must be readable again.
		fault = errors.Join(checkSize(u), checkFrames(u.Frames))
	}
	switch {
	case fault != nil && e.source == nil:
		record.Sum = xxhash.Sum64String(fault.Error())
		return fault
	case fault != nil:
		record.Sum = xxhash.Sum64String(scrub.Text(string(e.source[:min(len(e.source), maxText)])))
		return fault
	case e.plain && !masked:
		record.Sum = xxhash.Sum64(e.source)
	default:
		record.Sum = xxhash.Sum64(AppendNative(nil, u))
	}
	u.Call = cmp.Or(u.Call, turn.Recording)
	record.Utterance, record.Labels = *u, turn.Labels
	return nil
}

func checkFrames(frames []speech.Frame) error {
	for _, frame := range frames {
		if frame.Name == "" {
			return errors.New("a frame has no name")
		}
	}
	return nil
}
