package speech

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// What masking leaves in place of private data. Each is one token of kind Mark.
const (
	MaskedNumber = "[number]"
	MaskedEmail  = "[email]"
)

// A Kind is a class of token.
type Kind uint8

// The kinds of token.
const (
	Word   Kind = iota // begins with a letter: "thai", "don't", "b12"
	Number             // begins with a digit: "7", "10:45", "1,180.50", "3rd", "5pm"
	Symbol             // any other single character but a space: ",", "$", "-"
	Mark               // a bracketed note that nobody said: "[number]", "<unk>", "[noise]"
)

// A Token is a word, number, symbol or mark of a text.
type Token struct {
	Text       string // in lower case
	Start, End int    // text[Start:End] is the token as written
	Kind       Kind
}

// longestMark keeps a bracketed aside of real words from passing as a mark.
const longestMark = 24

// AppendTokens appends the tokens of text to dst. It expects normalised text,
// in which apostrophes are ASCII.
func AppendTokens(dst []Token, text string) []Token {
	for at := 0; at < len(text); {
		// Most of a call is words of small ASCII letters between spaces, which need no more than this.
		end := at
		for end < len(text) && text[end]-'a' < 26 {
			end++
		}
		if end == len(text) || text[end] == ' ' {
			if end > at {
				dst = append(dst, Token{Text: text[at:end], Start: at, End: end})
			}
			at = end + 1
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		kind, end := Symbol, at+size
		switch {
		case unicode.IsSpace(r):
			at = end
			continue
		case isDigit(text[at]):
			kind, end = Number, wordEnd(text, at)
		case unicode.IsLetter(r):
			kind, end = Word, wordEnd(text, at)
		case r == '[' || r == '<':
			if n := markLength(text[at:]); n > 0 {
				kind, end = Mark, at+n
			}
		}
		dst = append(dst, Token{Text: strings.ToLower(text[at:end]), Start: at, End: end, Kind: kind})
		at = end
	}
	return dst
}

// wordEnd finds the end of the word or number at start. An apostrophe between
// letters, and a separator between digits, are inside it.
func wordEnd(text string, start int) int {
	at := start
	for at < len(text) {
		c := text[at]
		switch {
		case isLetter(c) || isDigit(c):
			at++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[at:])
			if !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
				return at
			}
			at += size
		case at+1 < len(text) && joins(text[at-1], c, text[at+1]):
			at++
		default:
			return at
		}
	}
	return at
}

func joins(before, c, after byte) bool {
	switch c {
	case '\'':
		return isLetter(after)
	case ':', '.', ',', '/':
		return isDigit(before) && isDigit(after)
	}
	return false
}

// markLength is the length of the mark that text begins with, or 0.
func markLength(text string) int {
	closer := byte(']')
	if text[0] == '<' {
		closer = '>'
	}
	for i := 1; i < min(len(text), longestMark); i++ {
		switch c := text[i]; {
		case c == closer && i > 1:
			return i + 1
		case !isLetter(c) && c != '_' && c != '-':
			return 0
		}
	}
	return 0
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
