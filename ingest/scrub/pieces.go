package scrub

import (
	"strings"

	"slotd/speech"
)

// maskPieces masks what is too short to be private by itself, but gives away part
// of a secret. original is the utterance's text before it was masked.
func maskPieces(u *speech.Utterance, original string, said, prompted *secrets) {
	sentences := []*string{&u.Text}
	for i := range u.NBest {
		sentences = append(sentences, &u.NBest[i].Text)
	}
	if !said.isEmpty() {
		maskMishearings(sentences, said)
		maskFragments(u, original, said)
	}
	// "Ending 4567" repeats part of a secret, whoever said that.
	isRepeat := func(digits string) bool {
		return len(digits) >= longestGram && (said.contains(digits) || prompted.contains(digits))
	}
	for s := range fields(u) {
		if isSuspect(*s, longestGram) {
			*s = maskRuns(*s, unexplained, isRepeat)
		}
	}
}

// maskMishearings masks the rival hypotheses in which a secret came out too short,
// or too broken up, to be known for one.
func maskMishearings(sentences []*string, said *secrets) {
	p := pieces{secrets: said, shown: make(map[string]bool)}
	for _, s := range sentences {
		if strings.Contains(*s, speech.MaskedEmail) {
			p.show(*s)
		}
		if strings.Contains(*s, speech.MaskedNumber) {
			continue
		}
		var all strings.Builder
		for _, r := range split(*s).runs() {
			all.WriteString(r.digits(unexplained))
		}
		if said.resembles(all.String()) {
			*s = maskRuns(*s, unexplained, func(digits string) bool { return said.contains(digits) || said.resembles(digits) })
		}
	}
	for _, s := range sentences {
		*s = p.maskWords(*s, speech.MaskedEmail)
	}
}

// maskFragments masks the pieces in fillers, elements and slots' values.
func maskFragments(u *speech.Utterance, original string, said *secrets) {
	inText := pieces{secrets: said, shown: make(map[string]bool)}
	inText.show(u.Text)
	for i, hidden := range hiddenFillers(u.Frames, original, u.Text) {
		frame, p := &u.Frames[i], inText
		if hidden {
			p.shown = nil
		}
		frame.Filler = p.maskFragment(frame.Filler)
		for j := range frame.Elements {
			frame.Elements[j].Text = p.maskFragment(frame.Elements[j].Text)
		}
	}
	if u.Understood != nil {
		for i := range u.Understood.Slots {
			u.Understood.Slots[i].Value = inText.maskFragment(u.Understood.Slots[i].Value)
		}
	}
}

// maskRuns masks each run whose digits, of the groups that stand no higher than most, are a piece.
func maskRuns(s string, most standing, isPiece func(digits string) bool) string {
	a := split(s)
	var spans []span
	for _, r := range a.runs() {
		if digits := r.digits(most); digits != "" && isPiece(digits) {
			spans = a.appendSpans(spans, r, most)
		}
	}
	return mask(a.cover(s, spans), nil)
}

// pieces tells a piece of a secret from what the masked text shows anyway: the
// "two" of "a table for two, on five five five two one two one".
type pieces struct {
	*secrets
	shown map[string]bool // words, pairs of words, and the digits of numbers
}

func (p pieces) show(s string) {
	a := split(s)
	for i, x := range a {
		p.shown[x.text], p.shown[x.text+" "+a.text(i+1)] = true, true
	}
	for _, r := range a.runs() {
		p.shown[r.digits(public)] = true
		for _, g := range r {
			p.shown[g.digits] = true
		}
	}
}

// isShown reports whether atom i is shown, and beside the same neighbours.
func (p pieces) isShown(a atoms, i int) bool {
	return p.shown[a[i].text] &&
		(i == 0 || p.shown[a[i-1].text+" "+a[i].text]) &&
		(i == len(a)-1 || p.shown[a[i].text+" "+a[i+1].text])
}

// maskFragment masks the pieces in a filler, an element or a slot's value. These
// may be cut from the middle of a secret, or give its words as digits.
func (p pieces) maskFragment(s string) string {
	s = maskRuns(s, plausible, func(digits string) bool {
		return !p.shown[digits] && (p.contains(digits) || len(digits) > longestGram && p.resembles(digits))
	})
	return p.maskWords(p.maskWords(s, speech.MaskedEmail), speech.MaskedNumber)
}

// maskWords masks the words of those secrets that have the given mask.
func (p pieces) maskWords(s, with string) string {
	if !p.has(with) {
		return s
	}
	a := split(s)
	isPublic := make([]bool, len(a))
	for _, r := range a.runs() {
		for _, g := range r {
			for i := g.first; i < g.end; i++ {
				isPublic[i] = g.standing == public
			}
		}
	}
	var spans []span
	for i, x := range a {
		if p.maskOf(x.text) == with && !isPublic[i] && !p.isShown(a, i) {
			spans = append(spans, span{i, i + 1, with})
		}
	}
	return mask(a.cover(s, spans), nil)
}

// hiddenFillers finds the frames evoked by a masked word that the text also has in
// the open. A parser gives each spoken digit a frame, and leaving the wrong "two"
// would tell its place in the number.
func hiddenFillers(frames []speech.Frame, original, masked string) []bool {
	hidden := make([]bool, len(frames))
	if len(frames) == 0 {
		return hidden
	}
	uses := make(map[string][]int)
	for i, frame := range frames {
		uses[frame.Filler] = append(uses[frame.Filler], i)
	}
	open := make(map[string]int)
	for _, x := range split(masked) {
		open[x.text]++
	}
	a := split(original)
	isMasked := make([]bool, len(a))
	for _, sp := range a.private() {
		for i := sp.first; i < sp.end; i++ {
			isMasked[i] = true
		}
	}
	occurrences := make(map[string][]bool)
	for i, x := range a {
		occurrences[x.text] = append(occurrences[x.text], isMasked[i])
	}
	for word, inText := range occurrences {
		if len(uses[word]) > open[word] && len(inText) > open[word] {
			for n, frame := range uses[word] {
				hidden[frame] = len(uses[word]) != len(inText) || inText[n]
			}
		}
	}
	return hidden
}
