// Package scrub normalises what was said and masks what is private in it: runs
// of seven or more digits and email addresses, written or spoken. Times, dates,
// amounts and flight numbers are left. Scrubbing twice is the same as scrubbing once.
//
// A text that isSuspect is split into atoms. Atoms make groups ("forty one",
// "10:45"), groups make runs, and a run is masked if too many of its digits are
// unexplained. What was masked in one field of an utterance is a secret, whose
// pieces are then masked in the others.
package scrub

import "slotd/speech"

// Text normalises and masks one text.
func Text(s string) string {
	return mask(normalise(s), nil)
}

// Utterance normalises and masks u in place, and reports whether it masked
// anything. It leaves ID and Call as they are.
func Utterance(u *speech.Utterance) (masked bool) {
	var said, prompted secrets
	scrub := func(s *string) { *s = mask(normalise(*s), &said) }
	u.Prompt = mask(normalise(u.Prompt), &prompted)
	text := normalise(u.Text)
	u.Text = mask(text, &said)
	for i := range u.NBest {
		scrub(&u.NBest[i].Text)
	}
	for i := range u.Frames {
		frame := &u.Frames[i]
		scrub(&frame.Name)
		frame.Filler = mask(lower(frame.Filler), &said)
		for j := range frame.Elements {
			scrub(&frame.Elements[j].Name)
			scrub(&frame.Elements[j].Text)
		}
	}
	if reading := u.Understood; reading != nil {
		scrub(&reading.Intent)
		for i := range reading.Slots {
			scrub(&reading.Slots[i].Slot)
			scrub(&reading.Slots[i].Value)
		}
	}
	if said.isEmpty() && prompted.isEmpty() {
		return false
	}
	maskPieces(u, text, &said, &prompted)
	return true
}

// mask masks a normalised text, and adds what it hid to found unless that is nil.
// Hiding one thing can change how its neighbour reads, so it goes on until nothing is left.
func mask(s string, found *secrets) string {
	for isSuspect(s) {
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
