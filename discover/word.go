package discover

import (
	"strings"

	"slotd/english"
	"slotd/speech"
)

// A word is what is known of one spelling, from English and from the sample.
type word struct {
	text   string
	key    key // the same with and without a possessive ending
	stem   key // the same for all inflections
	root   key // the same for most derived words too: depart, departure
	entry  english.Entry
	listed bool // in the dictionary
	class  english.Class
	use    use
	sign   sign // its part in dates, times and numbers
	number int  // its value, if it has one
	mark   bool // punctuation

	said    int  // times that callers said it
	name    bool // part of a name wherever it stands
	longest int  // tokens in the longest known phrase that it begins
}

func newWord(text string, kind speech.Kind) *word {
	w := &word{text: text, class: english.ClassOf(text), use: uses()[text]}
	base := text
	if w.class == 0 {
		base = strings.TrimSuffix(text, "'s")
	}
	w.entry.Lemma = base
	w.sign, w.number = signOf(base, kind)
	switch {
	case kind == speech.Symbol || kind == speech.Mark:
		w.mark = w.sign == 0 && w.use&link == 0
		w.class = english.Particle
	case w.class == 0:
		w.entry, w.listed = english.Lookup(base)
		w.name = !w.listed || w.entry.Proper
	}
	if w.use&filler != 0 {
		w.class, w.name = english.Particle, false
	}
	w.key, w.stem = keyOf(base), keyOf(w.entry.Lemma)
	w.root = keyOf(w.entry.Lemma[:min(len(w.entry.Lemma), 5)])
	return w
}

// content reports whether the word could be a value, or the head of one.
func (w *word) content() bool { return w.class == 0 }

func (w *word) is(class english.Class) bool { return w.class&class != 0 }

func (w *word) share(part english.Part) float32 { return w.entry.Share[part] }

func (w *word) plural() bool {
	inflected := w.entry.Lemma != w.text && !strings.HasSuffix(w.text, "'s")
	return inflected && w.share(english.Noun) > 0 && !strings.HasSuffix(w.text, "ing") && !strings.HasSuffix(w.text, "ed") || w.text == "people"
}

// A vocabulary finds words by their spelling.
type vocabulary map[string]*word

// person reports whether the word's first sense is a person, or people.
func (w *word) person() bool {
	for kind := range w.entry.Kinds[0].Lineage() {
		if name := kind.Name(); name == "person" || name == "people" {
			return true
		}
	}
	return false
}
