package main

import (
	"slices"
	"strings"

	"slotd/english"
)

// closedClasses are FrameNet's parts of speech whose units are left out altogether.
var closedClasses = []string{"ART", "C", "INTJ", "PREP", "PRON", "SCON"}

// formulae are interjections made of content words. FrameNet has little
// conversation, and would read "good morning" as praise and a time of day.
var formulae = []string{
	"good morning", "good afternoon", "good evening", "good night", "good bye", "good day",
	"thank you", "thanks", "many thanks", "you're welcome", "you are welcome", "no problem",
	"sorry", "excuse me", "pardon me", "all right", "of course", "never mind",
}

// isWords reports whether a form is words that might be said, unlike "a.m." or "7".
func isWords(form string) bool {
	return form != "" && form[0] >= 'a' && form[0] <= 'z' &&
		!strings.ContainsAny(form, ".,/()[]+~") && !slices.Contains(strings.Fields(form), "'")
}

// isGeneric reports whether a form is a formula, or only function words and
// single letters.
func isGeneric(form string) bool {
	return slices.Contains(formulae, form) || !slices.ContainsFunc(strings.Fields(form), func(word string) bool {
		return len(word) > 1 && !english.IsFunctionWord(word)
	})
}

// isMarked reports whether a parser trained on the running text would learn to
// mark a generic form: it is a target there, and no preposition.
func (t tally) isMarked(form string, senses []sense) bool {
	return !english.Is(form, english.Preposition) &&
		slices.ContainsFunc(senses, func(s sense) bool { return t.byForm[formUnit{form, s.unit}] > 0 })
}
