package scrub

import (
	"slices"
	"strings"

	"slotd/english"
	"slotd/speech"
)

// longestGram is the length of the stretches by which a number is remembered,
// so that looking for a piece costs the same however much was masked.
const longestGram = 4

// secrets is what has been masked in an utterance. The zero value is empty.
type secrets struct {
	hidden []secret

	// Set by index, since most utterances have nothing else that could be a piece.
	grams map[string]bool   // each stretch of up to longestGram digits
	words map[string]string // each word and group of digits, with its mask
}

type secret struct {
	atoms
	mask string
}

func (s *secrets) isEmpty() bool { return len(s.hidden) == 0 }

func (s *secrets) add(a atoms, spans []span) {
	for _, sp := range spans {
		s.hidden = append(s.hidden, secret{a[sp.first:sp.end], sp.mask})
	}
}

// has reports whether some secret has a mask.
func (s *secrets) has(mask string) bool {
	return slices.ContainsFunc(s.hidden, func(x secret) bool { return x.mask == mask })
}

// index comes after the last add.
func (s *secrets) index() {
	if s.words != nil || s.isEmpty() {
		return
	}
	s.grams, s.words = make(map[string]bool), make(map[string]string)
	for _, sp := range s.hidden {
		hidden := sp.atoms
		var name strings.Builder // "john smith" may be "johnsmith" elsewhere
		for i, x := range hidden {
			switch {
			case x.text == "@" || x.text == "at":
				s.words[name.String()] = sp.mask
				name.Reset()
			case !hidden.isPause(i) && !hidden.joinsWords(i) && !isAside(x.text):
				name.WriteString(x.text)
				if sp.mask == speech.MaskedNumber || len(x.text) == 1 || !english.IsFunctionWord(x.text) {
					s.words[x.text] = sp.mask
				}
			}
		}
		if sp.mask == speech.MaskedNumber {
			for _, r := range hidden.runs() {
				s.addDigits(r.digits(public))
			}
		}
	}
}

func (s *secrets) addDigits(digits string) {
	for i := range len(digits) {
		for end := i + 1; end <= min(len(digits), i+longestGram); end++ {
			s.grams[digits[i:end]] = true
		}
	}
}

// maskOf gives the mask of the secret that has a word, or "".
func (s *secrets) maskOf(word string) string {
	s.index()
	return s.words[word]
}

// contains reports whether digits could be a piece of a masked number.
func (s *secrets) contains(digits string) bool {
	s.index()
	n := min(len(digits), longestGram)
	for i := 0; i+n <= len(digits); i++ {
		if !s.grams[digits[i:i+n]] {
			return false
		}
	}
	return true
}

// resembles reports whether digits could be a masked number, or part of one, misheard.
func (s *secrets) resembles(digits string) bool {
	const shared = 3
	if s.index(); len(digits) > longestGram {
		return len(s.grams) > 0
	}
	for i := 0; i+shared <= len(digits); i++ {
		if s.grams[digits[i:i+shared]] {
			return true
		}
	}
	return false
}
