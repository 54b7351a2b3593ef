package discover

import (
	"slices"
	"strings"

	"slotd/english"
)

// settleValues gives each member of a class its canonical value. Members are commonest first.
func settleValues(values map[key]value, members []*lexeme, vectors Vectors) {
	const common = 20 // mentions
	byForm := canonicalForms(members, vectors)
	carriers := carrierWords(members, byForm)
	for _, x := range members {
		canon := byForm[formOf(x.tokens)]
		v := value{class: x.class, text: canon.written, verb: x.isVerb(), common: canon.count >= common}
		if n := len(canon.tokens) - 1; carriers[canon.tokens[n].stem] && !canon.isName() {
			switch short := byForm[formOf(canon.tokens[:n])]; {
			case n == 0:
				v.class = noClass
			case short != nil:
				v.text = short.written
			case !canon.listed:
				v.text = spell(canon.tokens[:n])
			}
		}
		values[x.key] = v
	}
}

// canonicalForms gives the member that stands for each form.
func canonicalForms(members []*lexeme, vectors Vectors) map[string]*lexeme {
	const mostHeads = 200 // bounds the values against which each rare one is checked
	// The form that the system repeats is the one that the bot knows.
	ordered := slices.Clone(members)
	slices.SortStableFunc(ordered, func(a, b *lexeme) int { return b.echoed - a.echoed })
	var heads []*lexeme
	byForm := map[string]*lexeme{}
	for _, x := range ordered {
		form := formOf(x.tokens)
		if byForm[form] != nil {
			continue
		}
		if i := slices.IndexFunc(heads, func(head *lexeme) bool { return x.varies(head, vectors) }); i >= 0 {
			byForm[form] = heads[i]
			continue
		}
		byForm[form] = x
		if x.count >= fewestMentions && len(heads) < mostHeads {
			heads = append(heads, x)
		}
	}
	return byForm
}

// formOf is the same for singular and plural, for an adjective and its adverb,
// and for words written together or apart.
func formOf(tokens []token) string {
	form := ""
	for _, t := range tokens {
		switch {
		case t.plural && !t.name:
			form += t.singular()
		case t.mostly(english.Adverb):
			form += strings.TrimSuffix(t.text, "ly")
		default:
			form += t.bare()
		}
	}
	return form
}

// family is the same for lexemes that are plainly one value: "guest houses"
// and "guesthouse", "moderately priced" and "moderate".
func (x *lexeme) family() key {
	switch {
	case isParticiplePhrase(x.tokens):
		return keyOf(formOf(x.tokens[:1]))
	case len(x.tokens) == 1 && !x.tokens[0].content():
		return x.key
	}
	return keyOf(formOf(x.tokens))
}

// varies reports whether x is a word derived from head, another spelling of it,
// a slip or a misrecognition. Likeness of meaning alone is never enough.
func (x *lexeme) varies(head *lexeme, vectors Vectors) bool {
	const longestEnding, related = 3, 0.55
	lesser := head.count > 2*x.count
	if n := x.takenFor[head.key]; n >= fewestMentions && 3*n > min(x.count, enoughMentions) && n > 3*x.takenFor[x.key] {
		return true
	}
	if ending, ok := strings.CutPrefix(x.text, head.text); ok && len(ending) <= longestEnding && len(head.text) > longestEnding {
		return lesser && !strings.Contains(ending, " ") && x.meaning.dot(head.meaning) > related
	}
	if min(len(x.text), len(head.text)) < shortestSlip || max(len(x.text), len(head.text)) == shortestSlip || !oneEditApart(x.text, head.text) {
		return false
	}
	slip := lesser && !x.listed && !vectors.Has(x.text)
	ignored := ratio(x.echoed+1, x.count+3) < ratio(head.echoed+1, head.count+3)/2
	spelling := x.meaning.dot(head.meaning) > related && (!x.listed || !x.isName() || head.isName() && x.kind == head.kind && x.region == noRegion)
	return slip || ignored || spelling
}

// adoptShortForms moves "checking" to the class that has "checking account", if that
// has both "savings" and "savings account". It takes only a word that hardly has a class of its own.
func adoptShortForms(lexemes []*lexeme, classes [][]*lexeme) {
	byKey, sizes := map[key]*lexeme{}, map[int]int{}
	for _, x := range lexemes {
		byKey[x.key] = x
		sizes[x.class] += x.count
	}
	optional := map[key]bool{} // a class, and then a last word
	for _, adopt := range []bool{false, true} {
		for _, x := range lexemes {
			n := len(x.tokens) - 1
			if n == 0 || x.class == noClass || x.isName() {
				continue
			}
			ending := key(x.class).then(x.tokens[n].stem)
			switch short := byKey[phraseKey(x.tokens[:n])]; {
			case short == nil || short.count < fewestMentions:
			case short.class == x.class:
				optional[ending] = true
			case adopt && optional[ending] && sizes[short.class] < x.count:
				classes[short.class] = slices.DeleteFunc(classes[short.class], func(other *lexeme) bool { return other == short })
				short.class, classes[x.class] = x.class, append(classes[x.class], short)
			}
		}
	}
}

// carrierWords finds the last words that add nothing to a value, since several
// values are said both with and without them: the "account" of "savings account".
func carrierWords(members []*lexeme, byForm map[string]*lexeme) map[key]bool {
	const seldom = 20 // a value that is said alone less than once in this many times needs its last word
	optional, carriers := map[key]key{}, map[key]bool{}
	for _, x := range members {
		n := len(x.tokens) - 1
		if n == 0 || x.isName() {
			continue
		}
		if short := byForm[formOf(x.tokens[:n])]; short != nil && short.count >= fewestMentions && seldom*short.count >= x.count {
			stem := x.tokens[n].stem
			if optional[stem] == 0 {
				optional[stem] = x.tokens[n-1].stem
			}
			carriers[stem] = carriers[stem] || optional[stem] != x.tokens[n-1].stem || isParticiplePhrase(x.tokens)
		}
	}
	return carriers
}
