package scrub

import (
	"strconv"
	"strings"

	"slotd/english"
	"slotd/speech"
)

// explainStart marks the first groups of a run by the words that lead up to it.
func (a atoms) explainStart(r run) {
	before := a.skip(r[0].first-1, -1)
	_, afterMonth := english.Month(a.text(before))
	switch word := a.text(before); {
	case afterMonth:
		if !r.beginsWithYear() && isDay(r[0].digits) {
			r[:1].raise(plausible)
			r = r[1:]
		}
		r.explainYear()
	case a.isOrdinal(before):
		r.explainYear()
	case word == "flights":
		for ; len(r) > 0 && isFlight(r[0].digits) && (len(r) == 1 || a.text(r[0].end) == ","); r = r[1:] {
			r[:1].raise(plausible)
		}
	case a.followsFlight(r[0].first):
		r.explain(4, isFlight)
	case word == "between" || word == "from":
		if low, high, ok := a.writtenRange(r); ok && isPair(low, high) {
			r.raise(plausible)
		}
	}
}

// explainEnd marks the last groups of a run by the words that follow it.
func (a atoms) explainEnd(r run) {
	last := r[len(r)-1:]
	after := last[0].end
	_, beforeMonth := english.Month(a.text(after))
	switch word, next := a.text(after), a.text(a.skip(after+1, 1)); {
	case word == "am" && next != "i", word == "pm", word == "o'clock", word == "hrs", (word == "a" || word == "p") && next == "m":
		if low, high, ok := a.writtenRange(r); ok && isTime(low) && isTime(high) {
			r.raise(plausible)
		}
		for i := max(0, len(r)-3); i < len(r); i++ {
			if isTime(r[i:].digits(public)) {
				r[i:].raise(plausible)
			}
		}
	case beforeMonth, a.isOrdinal(after) && (a.touches(after) || last[0].digits == "20" || last[0].digits == "30"):
		last.explain(1, isDay)
	}
}

// writtenRange gives the ends of a run that is two numbers with a dash between.
func (a atoms) writtenRange(r run) (low, high string, ok bool) {
	first := r[0].first
	low, high = a.text(first), a.text(first+2)
	return low, high, r[len(r)-1].end == first+3 && a.is(first, speech.Number) && a.is(first+2, speech.Number) &&
		strings.ContainsAny(a.text(first+1), "-–—") && len(low) <= 4 && len(high) <= 4
}

// explain marks as many groups at the start of r as fit, up to the given number.
func (r run) explain(groups int, fits func(digits string) bool) {
	for n := min(len(r), groups); n > 0; n-- {
		if fits(r[:n].digits(public)) {
			r[:n].raise(plausible)
			return
		}
	}
}

// explainYear marks "2024", "twenty twenty four" or "nineteen oh five" at the start of r.
func (r run) explainYear() {
	if len(r) > 0 && r[0].spoken && len(r[0].digits) == 2 {
		r.explain(3, isYear)
	} else {
		r.explain(1, isYear)
	}
}

func (r run) raise(to standing) {
	for i := range r {
		r[i].standing = max(r[i].standing, to)
	}
}

// beginsWithYear tells "march twenty twenty four" from "march twenty twenty twenty four".
func (r run) beginsWithYear() bool {
	return len(r) > 1 && isYear(r[:2].digits(public)) && (len(r) == 2 || !isYear(r[1:3].digits(public)))
}

// followsFlight allows for "flight number", an airline's code and "1234 and" before the atom at i.
func (a atoms) followsFlight(i int) bool {
	const longestList = 16
	for start := i; start-i < longestList && (a.text(i-1) == "and" || a.text(i-1) == "or") && a.is(i-2, speech.Number); {
		i -= 2
	}
	i = a.skip(i-1, -1)
	if a.is(i, speech.Word) && len(a.text(i)) == 2 && !english.IsFunctionWord(a.text(i)) {
		i--
	}
	if word := a.text(i); word == "number" || word == "numbers" || word == "no" {
		i--
	}
	return a.text(i) == "flight" || a.text(i) == "flights"
}

// isOrdinal knows "third", and the end of "3rd".
func (a atoms) isOrdinal(i int) bool {
	switch a.text(i) {
	case "st", "nd", "rd", "th":
		return a.touches(i)
	}
	_, ok := english.Ordinal(a.text(i))
	return ok
}

func isDay(digits string) bool  { return len(digits) <= 2 && within(digits, 1, 31) }
func isYear(digits string) bool { return len(digits) == 4 && within(digits, 1900, 2099) }

func isTime(digits string) bool {
	if len(digits) <= 2 {
		return within(digits, 1, 24)
	}
	minutes := len(digits) - 2
	return minutes <= 2 && within(digits[:minutes], 0, 24) && within(digits[minutes:], 0, 59)
}

func isFlight(digits string) bool { return len(digits) <= 4 }

// isPair knows two numbers that people name together: round amounts, or times or
// years in order.
func isPair(low, high string) bool {
	return strings.HasSuffix(low, "0") && strings.HasSuffix(high, "0") ||
		len(low) == 4 && len(high) == 4 && low < high && (isTime(low) && isTime(high) || isYear(low) && isYear(high))
}

func within(digits string, least, most int) bool {
	n, err := strconv.Atoi(digits)
	return err == nil && least <= n && n <= most
}
