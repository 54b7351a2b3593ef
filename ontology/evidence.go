package ontology

import (
	"slices"
	"strings"
	"unicode"

	"slotd/model"
)

// evidence gives the contexts and prompts of a slot, without those that may show what is withheld.
func (c *Catalog) evidence(s *slot) (contexts, prompts []model.Evidence) {
	if s.lead == nil || c.sensitive(s) {
		return nil, nil
	}
	withheld := func(e model.Evidence) bool { return e.Count < LeastCalls || c.hasPrivateValue(e.Text) }
	all := model.Explain(s.lead)
	return slices.DeleteFunc(slices.Clone(all.Contexts), withheld), slices.DeleteFunc(slices.Clone(all.Prompts), withheld)
}

// hasPrivateValue reports whether a text repeats personal data, as a prompt that greets a caller by name does.
func (c *Catalog) hasPrivateValue(text string) bool {
	const longest = 4 // words
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	var phrases []string
	for i := range words {
		for end := i + 1; end <= min(i+longest, len(words)); end++ {
			phrases = append(phrases, strings.Join(words[i:end], " "))
		}
	}
	return slices.ContainsFunc(c.layout.slots, func(s *slot) bool {
		values, sensitive := c.values(s), c.sensitive(s)
		return (sensitive || c.counts.use(s.id).Private > 0) && slices.ContainsFunc(phrases, func(phrase string) bool {
			use := values.Value(phrase).Use
			return use != nil && (sensitive || oftenPrivate(use))
		})
	})
}
