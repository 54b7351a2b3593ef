package scrub

import (
	"strconv"
	"strings"

	"slotd/english"
	"slotd/speech"
)

// A group is a number that is said or written as one: "4111", "forty one",
// "double five", "eight hundred", "10:45".
type group struct {
	first, end int    // its atoms
	digits     string // the digits that it stands for
	spoken     bool
	standing   standing
}

// spokenGroup reads the number words at i.
func (a atoms) spokenGroup(i int) (g group, ok bool) {
	g = group{first: i, end: i + 1, spoken: true}
	if times := repeats(a.text(i)); times > 0 {
		next := a.skipPauses(i + 1)
		digit := a.text(next)
		if n, ok := spokenDigit(digit); ok {
			digit = strconv.Itoa(n)
		} else if !a.is(next, speech.Number) {
			return g, false
		}
		g.digits, g.end = strings.Repeat(digit[:1], times-1)+digit, next+1
		return g, true
	}
	if isZero(a.text(i)) {
		g.digits = "0"
		return g, true
	}
	value, end, ok := a.belowThousand(i)
	if !ok {
		return g, false
	}
	if total, last := a.withScales(value, end); last > end {
		g.digits, g.end = strconv.FormatInt(total, 10), last
		return g, true
	}
	// "Eight hundred five five five" begins 800, not 805.
	if a.text(i+1) == "hundred" && a.text(i+2) != "and" && end > i+2 && (value%100 < 10 || value/100 == 8 || value/100 == 9) {
		value, end = value/100*100, i+2
	}
	g.digits, g.end = strconv.Itoa(value), end
	return g, true
}

// belowHundred reads "seven", "forty" or "forty-one".
func (a atoms) belowHundred(i int) (value, end int, ok bool) {
	value, ok = english.Cardinal(a.text(i))
	next := i + 1
	if a.text(next) == "-" {
		next++
	}
	if unit, isUnit := english.Cardinal(a.text(next)); value >= 20 && isUnit && unit >= 1 && unit <= 9 {
		return value + unit, next + 1, true
	}
	return value, i + 1, ok
}

// belowThousand also reads "a hundred and five", and "twelve hundred".
func (a atoms) belowThousand(i int) (value, end int, ok bool) {
	value, end, ok = a.belowHundred(i)
	if _, isScale := english.Scale(a.text(i)); isScale {
		value, end, ok = 1, i, true
	}
	if !ok || a.text(end) != "hundred" {
		return value, end, ok
	}
	end++
	if rest, last, ok := a.belowHundred(a.afterAnd(end)); ok && rest > 0 && a.text(last) != "hundred" {
		return value*100 + rest, last, true
	}
	return value * 100, end, true
}

// withScales reads on from a number that ends before i, through "million" and "thousand".
func (a atoms) withScales(value, i int) (total int64, end int) {
	end = i
	for previous := 0; ; {
		scale, ok := english.Scale(a.text(i))
		switch {
		case !ok || scale == 100:
			return total + int64(value), i
		case previous != 0 && scale >= previous:
			return total, end // another number has begun
		}
		total, previous, end = total+int64(value)*int64(scale), scale, i+1
		// In "two thousand five five five" the fives are digits of their own.
		if value, i, ok = a.belowThousand(a.afterAnd(end)); !ok || i == end+1 && value < 10 && a.isSpokenDigit(i) {
			return total, end
		}
	}
}

func (a atoms) afterAnd(i int) int {
	if a.text(i) == "and" {
		return i + 1
	}
	return i
}

func (a atoms) isSpokenDigit(i int) bool {
	_, ok := spokenDigit(a.text(i))
	return ok
}

func spokenDigit(word string) (int, bool) {
	n, ok := english.Cardinal(word)
	return n, ok && n < 10 || isZero(word)
}

// isZero knows the words for 0 other than "zero".
func isZero(word string) bool {
	switch word {
	case "oh", "o", "nought", "naught", "nil":
		return true
	}
	return false
}

func repeats(word string) int {
	switch word {
	case "double":
		return 2
	case "triple", "treble":
		return 3
	case "quadruple":
		return 4
	}
	return 0
}

// misheard gives the digit that a recogniser may have written as word.
func misheard(word string) string {
	switch word {
	case "won":
		return "1"
	case "to", "too":
		return "2"
	case "for", "fore":
		return "4"
	case "ate":
		return "8"
	}
	return ""
}

// skipPauses moves past what may come between the digits of one number.
func (a atoms) skipPauses(i int) int {
	for a.isPause(i) {
		i++
	}
	return i
}

func (a atoms) isPause(i int) bool {
	switch word := a.text(i); word {
	case "um", "umm", "uh", "uhh", "uhm", "er", "err", "erm", "ah", "eh", "em", "hm", "hmm", "mm", "mhm",
		"dash", "hyphen", "dot", "slash", "space", "comma":
		return true
	default:
		return a.is(i, speech.Symbol) || a.is(i, speech.Mark) && word != speech.MaskedNumber && word != speech.MaskedEmail
	}
}

// isAside knows the words that come between digits as they are dictated, but
// also between numbers that have nothing to do with each other.
func isAside(word string) bool {
	switch word {
	case "and", "then", "next", "sorry", "no", "yes", "yeah", "okay", "ok", "like", "wait", "i", "mean",
		"it's", "that's", "followed", "by", "point":
		return true
	}
	return false
}
