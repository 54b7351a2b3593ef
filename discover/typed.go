package discover

import (
	"slices"
	"strings"
	"sync"

	"slotd/english"
)

// A Type says what sort of quantity a slot's values are.
type Type uint8

// The types. The values of an Untyped slot are words and names.
const (
	Untyped Type = iota
	Date
	Time
	PartOfDay
	Duration
	Amount
	Count
	Number // one that counts nothing: a year, a flight's number, a masked account
	types
)

// String gives the type's name in lower case, and nothing for Untyped.
func (t Type) String() string {
	return [types]string{"", "date", "time", "part_of_day", "duration", "amount", "count", "number"}[t]
}

func (t Type) temporal() bool { return t == Date || t == Time || t == PartOfDay }

type typeRule struct {
	typ     Type
	pattern pattern
}

// typeRules is the grammar of typed values, written or spoken. The longest
// match wins, and then the earliest rule.
var typeRules = sync.OnceValue(func() []typeRule {
	var (
		a        = anyOf("a an")
		the      = anyOf("the")
		of       = anyOf("of")
		comma    = anyOf(",")
		small    = either(signed(ones|tens), seq(signed(tens), signed(ones)))
		large    = seq(either(a, small, signed(figures)), signed(scale), repeated(either(signed(scale), seq(maybe(anyOf("and")), small))))
		number   = either(signed(figures), small, large)
		relative = either(anyOf("this next coming last following"), seq(anyOf("this"), anyOf("coming")))

		span = func(unit sign) pattern {
			first := seq(either(seq(number, maybe(anyOf("more"))), a, seq(maybe(a), signed(fraction), maybe(of), maybe(a)), seq(a, anyOf("couple few"), maybe(of))), signed(unit))
			more := seq(maybe(comma), maybe(anyOf("and")), either(seq(number, signed(clockUnit|dateUnit)), seq(a, anyOf("half"))))
			return seq(first, repeated(more))
		}
		fromNow = func(unit sign) pattern {
			hence := either(seq(anyOf("from"), either(anyOf("now"), signed(namedDay))), anyOf("later ago hence"))
			return either(seq(anyOf("in"), maybe(anyOf("about around roughly exactly")), span(unit), maybe(hence)), seq(span(unit), hence), seq(anyOf("next last past"), number, signed(unit)))
		}

		hour     = either(signed(figures|clock), seq(either(small, signed(figures)), maybe(maybe(anyOf("oh")), small)), large)
		oclock   = either(anyOf("o'clock oclock"), seq(anyOf("o"), anyOf("clock")))
		meridiem = either(anyOf("am pm"), seq(anyOf("a p"), anyOf("m")))
		inPart   = either(seq(anyOf("in"), the, signed(dayPart)), seq(anyOf("at"), anyOf("night")))
		offset   = seq(either(signed(fraction), seq(number, anyOf("minutes"))), anyOf("past to after before"))
		time     = either(
			seq(maybe(offset), hour, either(inPart, seq(either(meridiem, seq(oclock, maybe(meridiem)), anyOf("ish")), maybe(inPart)))),
			seq(maybe(signed(dayPart)), either(signed(clock), seq(offset, hour)), maybe(meridiem)),
			seq(signed(dayPart), signed(figures), maybe(either(meridiem, oclock))),
			seq(maybe(anyOf("12 twelve")), signed(namedTime)),
			fromNow(clockUnit),
		)

		spokenYear = either(one(func(w *word) bool { return w.sign&ones != 0 && w.number >= 10 }), seq(signed(tens), maybe(signed(ones))))
		nthDay     = either(signed(ordinal), seq(signed(tens), signed(ordinal)))
		day        = either(nthDay, small, one(func(w *word) bool { return w.sign == figures && w.number <= 31 }))
		inYear     = maybe(maybe(either(comma, of)), either(signed(year), seq(anyOf("nineteen twenty"), spokenYear), seq(anyOf("two"), anyOf("thousand"), maybe(anyOf("and")), small)))
		dayMonth   = either(
			seq(signed(month), maybe(the), day, inYear),
			seq(day, maybe(of), one(func(w *word) bool { return w.sign&month != 0 && w.text != "may" }), inYear),
			seq(day, signed(month), signed(year)),
			seq(nthDay, either(seq(maybe(of), signed(month), inYear), seq(of, either(relative, the), anyOf("month")))),
			signed(numericDay),
			seq(signed(nth), maybe(signed(year))),
			seq(signed(year), signed(figures), signed(figures)),
		)
		date = either(
			seq(maybe(signed(weekday|shortDay), maybe(anyOf(".")), maybe(comma), maybe(the)), dayMonth),
			seq(maybe(relative), signed(weekday), maybe(maybe(of), relative, anyOf("week"))),
			seq(relative, either(signed(season|month), anyOf("week month year"), seq(anyOf("week"), signed(weekday)))),
			seq(maybe(either(anyOf("later"), seq(anyOf("day"), anyOf("after before")))), signed(namedDay)),
			seq(one(isPlainMonth), inYear),
			fromNow(dateUnit),
		)
	)
	return []typeRule{
		{Time, time},
		{Date, date},
		{Amount, either(seq(anyOf("$ £ €"), number, maybe(signed(money))), seq(number, signed(money)))},
		{Duration, seq(span(clockUnit))},
		{PartOfDay, seq(maybe(anyOf("this")), signed(dayPart))},
		{Number, either(signed(code|email|decade), seq(number, maybe(anyOf("oh"), small), anyOf("point"), number))},
		{Count, number},
	}
})

