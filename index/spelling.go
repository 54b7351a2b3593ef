package index

import (
	"bytes"
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"slotd/english"
)

// Vector gives the unit vector of a word or phrase, however the set spells it.
// A phrase that is no key of the set is the normalised mean of those of its
// words that have vectors. The result is the caller's to keep.
func (s *Set) Vector(phrase string) ([]float32, bool) {
	var buffer [8]uint32
	rows := s.appendRows(buffer[:0], phrase)
	if len(rows) == 0 {
		return nil, false
	}
	vector := make([]float32, s.Dim())
	if !s.mean(vector, rows) {
		return nil, false
	}
	return vector, true
}

// appendRows appends a phrase's row or, failing that, the rows of its words.
func (s *Set) appendRows(rows []uint32, phrase string) []uint32 {
	if row, ok := s.Row(phrase); ok {
		return append(rows, row)
	}
	for word := range strings.FieldsSeq(phrase) {
		rows = s.appendWordRows(rows, word)
	}
	return rows
}

// appendWordRows appends a word's row or, failing that, the rows of its parts.
func (s *Set) appendWordRows(rows []uint32, word string) []uint32 {
	if row, ok := s.Row(word); ok {
		return append(rows, row)
	}
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '-' || r == '_' }) {
		if row, ok := s.Row(strings.TrimSuffix(part, "'s")); ok {
			rows = append(rows, row)
		}
	}
	return rows
}

// mean sets dst to the normalised mean of rows, and tells whether they have one.
func (s *Set) mean(dst []float32, rows []uint32) bool {
	clear(dst)
	for _, row := range rows {
		s.matrix.AddTo(dst, row)
	}
	if len(rows) == 1 {
		return true
	}
	var squares float64
	for _, x := range dst {
		squares += float64(x) * float64(x)
	}
	length := math.Sqrt(squares)
	for i, x := range dst {
		dst[i] = float32(float64(x) / length)
	}
	return length > 0
}

// Has tells whether a word or phrase is a key of its own, however the set spells it.
func (s *Set) Has(phrase string) bool {
	_, ok := s.Row(phrase)
	return ok
}

// Row finds the row of a word or phrase that is a key of its own. It tries the
// spelling given, lower case, American spelling, any other case, an underscore
// for a hyphen and, in a set that writes digits as "#", that.
func (s *Set) Row(phrase string) (uint32, bool) {
	phrase = strings.ReplaceAll(strings.TrimSpace(phrase), " ", "_")
	row, match := s.words.find(phrase)
	if match >= lowerCase {
		return row, true
	}
	try := func(spelling string) {
		if spelling != phrase {
			if other, found := s.words.find(spelling); found > match {
				row, match = other, found
			}
		}
	}
	// GoogleNews has "Centre", from the names of buildings, but "centre" means "center".
	try(english.American(strings.ToLower(phrase)))
	if match == absent {
		try(strings.ReplaceAll(phrase, "-", "_"))
	}
	if match == absent && s.masksDigits && digitRun().MatchString(phrase) {
		try(digitRun().ReplaceAllStringFunc(phrase, maskDigits)) // as GoogleNews does
		try(maskDigits(phrase))                                  // as Numberbatch does
	}
	return row, match != absent
}

var digitRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]{2,}`) })

func maskDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return '#'
		}
		return r
	}, text)
}

// masksDigits tells a set that writes numbers as "##" from one in which that is only punctuation.
func (v *vocabulary) masksDigits() bool {
	_, masked := v.find("##")
	_, plain := v.find("10")
	return masked != absent && plain == absent
}

// appendKey appends the form under which a word is looked up: without a language
// prefix, in lower case, and with underscores for spaces.
func appendKey(key, word []byte) []byte {
	for word = withoutPrefix(word); len(word) > 0; {
		r, size := rune(word[0]), 1
		switch {
		case r == ' ':
			r = '_'
		case 'A' <= r && r <= 'Z':
			r += 'a' - 'A'
		case r >= utf8.RuneSelf:
			r, size = utf8.DecodeRune(word)
			r = unicode.ToLower(r)
		}
		key, word = utf8.AppendRune(key, r), word[size:]
	}
	return key
}

// withoutPrefix drops Freebase's and Numberbatch's marks of English.
func withoutPrefix(word []byte) []byte {
	return bytes.TrimPrefix(bytes.TrimPrefix(word, []byte("/c/en/")), []byte("/en/"))
}

// isForeign spots Numberbatch's other languages. Kept, they would fill every
// word's neighbours with its translations.
func isForeign(word []byte) bool {
	rest, found := bytes.CutPrefix(word, []byte("/c/"))
	return found && bytes.IndexByte(rest, '/') > 0 && !bytes.HasPrefix(rest, []byte("en/"))
}
