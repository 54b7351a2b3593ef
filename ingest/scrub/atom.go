package scrub

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"slotd/english"
	"slotd/speech"
)

// An atom is a token, or a part of one that is all letters, all digits or one symbol.
type atom struct {
	text       string // in lower case; digits of any script as ASCII
	start, end int
	kind       speech.Kind
}

// atoms is a text taken apart. Its methods accept any index, so that a rule can
// look to either side without checking for the ends.
type atoms []atom

func split(s string) atoms {
	tokens := speech.AppendTokens(make([]speech.Token, 0, 32), s)
	list := make(atoms, 0, len(tokens)+4)
	for _, token := range tokens {
		if !hasNumber(token) {
			list = append(list, atom{token.Text, token.Start, token.End, token.Kind})
			continue
		}
		for at := token.Start; at < token.End; {
			part := firstAtom(s[:token.End], at)
			if last := len(list) - 1; last >= 0 && part.kind == speech.Number && list[last].kind == speech.Number && list[last].end == at {
				list[last].end = part.end // digits outside ASCII are a token each
			} else {
				list = append(list, part)
			}
			at = part.end
		}
	}
	for i, a := range list {
		if a.kind == speech.Number {
			list[i].text = strings.Map(asciiDigit, s[a.start:a.end])
		}
	}
	return list
}

// hasNumber reports whether a token has digits, or is a number word with an "'s".
func hasNumber(token speech.Token) bool {
	if word, ok := strings.CutSuffix(token.Text, "'s"); ok {
		if _, isCardinal := english.Cardinal(word); isCardinal {
			return true
		}
	}
	return strings.ContainsFunc(token.Text, isDigit)
}

func firstAtom(s string, start int) atom {
	r, size := utf8.DecodeRuneInString(s[start:])
	kind, end := kindOf(r), start+size
	for kind != speech.Symbol && end < len(s) {
		if r, size = utf8.DecodeRuneInString(s[end:]); kindOf(r) != kind {
			break
		}
		end += size
	}
	return atom{strings.ToLower(s[start:end]), start, end, kind}
}

func kindOf(r rune) speech.Kind {
	switch {
	case isDigit(r):
		return speech.Number
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return speech.Word
	}
	return speech.Symbol
}

func isDigit(r rune) bool { return asciiDigit(r) >= 0 }

// asciiDigit gives the ASCII form of a digit of any script, or -1.
func asciiDigit(r rune) rune {
	switch {
	case '0' <= r && r <= '9':
		return r
	case r < utf8.RuneSelf:
		return -1
	case unicode.IsDigit(r):
		// Unicode keeps each script's digits in order, from zero.
		first := r
		for unicode.IsDigit(first - 1) {
			first--
		}
		return '0' + (r-first)%10
	}
	if i := slices.Index(otherDigits, r); i >= 0 {
		return '0' + rune(i%10)
	}
	return -1
}

// otherDigits are read as digits, though Unicode does not class them so.
var otherDigits = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉〇一二三四五六七八九零")

func (a atoms) text(i int) string {
	if i < 0 || i >= len(a) {
		return ""
	}
	return a[i].text
}

func (a atoms) is(i int, kind speech.Kind) bool { return i >= 0 && i < len(a) && a[i].kind == kind }

// touches reports whether atom i follows the one before it with no space.
func (a atoms) touches(i int) bool { return i > 0 && i < len(a) && a[i-1].end == a[i].start }

// skip moves from i in the direction of step, past a few symbols.
func (a atoms) skip(i, step int) int {
	const most = 8 // or a long row of them could be crossed again and again
	for n := 0; n < most && a.is(i, speech.Symbol); n++ {
		i += step
	}
	return i
}

// A span is the atoms from first up to end, and what is to stand in their place.
type span struct {
	first, end int
	mask       string
}

// cover replaces the spans, which are in order. Neighbours with the same mask share one.
func (a atoms) cover(s string, spans []span) string {
	if len(spans) == 0 {
		return s
	}
	var out strings.Builder
	at := 0
	for i, sp := range spans {
		if i == 0 || spans[i-1].mask != sp.mask || a.skip(spans[i-1].end, 1) < sp.first {
			out.WriteString(s[at:a[sp.first].start])
			out.WriteString(sp.mask)
		}
		at = a[sp.end-1].end
	}
	return out.String() + s[at:]
}
