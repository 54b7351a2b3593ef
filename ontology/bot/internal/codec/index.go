package codec

import "slotd/ontology/bot"

// An Index finds an ontology's slots by name or alias.
type Index map[string]*Entry

// An Entry is a slot, with its phrases ready to be looked up by Key.
type Entry struct {
	bot.Slot
	values  map[string]string  // the text of each value
	meaning map[string]string  // the value that each phrase gives; a value gives itself
	pairs   map[[2]string]bool // each value with each of its phrases
}

// NewIndex indexes slots. A name goes before an alias, and both before a match in another case.
func NewIndex(slots []bot.Slot) Index {
	index := Index{}
	for _, s := range slots {
		e := newEntry(s)
		for _, v := range s.Values {
			for _, phrase := range Phrases(v) {
				e.learn(v.Text, phrase)
			}
		}
		index[s.Name] = e
	}
	offer := func(name string, s bot.Slot) {
		if index[name] == nil {
			index[name] = index[s.Name]
		}
	}
	for _, s := range slots {
		for _, alias := range s.Aliases {
			offer(alias, s)
		}
	}
	for _, s := range slots {
		offer(Key(s.Name), s)
	}
	return index
}

// Find gives the slot that a name stands for, or nil.
func (x Index) Find(name string) *Entry {
	if e := x[name]; e != nil {
		return e
	}
	return x[Key(name)]
}

func newEntry(s bot.Slot) *Entry {
	return &Entry{Slot: s, values: map[string]string{}, meaning: map[string]string{}, pairs: map[[2]string]bool{}}
}

func (e *Entry) learn(value, phrase string) {
	valueKey, phraseKey := Key(value), Key(phrase)
	e.values[valueKey], e.pairs[[2]string{valueKey, phraseKey}] = value, true
	if e.meaning[phraseKey] == "" || valueKey == phraseKey {
		e.meaning[phraseKey] = value
	}
}

// Knows reports whether a phrase is one of the slot's values or synonyms.
func (e *Entry) Knows(phrase string) bool { return e.meaning[Key(phrase)] != "" }
