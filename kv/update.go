package kv

import (
	"slotd/speech"
	"slotd/tally"
)

// An Update says what a commit changed.
type Update struct {
	Totals Totals
	Frames tally.Delta

	edited []*draft
}

// An Edit is a piece of a call that entered or left the store. Any change to a
// call is its old piece leaving and its new one entering.
type Edit struct {
	speech.Piece
	Sign int64 // +1 or -1

	record, version uint64
}

// Edited reports whether any utterance changed.
func (u *Update) Edited() bool { return len(u.edited) > 0 }

// Edits copies out how the utterances changed. It must be called before a
// committed batch is used for anything else.
func (u *Update) Edits() (edits []Edit) {
	for _, d := range u.edited {
		for _, piece := range d.before {
			edits = append(edits, Edit{piece, -1, d.number, u.Totals.Version})
		}
		for piece := range d.pieces(d.utterances()) {
			edits = append(edits, Edit{piece, +1, d.number, u.Totals.Version})
		}
	}
	return edits
}
