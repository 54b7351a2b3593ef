package discover

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"slotd/english"
	"slotd/speech"
)

// A reader turns texts into tokens. It leaves known as it is, and puts the
// words that it meets beyond those in met.
type reader struct {
	known, met vocabulary
	slips      slips
	raw        []speech.Token
}

// read fills s with the tokens of text. It mends what writers and other
// tokenisers take apart: "do n't", "king 's", "p.m.", "St.", "top-rated".
func (r *reader) read(s *sentence, text string) {
	r.raw = speech.AppendTokens(r.raw[:0], text)
	s.text, s.tokens = text, s.tokens[:0]
	hyphened := false
	for rest := r.raw; len(rest) > 0; {
		first := rest[0]
		if first.Kind == speech.Symbol && isHyphen(text, first) {
			hyphened, rest = true, rest[1:]
			continue
		}
		spelling, n := mend(rest)
		t := token{word: r.word(spelling, first.Kind), start: int32(first.Start), end: int32(rest[n-1].End), hyphened: hyphened}
		if initial, _ := utf8.DecodeRuneInString(text[first.Start:]); unicode.IsUpper(initial) && !isFirstPerson(spelling) {
			before := wordAt(s.tokens, len(s.tokens)-1)
			t.opening = before.has(fullStop) || before.text == ":" && (len(s.tokens) < 2 || !s.tokens[len(s.tokens)-2].capital)
			t.capital = !t.opening
		}
		s.tokens = append(s.tokens, t)
		hyphened, rest = false, rest[n:]
	}
	ignoreShouting(s.tokens)
}

func (r *reader) word(spelling string, kind speech.Kind) *word {
	if w := r.known[spelling]; w != nil {
		return w
	}
	w := r.met[spelling]
	if w == nil {
		w = newWord(strings.Clone(spelling), kind)
		r.met[w.text] = w
		r.slips.correct(w)
	}
	return w
}

func isHyphen(text string, t speech.Token) bool {
	return t.Text == "-" && t.Start > 0 && text[t.Start-1] != ' ' && t.End < len(text) && text[t.End] != ' '
}

func isFirstPerson(spelling string) bool {
	return spelling == "i" || strings.HasPrefix(spelling, "i'")
}

// mend gives the word that raw begins with, and how many of its tokens that takes.
func mend(raw []speech.Token) (string, int) {
	first := raw[0]
	if len(raw) == 1 || first.Kind == speech.Symbol {
		return first.Text, 1
	}
	switch next := raw[1]; next.Text {
	case "n't":
		return first.Text + next.Text, 2
	case "'", `"`:
		if len(raw) > 2 && raw[2].Start == next.End && isClitic(raw[2].Text) {
			return first.Text + "'" + raw[2].Text, 3
		}
	case ".":
		if next.Start != first.End {
			break
		}
		if len(first.Text) == 1 && first.Kind == speech.Word {
			return initials(raw)
		}
		if english.IsAbbreviation(first.Text) {
			return first.Text, 2
		}
	}
	return first.Text, 1
}

func isClitic(text string) bool {
	switch text {
	case "s", "d", "m", "ll", "re", "ve", "clock":
		return true
	}
	return false
}

// initials joins single letters with full stops between them: "p.m.", "D.C".
func initials(raw []speech.Token) (string, int) {
	letters, n := raw[0].Text, 1
	for n+1 < len(raw) && raw[n].Text == "." && len(raw[n+1].Text) == 1 && raw[n+1].Kind == speech.Word && raw[n+1].Start == raw[n].End {
		letters, n = letters+raw[n+1].Text, n+2
	}
	if n < len(raw) && raw[n].Text == "." && letters != "i" {
		n++
	}
	return letters, n
}

// ignoreShouting drops the capitals of a text that has them even on its function words.
func ignoreShouting(tokens []token) {
	with, without := 0, 0
	for _, t := range tokens {
		switch {
		case t.mark || t.opening || t.sign&(figures|clock|nth) != 0 || isFirstPerson(t.text):
		case !t.capital:
			without++
		case !t.content():
			with++
		}
	}
	if with > 1 && with > without {
		for i := range tokens {
			tokens[i].capital = false
		}
	}
}
