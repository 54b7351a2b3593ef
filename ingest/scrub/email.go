package scrub

import (
	"strings"
	"unicode/utf8"

	"slotd/english"
	"slotd/speech"
)

// How far an address is followed from its "at". An address has at most 254
// characters, and each may be spelt as an atom.
const (
	addressAtoms = 256
	addressWords = 3 // words with nothing to join them: "john smith", "my company"
)

// emails finds the addresses of a text, written or spoken.
func (a atoms) emails() (spans []span) {
	floor := 0
	for i := 0; i < len(a); i++ {
		first, end, ok := a.atSign(i)
		if !ok {
			continue
		}
		written := a[i].text == "@"
		if end, ok = a.domain(end, written); !ok {
			continue
		}
		if first, ok = a.localPart(first, floor, written && a.touches(i)); !ok {
			continue
		}
		spans = append(spans, span{first, end, speech.MaskedEmail})
		floor, i = end, end-1
	}
	return spans
}

// atSign gives the extent of "@", "at", "(at)", "at sign" or "at the rate of" at i.
func (a atoms) atSign(i int) (first, end int, ok bool) {
	switch {
	case a[i].text != "at":
		return i, i + 1, a[i].text == "@" || a[i].text == "[at]" || a[i].text == "<at>"
	case a.text(i-1) == "(" && a.text(i+1) == ")":
		return i - 1, i + 2, true
	case a.text(i+1) == "sign" || a.text(i+1) == "symbol":
		return i, i + 2, true
	case a.text(i+1) == "the" && a.text(i+2) == "rate":
		if a.text(i+3) == "of" {
			return i, i + 4, true
		}
		return i, i + 3, true
	}
	return i, i + 1, true
}

// domain finds the end of the domain that begins at start.
func (a atoms) domain(start int, written bool) (end int, ok bool) {
	glued := written && a.touches(start-1) && a.touches(start) // "john@example"
	words := 0
	for i := start; i < min(len(a), start+addressAtoms) && words <= addressWords; i++ {
		word := a[i].text
		switch {
		case word == "@" || word == "at":
			return end, end > 0
		case word == "dotcom" && i > start:
			return i + 1, true
		case isDot(word) && i > start:
			if last, ok := a.ending(start, i, glued, end > 0); ok {
				end, i = last, last-1
			} else if end > 0 && !a.continuesDomain(i) {
				return end, true
			}
			words = 0
		case end > 0 && (!a.touches(i) && !isDot(a[i-1].text) || word == ","):
			return end, true
		case a[i].kind == speech.Word && glued && a.touches(i) && (end > 0 || i == start),
			isProvider(word) && (i == start || words == 0), word == "mail" && isProvider(a[i-1].text+word):
			end = i + 1
		case a[i].kind == speech.Number && glued && end == i:
			end = i + 1
		case a.joinsWords(i) || a.isPause(i) && (a[i].kind != speech.Symbol || word == "," || word == "(" || word == ")"):
		case a[i].kind == speech.Symbol || a[i].kind == speech.Mark:
			return end, end > 0
		case !a.isSpelt(i) && !a.touches(i):
			words++
		}
	}
	return end, end > 0
}

// continuesDomain reports whether the dot at i is inside a name, and not a full stop.
func (a atoms) continuesDomain(i int) bool {
	return a[i].text != "." || a.touches(i) && a.touches(i+1)
}

// ending finds the end of the label after the dot at i, if a domain could end with it.
func (a atoms) ending(start, dot int, glued, inDomain bool) (end int, ok bool) {
	next := dot + 1
	for a.text(next) == ")" || a.is(next, speech.Word) && a.isPause(next) && !isDot(a.text(next)) {
		next++
	}
	if !a.is(next, speech.Word) {
		return 0, false
	}
	label, end := a[next].text, next+1
	for spelt := len(label) == 1; spelt && len(a.text(end)) == 1 && a.is(end, speech.Word) && len(label) < 4; end++ {
		label += a[end].text
	}
	switch said := a[dot].text; {
	case isGeneric(label):
		return end, true
	case said == ".":
		return end, a.joinsWords(dot) && (isTopLevel(label) || (glued || inDomain) && a.touches(dot))
	case said == "point" || said == "period":
		return end, inDomain && isTopLevel(label)
	}
	// After "dot" any word will do, but for "on the dot please" and "at the polka dot cafe".
	return end, isTopLevel(label) || a.text(dot-1) != "the" && a.text(start) != "the"
}

