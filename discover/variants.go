package discover

import (
	"slices"
	"strings"

	"slotd/english"
)

// A value is what a known term stands for.
type value struct {
	class int
	text  string // canonical
	verb  bool
}

// settleValues gives each member of a class its canonical value. Members are commonest first.
func settleValues(values map[key]value, members []*term, vectors Vectors) {
	// The form that the system repeats is the one that the bot knows.
	ordered := slices.Clone(members)
	slices.SortStableFunc(ordered, func(a, b *term) int { return b.echoed - a.echoed })
	var heads []*term
	byForm := map[string]*term{}
	for _, t := range ordered {
		form := formOf(t.tokens)
		if byForm[form] != nil {
			continue
		}
		if byForm[form] = varied(t, heads, vectors); byForm[form] == nil {
			byForm[form] = t
			if t.count >= fewestMentions && len(heads) < mostHeads {
				heads = append(heads, t)
			}
		}
	}
	carriers := carrierHeads(members, byForm)
	for _, t := range members {
		head := byForm[formOf(t.tokens)]
		v := value{class: t.class, text: head.written, verb: t.isVerb()}
		if n := len(head.tokens) - 1; carriers[head.tokens[n].stem] && !head.isName() {
			if short := byForm[formOf(head.tokens[:n])]; n == 0 {
				v.class = noClass
			} else if short != nil {
				v.text = short.written
			} else if !head.listed {
				v.text = spell(head.tokens[:n])
			}
		}
		values[t.key] = v
	}
}

// mostHeads bounds the values against which each rare one is checked.
const mostHeads = 200

// formOf is the same for inflections, and for words written together or apart.
func formOf(tokens []token) string {
	var form strings.Builder
	for _, t := range tokens {
		text := strings.TrimSuffix(t.text, "'s")
		if t.plural() && !t.name {
			text = t.entry.Lemma
		}
		if t.share(english.Adverb) > 0.5 {
			text = strings.TrimSuffix(text, "ly")
		}
		form.WriteString(text)
	}
	return form.String()
}

// varied finds the frequent value of which t is a slip, another spelling, a derived word or the first words.
func varied(t *term, heads []*term, vectors Vectors) *term {
	const shortest, longestEnding, related = 5, 3, 0.55
	for _, head := range heads {
		ending, derived := strings.CutPrefix(t.text, head.text)
		switch {
		case derived && len(ending) <= longestEnding && len(head.text) > longestEnding && !strings.Contains(ending, " "):
			if head.count > 2*t.count && t.meaning.dot(head.meaning) > related {
				return head
			}
		case len(t.text) >= shortest && len(head.text) > shortest && oneEditApart(t.text, head.text):
			ignored := ratio(t.echoed+1, t.count+3) < ratio(head.echoed+1, head.count+3)/2
			slip := !t.listed && head.count > 2*t.count && !vectors.Has(t.text)
			if slip || ignored || t.meaning.dot(head.meaning) > related && (t.kind == head.kind || !t.listed) {
				return head
			}
		}
	}
	return nil
}

// oneEditApart allows one letter added, dropped or changed, or two swapped.
func oneEditApart(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b)-len(a) > 1 {
		return false
	}
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) < len(b):
		return a == b[1:]
	case len(a) <= 1:
		return true
	}
	return a[1:] == b[1:] || a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}

// carrierHeads finds last words that add nothing to a value, since the value is
// also said without them: the "account" of "savings account".
func carrierHeads(members []*term, byForm map[string]*term) map[key]bool {
	optional := map[key]int{}
	for _, t := range members {
		n := len(t.tokens) - 1
		if n == 0 || t.isName() {
			continue
		}
		if short := byForm[formOf(t.tokens[:n])]; short != nil && short.count >= fewestMentions && 20*short.count >= t.count {
			optional[t.tokens[n].stem]++
			if isParticiplePhrase(t.tokens) {
				optional[t.tokens[n].stem]++
			}
		}
	}
	carriers := map[key]bool{}
	for stem, n := range optional {
		carriers[stem] = n >= 2
	}
	return carriers
}

// family is the same for terms that are plainly one value: "guest houses" and "guesthouse", "moderately priced" and "moderate".
func (t *term) family() key {
	if isParticiplePhrase(t.tokens) {
		return keyOf(formOf(t.tokens[:1]))
	}
	if len(t.tokens) == 1 && !t.tokens[0].content() {
		return t.key
	}
	return keyOf(formOf(t.tokens))
}
