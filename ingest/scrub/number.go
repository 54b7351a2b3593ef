package scrub

import (
	"slices"
	"strings"

	"slotd/english"
	"slotd/speech"
)

// privateDigits is the length of the shortest telephone number.
const privateDigits = 7

// A run is groups that follow one another with only pauses between.
type run []group

// runs finds the numbers of a text, and judges each group.
func (a atoms) runs() (runs []run) {
	var current run
	for i := 0; i < len(a); {
		g, ok := a.groupAt(i)
		if !ok {
			i++
			continue
		}
		if len(current) > 0 {
			guesses, joined := a.bridge(current, g)
			current = append(current, guesses...)
			if !joined {
				runs, current = append(runs, current), nil
			}
		}
		current, i = append(current, g), g.end
	}
	if len(current) > 0 {
		runs = append(runs, current)
	}
	for _, r := range runs {
		a.judge(r)
	}
	return runs
}

func (a atoms) groupAt(i int) (group, bool) {
	switch a[i].kind {
	case speech.Word:
		return a.spokenGroup(i)
	case speech.Number:
		return a.writtenGroup(i), true
	}
	return group{}, false
}

// writtenGroup takes in the digits that punctuation joins to those at i.
func (a atoms) writtenGroup(i int) group {
	var digits strings.Builder
	end := i + 1
	digits.WriteString(a[i].text)
	for a.is(end+1, speech.Number) && a.touches(end) && a.touches(end+1) && (a.is(end, speech.Symbol) || a.text(end) == "t") {
		digits.WriteString(a[end+1].text)
		end += 2
	}
	return group{first: i, end: end, digits: digits.String()}
}

// bridge reports whether next continues the run, and gives any digits that were
// misheard between them.
func (a atoms) bridge(r run, next group) (guesses []group, joined bool) {
	last := r[len(r)-1]
	at := a.skipPauses(last.end)
	switch {
	case at == next.first:
		return nil, true
	case last.end+1 == next.first && a.touches(last.end) && a.touches(next.first):
		return nil, a.is(last.end, speech.Word) && !separatesNumbers(a.text(last.end)) // "123x4567"
	case a.followsFlight(r[0].first) || a.text(r[0].first-1) == "between":
		return nil, false
	}
	// Other words count only where a number is dictated: digit by digit, or in blocks.
	dictated := a.isDictated(last) && a.isDictated(next)
	if !dictated && (!isBlock(last) || !isBlock(next) || isPair(last.digits, next.digits)) {
		return nil, false
	}
	isTimeRange := isZero(a.text(last.first-1)) && isZero(a.text(next.end)) // "four oh five to five oh five"
	for ; at < next.first; at = a.skipPauses(at + 1) {
		if digit := misheard(a.text(at)); digit != "" && dictated && !isTimeRange {
			guesses = append(guesses, group{first: at, end: at + 1, digits: digit, spoken: true})
		} else if !isAside(a.text(at)) {
			return nil, false
		}
	}
	return guesses, true
}

func isBlock(g group) bool {
	return g.end == g.first+1 && !g.spoken && len(g.digits) >= 3 && len(g.digits) <= 5
}

func (a atoms) isDictated(g group) bool { return len(g.digits) == 1 || repeats(a.text(g.first)) > 0 }

// separatesNumbers knows the letters that stand between two numbers in "10am11am" or "15mar2024".
func separatesNumbers(letters string) bool {
	_, isMonth := english.Month(letters)
	return isMonth || letters == "am" || letters == "pm" || letters == "to"
}

// digits gives the digits of the groups that stand no higher than most.
func (r run) digits(most standing) string {
	var digits strings.Builder
	for _, g := range r {
		if g.standing <= most {
			digits.WriteString(g.digits)
		}
	}
	return digits.String()
}

// isPrivate reports whether the run has enough digits to be masked. Groups that are
// only plausible excuse it if no more than one short number is left.
func (a atoms) isPrivate(r run) bool {
	const shortNumber = 4
	return len(r.digits(plausible)) >= privateDigits && len(r.digits(unexplained)) > shortNumber &&
		slices.ContainsFunc(r, func(g group) bool { return a.text(g.first) != "oh" })
}

// appendSpans adds the stretches of the run that stand no higher than most.
func (a atoms) appendSpans(spans []span, r run, most standing) []span {
	for i := 0; i < len(r); i++ {
		if r[i].standing > most {
			continue
		}
		first := r[i].first
		for i+1 < len(r) && r[i+1].standing <= most {
			i++
		}
		end := r[i].end
		if a.text(first-1) == "+" && a.touches(first) {
			first--
		}
		if a.text(first-1) == "(" && slices.ContainsFunc(a[first:end], func(x atom) bool { return x.text == ")" }) {
			first--
		}
		spans = append(spans, span{first, end, speech.MaskedNumber})
	}
	return spans
}
