package discover

import (
	"strings"

	"slotd/english"
	"slotd/speech"
)

// A word is what is known of one spelling, from English and from the sample.
type word struct {
	text string
	key  key // the same with and without a possessive ending
	stem key // the same for all inflections
	root key // the same for most derived words too: depart, departure

	entry      english.Entry
	listed     bool // in the dictionary
	region     region
	nature     nature
	plural     bool
	possessive bool
	class      english.Class // 0 for a content word
	use        use
	mark       bool // punctuation, or a note that nobody said
	sign       sign // its part in dates, times and numbers
	number     int  // its value, if it has one

	said        int  // times that callers said it
	alone       int  // and with no other word of a noun phrase beside it
	carrier     bool // it follows several words that are whole answers without it, as "food" does "thai"
	capitalised bool // more often than not
	name        bool // likely to be part of a name, wherever it stands
	longest     int  // tokens in the longest known phrase that it begins
}

// A vocabulary finds words by their spelling.
type vocabulary map[string]*word

func newWord(text string, kind speech.Kind) *word {
	const rootLength = 5
	w := &word{text: text, class: english.ClassOf(text), use: uses()[text]}
	base := text
	if w.content() {
		base, w.possessive = strings.CutSuffix(text, "'s")
	}
	w.entry.Lemma = base
	w.sign, w.number = signOf(base, kind)
	switch {
	case kind == speech.Symbol || kind == speech.Mark:
		w.class, w.mark = english.Particle, w.sign == 0 && (w.use&link == 0 || text != "&")
	case w.use&filler != 0:
		w.class = english.Particle
	case w.content():
		w.entry, w.listed = english.Lookup(base)
		w.name, w.nature = !w.ordinary(), natureOf(w.entry)
		if w.entry.Proper {
			w.region = regionOf(w.entry)
		}
		participle := strings.HasSuffix(base, "ing") || strings.HasSuffix(base, "ed")
		w.plural = base == "people" || base != w.entry.Lemma && w.share(english.Noun) > 0 && !participle
	}
	lemma := w.entry.Lemma
	w.key, w.stem, w.root = keyOf(base), keyOf(lemma), keyOf(lemma[:min(len(lemma), rootLength)])
	return w
}

// content reports whether the word could be a value, or the head of one.
func (w *word) content() bool { return w.class == 0 }

func (w *word) is(class english.Class) bool { return w.class&class != 0 }

func (w *word) has(u use) bool { return w.use&u != 0 }

func (w *word) share(part english.Part) float32 { return w.entry.Share[part] }

// mostly reports whether most uses of the word in English are as that part of speech.
func (w *word) mostly(part english.Part) bool { return w.share(part) > 0.5 }

// ordinary reports whether the dictionary has the word, and not as a name.
func (w *word) ordinary() bool { return w.listed && !w.entry.Proper }

// bare gives the spelling without a possessive ending.
func (w *word) bare() string {
	if w.possessive {
		return strings.TrimSuffix(w.text, "'s")
	}
	return w.text
}

func (w *word) singular() string {
	if w.plural {
		return w.entry.Lemma
	}
	return w.bare()
}
