package scrub

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"slotd/english"
	"slotd/speech"
)

// A standing says how sure it is that a group is no part of a private number.
type standing uint8

const (
	unexplained standing = iota
	plausible            // the words around it make it a day, a year, a time or a flight
	public               // it is written as a date, a time or an amount, and never masked
)

// shapes are the ways of writing a group that set it apart from a private number.
var shapes = sync.OnceValue(func() (s struct{ public, plausible, amount *regexp.Regexp }) {
	const (
		day    = `(?:0?[1-9]|[12]\d|3[01])`
		month  = `(?:0?[1-9]|1[0-2])`
		year   = `(?:19|20)\d\d`
		hour   = `(?:[01]?\d|2[0-4])`
		dash   = `[-–—]`
		clock  = hour + `:[0-5]\d(?::[0-5]\d(?:[.,]\d{1,6})?)?`
		dotted = hour + `\.[0-5]\d`
		date   = `(?:` + year + `[-/.]` + month + `[-/.]` + day +
			`|(?:` + day + `[-/.]` + month + `|` + month + `[-/.]` + day + `)[-/.]` + year +
			`|(?:` + day + `/` + month + `|` + month + `/` + day + `)/\d\d)`
		moment    = `(?:` + date + `(?:[t,_-]` + clock + `(?:[-+]\d\d:?\d\d)?)?|` + clock + `)`
		shortDate = `(?:` + day + `/` + month + `|` + month + `/` + day + `|` + month + `/` + year + `)`
		grouped   = `[1-9]\d{0,2}(?:,\d{3}){1,3}`
		cents     = `(?:[.,]\d\d?)?`
		amount    = `(?:` + grouped + `|[1-9]\d{0,2}(?:[.']\d{3}){1,3}|[1-9]\d?(?:,\d\d){1,3},\d{3}|[1-9]\d{0,8}|0)` + cents
		round     = `(?:[1-9]\d{0,2}(?:,\d{3}){0,2},000|[1-9]\d{0,2},\d00|` + grouped + `\.\d\d)`
	)
	oneOrRange := func(one string) string { return one + `(?:` + dash + one + `)?` }
	s.public = regexp.MustCompile(`^(?:` + moment + `(?:[-–—/,]` + moment + `)*|` + oneOrRange(round) + `)$`)
	s.plausible = regexp.MustCompile(`^(?:` + oneOrRange(shortDate) + `|` + oneOrRange(dotted) + `|` +
		year + dash + year + `|[1-9]\d{2,5}\.\d\d)$`)
	s.amount = regexp.MustCompile(`^` + oneOrRange(amount) + `$`)
	return s
})

// judge sets the standing of each group in a run.
func (a atoms) judge(r run) {
	for i := range r {
		r[i].standing = max(r[i].standing, a.standingAlone(r[i]))
	}
	a.explainStart(r)
	a.explainEnd(r)
}

func (a atoms) standingAlone(g group) standing {
	isMoney := a.isCurrencySign(g.first-1) || a.isCurrencySign(g.end) && !a.is(g.end+1, speech.Number) ||
		isCurrencyCode(a.text(g.first-1)) || isUnit(a.text(g.end))
	if g.spoken || g.end == g.first+1 {
		switch {
		case !isMoney || len(g.digits) > 9 || g.digits[0] == '0':
			return unexplained
		case g.spoken && len(g.digits) == 1:
			return plausible
		}
		return public
	}
	var written strings.Builder
	for _, part := range a[g.first:g.end] {
		written.WriteString(part.text)
	}
	switch text := written.String(); {
	case shapes().public.MatchString(text), isMoney && shapes().amount.MatchString(text):
		return public
	case shapes().plausible.MatchString(text):
		return plausible
	}
	return unexplained
}

func (a atoms) isCurrencySign(i int) bool {
	r, _ := utf8.DecodeRuneInString(a.text(i))
	return unicode.Is(unicode.Sc, r)
}

func isCurrencyCode(word string) bool {
	switch word {
	case "usd", "gbp", "eur", "jpy", "inr", "cad", "aud", "chf", "cny", "rs":
		return true
	}
	return false
}

// isUnit knows the words that make an amount of the number before them. "Pound" is
// not one, since it is also the key that ends a keyed number.
func isUnit(word string) bool {
	switch word {
	case "dollar", "dollars", "bucks", "cents", "pounds", "quid", "pence", "euro", "euros", "yen", "yuan",
		"rupees", "pesos", "francs", "million", "billion":
		return true
	}
	return isCurrencyCode(word)
}

// explainStart marks the first groups of a run by the words that lead up to it.
func (a atoms) explainStart(r run) {
	before := a.skip(r[0].first-1, -1)
	_, afterMonth := english.Month(a.text(before))
	switch word := a.text(before); {
	case afterMonth:
		rest := r
		if !r.beginsWithYear() {
			rest = r.explain(2, isDay)
		}
		rest.explain(4, isYear)
	case a.isOrdinal(before):
		r.explain(4, isYear)
	case word == "flights":
		for len(r) > 0 && len(r[0].digits) <= 4 && (len(r) == 1 || a.text(r[0].end) == ",") {
			r[0].standing, r = max(r[0].standing, plausible), r[1:]
		}
	case a.followsFlight(r[0].first):
		r.explain(4, func(string) bool { return true })
	case word == "between" || word == "from":
		r.explain(8, isRange)
	}
}

// explainEnd marks the last groups of a run by the words that follow it.
func (a atoms) explainEnd(r run) {
	after := r[len(r)-1].end
	_, beforeMonth := english.Month(a.text(after))
	word, next := a.text(after), a.text(a.skip(after+1, 1))
	fits := isDay
	switch {
	case word == "am" && next != "i", word == "pm", word == "o'clock", word == "hours", word == "hrs",
		(word == "a" || word == "p") && next == "m":
		fits = isTime
	case !beforeMonth && !a.isOrdinal(after):
		return
	}
	for i := max(0, len(r)-4); i < len(r); i++ {
		if digits := r[i:].digits(public); fits(digits) {
			r[i:].explain(len(digits), fits)
			return
		}
	}
}

// explain marks the most groups at the start of r whose digits, no more than limit, fit.
// It gives the rest.
func (r run) explain(limit int, fits func(digits string) bool) run {
	for n := min(len(r), limit); n > 0; n-- {
		if digits := r[:n].digits(public); len(digits) <= limit && fits(digits) {
			for i := range n {
				r[i].standing = max(r[i].standing, plausible)
			}
			return r[n:]
		}
	}
	return r
}

// beginsWithYear tells "march twenty twenty four" from "march twenty twenty twenty four".
func (r run) beginsWithYear() bool {
	return isYear(r[0].digits) || len(r) > 1 && isYear(r[:2].digits(public)) && (len(r) == 2 || !isYear(r[1:3].digits(public)))
}

// followsFlight allows for "flight number" and an airline's code before the atom at i.
func (a atoms) followsFlight(i int) bool {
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

// isRange knows two rising times or round amounts: "1030-1145", "500-1500".
func isRange(digits string) bool {
	if len(digits) < privateDigits {
		return false
	}
	low, high := digits[:len(digits)-4], digits[len(digits)-4:]
	isRound := strings.HasSuffix(low, "0") && strings.HasSuffix(high, "00")
	return (len(low) < len(high) || low < high) && (isRound || isTime(low) && isTime(high))
}

func within(digits string, least, most int) bool {
	n, err := strconv.Atoi(digits)
	return err == nil && least <= n && n <= most
}
