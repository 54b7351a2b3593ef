package scrub

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// escapeSequence matches what a terminal would obey: colours, cursor moves, titles and links.
var escapeSequence = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:\x1b\[|\x{9b})[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-9A-B]`)
})

// normalise gives texts that read alike the same bytes, and removes what cannot be seen.
func normalise(s string) string {
	if isPlain(s) {
		return s
	}
	if strings.ContainsAny(s, "\x1b\u009b") {
		s = escapeSequence().ReplaceAllLiteralString(s, "")
	}
	out := make([]byte, 0, len(s))
	for _, r := range s {
		switch {
		case r > ' ' && r <= '~':
			out = append(out, byte(r))
		case unicode.IsSpace(r):
			if len(out) > 0 && out[len(out)-1] != ' ' {
				out = append(out, ' ')
			}
		case isInvisible(r):
		case isStyled(r):
			for _, plain := range norm.NFKC.String(string(r)) {
				out = utf8.AppendRune(out, asciiPunctuation(plain))
			}
		default:
			out = utf8.AppendRune(out, asciiPunctuation(r))
		}
	}
	return norm.NFC.String(strings.TrimSuffix(string(out), " "))
}

// isPlain reports whether s is printable ASCII with single spaces between its words.
func isPlain(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c-' ' > '~'-' ' || (c-' ')|(previous-' ') == 0 {
			return false
		}
		previous = c
	}
	return previous != ' ' || s == ""
}

func isInvisible(r rune) bool {
	const keycap = '\u20e3'
	return r == utf8.RuneError || r == keycap ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isStyled reports whether r is an ordinary character in another dress. Only
// these get NFKC, which elsewhere changes meaning: it makes "1½" into "11⁄2".
func isStyled(r rune) bool {
	const fullWidthMacron = 0xffe3       // its plain form begins with a space
	return 0x2460 <= r && r <= 0x24ea || // in circles and brackets
		0xfb00 <= r && r <= 0xfb06 || // ligatures
		0xfe50 <= r && r <= 0xfe6b || // small punctuation
		0xff01 <= r && r <= 0xffee && r != fullWidthMacron || // full and half width
		0x1d400 <= r && r <= 0x1d7ff // bold, italic and the like
}

func asciiPunctuation(r rune) rune {
	switch r {
	case '‘', '’', '‛', 'ʼ', '′', '´', '\u1ffd':
		return '\''
	case '“', '”', '„':
		return '"'
	case '\u2010', '\u2011':
		return '-'
	}
	return r
}
