package scrub

import (
	"strings"
	"unicode/utf8"

	"slotd/english"
)

// isSuspect reports whether a normalised text may have an address, or a number of
// least digits. It spares nearly all texts from being taken apart.
func isSuspect(s string, least int) bool {
	digits, afterAt := 0, false
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case isLetter(c):
			start := i
			for i+1 < len(s) && isLetter(s[i+1]) {
				i++
			}
			word := s[start : i+1]
			if afterAt && mayBeInDomain(strings.ToLower(word)) {
				return true
			}
			afterAt = afterAt || len(word) == 2 && word[0]|lowerCase == 'a' && word[1]|lowerCase == 't'
			if digits > 0 && len(word) <= 4 && misheard(strings.ToLower(word)) != "" {
				digits++
			} else if mayBeNumber(word) {
				digits += mostDigits(strings.ToLower(word))
			}
		case '0' <= c && c <= '9':
			digits++
		case c == '@' || c >= utf8.RuneSelf:
			return true
		}
	}
	return digits >= least
}

// lowerCase is the bit that puts an ASCII letter in lower case.
const lowerCase = 0x20

func isLetter(c byte) bool { return (c|lowerCase)-'a' < 26 }

// mayBeInDomain counts a single letter, since a domain may be spelt.
func mayBeInDomain(word string) bool {
	return word == "dot" || word == "dotcom" || word == "mail" || len(word) == 1 && word != "a" || isTopLevel(word) || isProvider(word)
}

// mayBeNumber tells most words from number words by their first letters, which is
// much quicker than looking them up.
func mayBeNumber(word string) bool {
	if len(word) < 3 {
		return word[0]|lowerCase == 'o'
	}
	start := [3]byte{word[0] | lowerCase, word[1] | lowerCase, word[2] | lowerCase}
	switch string(start[:]) {
	case "zer", "one", "two", "thr", "fou", "fiv", "six", "sev", "eig", "nin", "ten", "ele", "twe", "fif",
		"hun", "tho", "mil", "bil", "dou", "tri", "tre", "qua", "nou", "nau", "nil":
		return true
	case "thi", "for":
		return len(word) > 4
	}
	return false
}

// mostDigits is the most digits that a word can add to a number.
func mostDigits(word string) int {
	if _, ok := spokenDigit(word); ok {
		return 1
	}
	if _, ok := english.Cardinal(word); ok {
		return 2
	}
	if _, ok := english.Scale(word); ok {
		return 4 // larger scales make an amount
	}
	return max(0, repeats(word)-1)
}
