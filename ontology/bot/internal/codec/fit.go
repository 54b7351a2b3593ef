package codec

import (
	"fmt"
	"slices"

	"slotd/ontology/bot"
)

// Fit gives what a project lacks of an ontology and can hold, and reports the rest.
// Where there is not room for all, what comes first is kept.
func Fit(wanted, has bot.Ontology, limits Limits, p *Project) Additions {
	f := fitter{Limits: limits, Project: p, index: NewIndex(has.Slots), taken: map[string]bool{}, given: map[string]*Entry{}, shared: map[string]string{}}
	for _, s := range has.Slots {
		f.lists += min(len(s.Values), 1)
		for _, v := range s.Values {
			for _, phrase := range Phrases(v) {
				f.count(v.Text, phrase)
			}
		}
	}
	var tidy Catalogue
	for _, s := range wanted.Slots {
		tidy.Add(s)
	}
	f.reserve(tidy.slots)
	var additions Additions
	for _, s := range tidy.slots {
		if a, ok := f.slot(s); ok {
			additions.Slots = append(additions.Slots, a)
		}
	}
	for _, e := range wanted.Examples {
		if fitted, why := f.example(e); why != "" {
			p.Drop(Example, "", why, e.Text)
		} else {
			additions.Examples = append(additions.Examples, fitted)
		}
	}
	return additions
}

type fitter struct {
	Limits
	*Project
	index          Index             // of what the project has
	given          map[string]*Entry // where each wanted slot went
	taken          map[string]bool   // the Keys of names that a new slot cannot have
	shared         map[string]string // with SharedSynonyms, the value that each phrase gives in any slot
	lists, phrases int
}

// reserve keeps a respelt name or a new synonym from taking what a later slot has of its own.
func (f *fitter) reserve(slots []bot.Slot) {
	for _, name := range f.Reserved {
		f.taken[Key(name)] = true
	}
	for _, s := range slots {
		if e := f.index.Find(s.Name); e != nil {
			f.taken[Key(e.Name)] = true
		}
		for _, v := range s.Values {
			if key := Key(v.Text); f.SharedSynonyms && f.shared[key] == "" {
				f.shared[key] = v.Text
			}
		}
	}
}

func (f *fitter) count(value, phrase string) {
	if f.phrases++; f.SharedSynonyms {
		f.shared[Key(phrase)] = value
	}
}

// find gives the project's slot for a name, or nil and the name that a new one must have.
func (f *fitter) find(name string) (*Entry, string) {
	if e := f.index.Find(name); e != nil {
		return e, e.Name
	}
	for attempt := 1; ; attempt++ {
		if spelt := f.spell(name, attempt); !f.taken[Key(spelt)] {
			f.taken[Key(spelt)] = true
			return f.index.Find(spelt), spelt // an earlier export may have made it
		}
	}
}

func (f *fitter) slot(s bot.Slot) (Addition, bool) {
	e, name := f.find(s.Name)
	a := Addition{IsNew: e == nil}
	if a.IsNew {
		if why := f.noRoomFor(s); why != "" {
			f.DropSlot(s.Name, why)
			return a, false
		}
		e = newEntry(f.newSlot(s, name))
	}
	f.given[s.Name], a.Slot = e, e.Slot
	a.Values = nil
	if s.Requestable && !e.Requestable && !f.Requestable {
		f.Drop(Mark, e.Name, f.Service+" does not say which slots callers ask for", "requestable")
	} else if s.Requestable && !e.Requestable {
		a.IsAsked, a.Requestable = true, true
	}
	hadValues := len(e.values) > 0
	if e.Builtin != "" && e.Type != "" && !hadValues && !f.AnyType {
		f.Drop(Value, e.Name, "the slot is filled by "+e.Builtin+", which takes no list", Texts(s.Values)...)
	} else {
		f.values(e, s.Values, &a)
	}
	if !hadValues && len(a.Values) > 0 {
		f.lists++
	}
	if anyText, ok := f.Builtins.nearest(bot.Slot{}); ok && a.IsNew && a.Builtin == "" && len(a.Values) == 0 {
		a.Builtin = anyText.Name
	}
	return a, a.IsNew || a.IsAsked || len(a.Values)+len(a.Extended) > 0
}

func (f *fitter) noRoomFor(s bot.Slot) string {
	switch {
	case !f.Requestable && s.Requestable && !s.Informable && len(s.Values) == 0:
		return f.Service + " has no slots that callers only ask for"
	case f.Lists > 0 && f.lists >= f.Lists && len(s.Values) > 0:
		return fmt.Sprintf("%s allows %d types", f.Service, f.Lists)
	}
	return ""
}