// isPlainMonth is true of a month's name that can hardly be another word.
func isPlainMonth(w *word) bool { return w.sign&month != 0 && len(w.text) > 3 }

// typedAt finds the typed value that begins at tokens[i], and its length.
func typedAt(tokens []token, i int) (typ Type, length int) {
	rest := tokens[i:]
	if next := wordAt(rest, 1); rest[0].sign == leadsTyped && next.sign == 0 && !next.has(roughly) { // which spares most of "in" and "a" the rules
		return Untyped, 0
	}
	for _, rule := range typeRules() {
		if n := rule.pattern.match(rest); n > length {
			typ, length = rule.typ, n
		}
	}
	if typ == Untyped && rest[0].sign&ordinal != 0 || typ == Count && rest[0].sign&tens != 0 && wordAt(rest, 1).sign&ordinal != 0 {
		return ordinalDay(tokens, i)
	}
	if length == 1 && onlyLooksTyped(tokens, i) {
		return Untyped, 0
	}
	return typ, length
}

// onlyLooksTyped knows "that one", "good morning", "5th Avenue" and "per night".
func onlyLooksTyped(tokens []token, i int) bool {
	before, after := wordAt(tokens, i-1), wordAt(tokens, i+1)
	switch {
	case tokens[i].sign&dayPart != 0:
		return before.sign&(figures|ones) != 0 || before.has(filler) || before.text == "per" || before.text == "a"
	case tokens[i].sign&nth != 0:
		return after.sign == 0 && after.content() && (tokens[i+1].capital || english.IsStreetWord(after.text) || after.share(english.Noun) > 0.9)
	case tokens[i].text == "today":
		return isFarewell(tokens[:i])
	case tokens[i].text == "now":
		return !meansAtOnce(tokens, i)
	case tokens[i].text != "one":
		return false
	case after.content():
		return before.has(definite|article) || before.text == "which" || before.text == "this" ||
			after.share(english.Noun) < 0.3 && !after.plural || strings.HasSuffix(after.text, "ing") && after.share(english.Verb) > 0
	}
	// "Look for one in town" counts nothing, as "a table for one" does.
	counts := before.mark || before.text == "for" && !seeks(wordAt(tokens, i-2)) || before.text == "just" || before.text == "only" || before.text == "of"
	return !counts || after.text == "that" || after.text == "of" || after.text == "with"
}

// seeks is true of a verb that takes "for" before what is sought.
func seeks(w *word) bool {
	switch w.entry.Lemma {
	case "look", "looking", "search", "searching", "ask", "check", "hope", "wait":
		return true
	}
	return false
}

// isFarewell knows the words before the "today" of "that is all I need today".
func isFarewell(tokens []token) bool {
	for i := len(tokens) - 1; i >= 0 && !tokens[i].has(fullStop); i-- {
		switch next := wordAt(tokens, i+1); tokens[i].text {
		case "thanks", "thank", "else":
			return true
		case "all", "everything", "it":
			if wordAt(tokens, i-1).is(english.Auxiliary) && !next.content() {
				return true
			}
		}
	}
	return false
}

// meansAtOnce knows the "now" that answers "when", or that of "a table for now". Elsewhere it
// says only what is assumed anyway, or moves the talk on: "now find me a taxi".
func meansAtOnce(tokens []token, i int) bool {
	if w := wordAt(tokens, i-1).text; w == "right" || w == "just" {
		i--
	}
	for _, t := range tokens {
		if t.has(negative) || t.text == "no" || t.text == "nothing" {
			return false
		}
	}
	alone := !slices.ContainsFunc(tokens, func(t token) bool { return t.content() && t.sign == 0 })
	before := wordAt(tokens, i-1)
	return !isFarewell(tokens[:i]) && (alone && len(tokens) <= 5 || before.text == "for" || before.text == "starting")
}

// ordinalDay knows "on the twenty first" from "the first flight" and "the second one".
func ordinalDay(tokens []token, i int) (Type, int) {
	length := 1
	if tokens[i].sign&tens != 0 {
		length++
	}
	after := wordAt(tokens, i+length)
	alone := wordAt(tokens, i-1).text == "the" && !after.content() && after.text != "one" && after.text != "of"
	if alone && (tokens[i].number > 3 || wordAt(tokens, i-2).text == "on") {
		return Date, length
	}
	return Untyped, 0
}
