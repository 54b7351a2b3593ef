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
	canon := make(map[*term]*term, len(members))
	byKey := make(map[key]*term, len(members))
	for _, t := range members {
		byKey[t.key] = t
	}
	// The form that the system repeats is the one that the bot knows.
	ordered := slices.Clone(members)
	slices.SortStableFunc(ordered, func(a, b *term) int { return b.echoed - a.echoed })
	var heads []*term
	byForm := map[string]*term{}
	for _, t := range ordered {
		head := byForm[t.form()]
		if head == nil {
			head = misspelt(t, heads, vectors)
		}
		if head == nil {
			head, byForm[t.form()] = t, t
			if t.count >= fewestMentions {
				heads = append(heads, t)
			}
		}
		canon[t] = head
	}
	carriers := carrierHeads(members, byForm)
	for _, t := range members {
		head := canon[t]
		text := head.written
		if n := len(head.tokens); n > 1 && carriers[head.tokens[n-1].stem] && !head.tokens[n-1].capital {
			text = spell(head.tokens[:n-1])
			if short := byForm[formOf(head.tokens[:n-1])]; short != nil {
				text = short.written
			}
		}
		v := value{class: t.class, text: text, verb: t.isVerb()}
		if len(t.tokens) == 1 && carriers[t.tokens[0].stem] {
			v.class = noClass
		}
		values[t.key] = v
	}
}

func (t *term) form() string { return formOf(t.tokens) }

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

// misspelt finds the frequent value of which t is a slip.
func misspelt(t *term, heads []*term, vectors Vectors) *term {
	const shortest = 5
	if len(t.text) < shortest {
		return nil
	}
	for _, head := range heads {
		if len(head.text) <= shortest || !oneEditApart(t.text, head.text) {
			continue
		}
		_, listed := t.entry()
		ignored := ratio(t.echoed+1, t.count+3) < ratio(head.echoed+1, head.count+3)/2
		if !listed && head.count > 2*t.count && !vectors.Has(t.text) || ignored || t.meaning.dot(head.meaning) > 0.7 {
			return head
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
	optional, needed := map[key]int{}, map[key]int{}
	for _, t := range members {
		if n := len(t.tokens); n > 1 && !t.tokens[n-1].name && !t.tokens[n-1].capital {
			if short := byForm[formOf(t.tokens[:n-1])]; short != nil && short.count >= fewestMentions && 20*short.count >= t.count {
				optional[t.tokens[n-1].stem] += t.count
			} else {
				needed[t.tokens[n-1].stem] += t.count
			}
		}
	}
	carriers := map[key]bool{}
	for stem, n := range optional {
		carriers[stem] = n > needed[stem]
	}
	return carriers
}
