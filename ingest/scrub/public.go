package scrub

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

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
	dictated := 0
	for _, g := range r {
		if a.isDictated(g) {
			dictated++
		}
	}
	for i, g := range r {
		r[i].standing = a.standingAlone(g)
		// Tens of thousands are an amount, unless they come among digits: "one eight
		// hundred two thousand one two three".
		if g.spoken && len(g.digits) >= 5 && dictated < 2 && !a.isDictated(g) {
			r[i].standing = public
		}
	}
	if len(r) > 1 && a.isSpacedAmount(r) {
		r.raise(public)
	}
	a.explainStart(r)
	a.explainEnd(r)
}

func (a atoms) standingAlone(g group) standing {
	isMoney := a.isMoney(g.first, g.end)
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

// isMoney reports whether a currency is named on either side of the atoms from first up to end.
func (a atoms) isMoney(first, end int) bool {
	return a.isCurrencySign(first-1) || a.isCurrencySign(end) && !a.is(end+1, speech.Number) ||
		isCurrencyCode(a.text(first-1)) || isUnit(a.text(end))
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

// isSpacedAmount knows "1 250 000 euros".
func (a atoms) isSpacedAmount(r run) bool {
	return len(r) <= 3 && a.isMoney(r[0].first, r[len(r)-1].end) && len(r[0].digits) <= 3 &&
		!slices.ContainsFunc(r[1:], func(g group) bool { return len(g.digits) != 3 })
}