// localPart finds the start of the name before the "at", no earlier than floor.
func (a atoms) localPart(at, floor int, glued bool) (first int, ok bool) {
	first, floor = at, max(floor, at-addressAtoms)
	words := 0
	for i := at - 1; i >= floor; i-- {
		word := a[i].text
		joined := a.joinsWords(i+1) && i+1 < at || a.touches(i+1) && (i+1 == first && (first < at || glued))
		switch {
		case a.joinsWords(i) || glued && joined && len(word) == 1 && strings.ContainsAny(word, "'%&=#!$*/") && a.touches(i):
			if a.touches(i+1) && a[i].kind == speech.Symbol && a.touches(i) {
				first = i
			}
		case a[i].kind == speech.Symbol && word != "," && word != "(" && word != ")", word == speech.MaskedEmail:
			return first, first < at
		case a.isPause(i):
			if glued && a[i].kind == speech.Symbol {
				return first, first < at
			}
		case joined, a.isSpelt(i) && (!glued || a.isSpelt(first) && !a.touches(first+1) || first+1 == at && a.isSpelt(first)):
			first = i
		case i+1 == at && (a.joinsWords(i-1) || a.text(i-1) == "is" && word == "me"):
			first, words = i, words+1 // a name, however common a word it is
		case glued || words == addressWords || leadsToAddress(word) || words > 0 && a.text(i+1) == ",":
			return first, first < at
		default:
			first, words = i, words+1
		}
	}
	return first, first < at
}

// joinsWords reports whether atom i is a character that addresses have between words.
func (a atoms) joinsWords(i int) bool {
	switch a.text(i) {
	case "dot", "[dot]", "period", "point", "underscore", "dash", "hyphen", "plus", "_":
		return true
	case ".", "-", "+":
		return a.touches(i) == a.touches(i+1) // not a full stop
	}
	return false
}

// isSpelt reports whether atom i is a letter or a number.
func (a atoms) isSpelt(i int) bool {
	word := a.text(i)
	_, isCardinal := english.Cardinal(word)
	return a.is(i, speech.Number) || isCardinal || isZero(word) || repeats(word) > 0 ||
		a.is(i, speech.Word) && utf8.RuneCountInString(word) == 1
}

func isDot(word string) bool {
	return word == "." || word == "dot" || word == "[dot]" || word == "period" || word == "point"
}

// leadsToAddress knows the words that come before an address, or before the "at"
// of a web site, and are no part of it.
func leadsToAddress(word string) bool {
	switch word {
	case "email", "emails", "mail", "address", "send", "write", "use", "try", "reach",
		"look", "looked", "looking", "online", "available", "website", "site", "work", "works":
		return true
	case "will", "may": // also names
		return false
	}
	return english.IsFunctionWord(word)
}

// isTopLevel knows the common endings of a domain that are not also English words.
func isTopLevel(word string) bool {
	switch word {
	case "mil", "info", "biz", "io", "co", "ac",
		"uk", "ie", "ca", "au", "nz", "za", "eu", "de", "fr", "es", "nl", "ch", "se", "pl", "ru", "cn", "jp", "br", "mx":
		return true
	}
	return isGeneric(word)
}

// isGeneric knows the endings that make a domain however the dot before them is written.
func isGeneric(word string) bool {
	return word == "com" || word == "org" || word == "net" || word == "edu" || word == "gov"
}

// isProvider knows the mail services that people name without their "dot com".
func isProvider(word string) bool {
	switch word {
	case "gmail", "googlemail", "hotmail", "yahoo", "ymail", "outlook", "icloud", "aol", "protonmail", "btinternet":
		return true
	}
	return false
}
