package format

import (
	"errors"

	"github.com/cespare/xxhash/v2"

	"slotd/ingest/scrub"
	"slotd/speech"
)

// errCutShort is wrapped by each fault that more bytes could mend.
var errCutShort = errors.New("cut short")

// A draft is a record as a decoder found it, not yet masked.
type draft struct {
	utterance speech.Utterance
	fault     error  // why it is rejected
	source    []byte // its text in the file; valid until the next record is read
	line      int
	open      bool
}

// finish is the one way from a decoder to the rest of slotd: it gives the
// normalised and masked utterance and its fingerprint, or the reason to reject it.
func (d *draft) finish() (speech.Utterance, uint64, error) {
	u := &d.utterance
	if d.fault == nil {
		d.fault = checkSize(u)
	}
	if d.fault == nil {
		masked := scrub.Utterance(u)
		// Scrubbing can lengthen a text, and what is stored must be readable again.
		d.fault = errors.Join(checkSize(u), checkFrames(u.Frames))
		switch {
		case d.fault == nil && masked:
			return *u, xxhash.Sum64(AppendNative(nil, u)), nil
		case d.fault == nil:
			return *u, xxhash.Sum64(d.source), nil
		}
	}
	start := d.source[:min(len(d.source), maxText)]
	return speech.Utterance{}, xxhash.Sum64String(scrub.Text(string(start))), d.fault
}

func checkFrames(frames []speech.Frame) error {
	for _, frame := range frames {
		if frame.Name == "" {
			return errors.New("a frame has no name")
		}
	}
	return nil
}
