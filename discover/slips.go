package discover

import (
	"iter"
	"maps"
	"slices"
)

// slips finds the common word for which a slip of typing stands: "adddress", "chnage".
// It holds each common word under itself, and under each way of dropping a letter.
type slips map[string]*word

// shortestSlip is the length below which one letter's change makes another word too often.
const shortestSlip = 5

// learnSlips also makes each slip in the vocabulary act as the word that was meant.
func learnSlips(words vocabulary) slips {
	const common = 20 // times said
	s := slips{}
	spellings := slices.Sorted(maps.Keys(words))
	for _, text := range spellings {
		if w := words[text]; w.said >= common && !w.name && len(text) >= shortestSlip && text[0] >= 'a' {
			for short := range shortenings(text) {
				if s[short] == nil || s[short].said < w.said {
					s[short] = w
				}
			}
		}
	}
	for _, text := range spellings {
		if w := words[text]; !w.capitalised {
			s.correct(w)
		}
	}
	return s
}

// correct makes w act as the word of which it is a slip, if it is one.
func (s slips) correct(w *word) {
	const rarer = 10 // times, than the word that was meant
	if w.listed || !w.content() || w.sign != 0 || len(w.text) < shortestSlip {
		return
	}
	for short := range shortenings(w.text) {
		if meant := s[short]; meant != nil && meant.said > rarer*w.said && oneEditApart(w.text, meant.text) {
			*w = *meant
			return
		}
	}
}

// shortenings yields text, and then text without each of its letters in turn.
func shortenings(text string) iter.Seq[string] {
	const longest = 20
	return func(yield func(string) bool) {
		if len(text) > longest || !yield(text) {
			return
		}
		for i := range len(text) {
			if !yield(text[:i] + text[i+1:]) {
				return
			}
		}
	}
}

// oneEditApart allows one letter added, dropped or changed, or two swapped.
func oneEditApart(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b)-len(a) > 1 {
		return false
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) < len(b):
		return a == b[1:]
	case len(a) <= 1:
		return true
	}
	return a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
