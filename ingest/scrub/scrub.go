// Package scrub normalises what was said and masks what is private in it: runs
// of seven or more digits and email addresses, written or spoken. Times, dates,
// amounts and flight numbers are left. Scrubbing twice is the same as scrubbing once.
//
// A text that isSuspect is split into atoms. Atoms make groups ("forty one",
// "10:45"), groups make runs, and a run is masked if too many of its digits are
// unexplained. What was masked in one field of an utterance is a secret, whose
// pieces are then masked in the others.
package scrub

import (
	"iter"
	"strings"

	"slotd/speech"
)

// Text normalises and masks one text.
func Text(s string) string {
	return mask(normalise(s), nil)
}

// Utterance normalises and masks u in place, and reports whether it masked
// anything. It leaves ID and Call as they are.
func Utterance(u *speech.Utterance) (masked bool) {
	for i := range u.Frames {
		u.Frames[i].Filler = strings.ToLower(normalise(u.Frames[i].Filler))
	}
	var said, prompted secrets
	original := u.Text
	for s := range fields(u) {
		found := &said
		if s == &u.Prompt {
			found = &prompted
		}
		if f := fingerprintOf(*s); !f.isInnocent() {
			sent := *s
			if *s = mask(normalise(sent), found); *s == sent {
				f.acquit()
			}
		}
	}
	if said.isEmpty() && prompted.isEmpty() {
		return false
	}
	maskPieces(u, normalise(original), &said, &prompted)
	return true
}

// fields yields each string of u but its ID and Call.
func fields(u *speech.Utterance) iter.Seq[*string] {
	return func(yield func(*string) bool) {
		more := yield(&u.Text) && yield(&u.Prompt)
		for i := range u.NBest {
			more = more && yield(&u.NBest[i].Text)
		}
		for i := range u.Frames {
			frame := &u.Frames[i]
			more = more && yield(&frame.Name) && yield(&frame.Filler)
			for j := range frame.Elements {
				more = more && yield(&frame.Elements[j].Name) && yield(&frame.Elements[j].Text)
			}
		}
		if reading := u.Understood; reading != nil {
			more = more && yield(&reading.Intent)
			for i := range reading.Slots {
				more = more && yield(&reading.Slots[i].Slot) && yield(&reading.Slots[i].Value)
			}
		}
	}
}

// mask masks a normalised text, and adds what it hid to found unless that is nil.
// Hiding one thing can change how its neighbour reads, so it goes on until nothing is left.
func mask(s string, found *secrets) string {
	for isSuspect(s, privateDigits) {
		a := split(s)
		spans := a.private()
		if len(spans) == 0 {
			break
		}
		if found != nil {
			found.add(a, spans)
		}
		s = a.cover(s, spans)
	}
	return s
}

// private gives the addresses and the private numbers, in order.
func (a atoms) private() (spans []span) {
	from := 0
	numbersBefore := func(end int) {
		part := a[from:end]
		for _, r := range part.runs() {
			if part.isPrivate(r) {
				for _, sp := range part.appendSpans(nil, r, plausible) {
					spans = append(spans, span{from + sp.first, from + sp.end, sp.mask})
				}
			}
		}
	}
	for _, email := range a.emails() {
		numbersBefore(email.first)
		spans, from = append(spans, email), email.end
	}
	numbersBefore(len(a))
	return spans
}