// newSlot gives a slot as the format can hold it, without its values.
func (f *fitter) newSlot(s bot.Slot, name string) bot.Slot {
	fitted := bot.Slot{Name: name, Informable: s.Informable || !s.Requestable || len(s.Values) > 0}
	if name != s.Name {
		f.Losses = append(f.Losses, Loss{Part: Name, Slot: name, Text: s.Name, Became: name, Why: "the name is taken, or " + f.Service + " does not allow it"})
	}
	if f.Aliases {
		fitted.Aliases = s.Aliases
	} else {
		f.Drop(Alias, name, "a slot is written under one name", s.Aliases...)
	}
	// The places or people that callers name make a better list than a built-in type would. Dates and numbers do not.
	isList := len(s.Values) > 0 && slices.Contains([]bot.Type{"", bot.Place, bot.Person, bot.Other}, s.Type)
	builtin, found := f.Builtins.nearest(s)
	switch {
	case f.AnyType:
		fitted.Type, fitted.Builtin = s.Type, s.Builtin
	case s.Type == "":
	case isList:
		f.Drop(Type, name, "the slot is written as a list of its values", string(s.Type))
	case !found:
		f.Drop(Type, name, f.Service+" has no such built-in type", string(s.Type))
	default:
		if fitted.Type, fitted.Builtin = builtin.Type, builtin.Name; builtin.Type != s.Type {
			f.Losses = append(f.Losses, Loss{Part: Type, Slot: name, Text: string(s.Type), Became: string(builtin.Type), Why: "the nearest built-in type is " + builtin.Name})
		}
	}
	return fitted
}

// values adds to a whichever of the values and their synonyms the slot lacks.
func (f *fitter) values(e *Entry, values []bot.Value, a *Addition) {
	// All values go first, so that no synonym takes the room of one.
	added := map[string]bool{}
	for _, v := range values {
		if e.Knows(v.Text) {
			continue
		}
		if why := f.refuseValue(e, v.Text); why != "" {
			f.Drop(Value, e.Name, why, v.Text)
			continue
		}
		added[Key(v.Text)] = true
		e.learn(v.Text, v.Text)
		f.count(v.Text, v.Text)
	}
	present := ByKey(e.Values)
	for _, v := range values {
		fitted := bot.Value{Text: e.meaning[Key(v.Text)], Calls: v.Calls}
		had := len(present[Key(fitted.Text)].Synonyms)
		for _, synonym := range v.Synonyms {
			if e.pairs[[2]string{Key(fitted.Text), Key(synonym)}] {
				continue
			}
			if why := f.refuseSynonym(e, fitted.Text, synonym, had+len(fitted.Synonyms), added); why != "" {
				f.Drop(Synonym, e.Name, why, synonym)
				continue
			}
			fitted.Synonyms = append(fitted.Synonyms, synonym)
			e.learn(fitted.Text, synonym)
			f.count(fitted.Text, synonym)
		}
		if added[Key(v.Text)] {
			a.Values = append(a.Values, fitted)
		} else if len(fitted.Synonyms) > 0 {
			a.Extended = append(a.Extended, fitted)
		}
	}
}

func (f *fitter) refuseValue(e *Entry, text string) string {
	if f.ValuesPerSlot > 0 && len(e.values) >= f.ValuesPerSlot {
		return fmt.Sprintf("%s allows %d values in a type", f.Service, f.ValuesPerSlot)
	}
	return f.refusePhrase(e, text, text)
}

func (f *fitter) refuseSynonym(e *Entry, value, synonym string, siblings int, added map[string]bool) string {
	key := Key(synonym)
	switch {
	case !f.Synonyms:
		return f.Service + " has no synonyms"
	case value == "":
		return "its value was left out"
	case e.values[key] != "" && !added[key]:
		return "it is one of the bot's values, and slotd removes none"
	case f.SynonymsPerValue > 0 && siblings >= f.SynonymsPerValue:
		return fmt.Sprintf("%s allows %d synonyms beside a value", f.Service, f.SynonymsPerValue)
	}
	return f.refusePhrase(e, value, synonym)
}

func (f *fitter) refusePhrase(e *Entry, value, text string) string {
	switch elsewhere := f.shared[Key(text)]; {
	case elsewhere != "" && Key(elsewhere) != Key(value):
		return fmt.Sprintf("it already means %q, and a synonym in %s applies to every slot", elsewhere, f.Service)
	case f.PhrasesPerSlot > 0 && len(e.pairs) >= f.PhrasesPerSlot:
		return fmt.Sprintf("%s allows %d values and synonyms in a type", f.Service, f.PhrasesPerSlot)
	case f.Phrases > 0 && f.phrases >= f.Phrases:
		return fmt.Sprintf("%s allows %d values and synonyms in a language", f.Service, f.Phrases)
	}
	return f.refusal(text)
}
