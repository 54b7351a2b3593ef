package codec

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"slotd/ontology/bot"
)

// Tidy trims a phrase and leaves one space between its words.
func Tidy(text string) string { return norm.NFC.String(strings.Join(strings.Fields(text), " ")) }

// Key is equal for phrases that differ only in case and spacing.
func Key(text string) string { return strings.ToLower(Tidy(text)) }

// Phrases gives all the ways to say a value, itself first.
func Phrases(v bot.Value) []string { return append([]string{v.Text}, v.Synonyms...) }

// Texts gives the values without their synonyms.
func Texts(values []bot.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.Text
	}
	return texts
}

// ByKey finds values by the Key of their text.
func ByKey(values []bot.Value) map[string]bot.Value {
	found := make(map[string]bot.Value, len(values))
	for _, v := range values {
		found[Key(v.Text)] = v
	}
	return found
}

// A Catalogue gathers slots that arrive in pieces, in order of first sight and with nothing twice.
// The zero Catalogue is empty.
type Catalogue struct {
	slots   []bot.Slot
	slotAt  map[string]int
	valueAt map[[2]string]int  // by slot and value
	seen    map[[3]string]bool // by slot, value and phrase
}

// Add takes a slot, or more of one.
func (c *Catalogue) Add(piece bot.Slot) {
	if c.slotAt == nil {
		c.slotAt, c.valueAt, c.seen = map[string]int{}, map[[2]string]int{}, map[[3]string]bool{}
	}
	name := Tidy(piece.Name)
	if name == "" {
		return
	}
	at, known := c.slotAt[name]
	if !known {
		at, c.slotAt[name] = len(c.slots), len(c.slots)
		c.slots = append(c.slots, bot.Slot{Name: name})
	}
	s := &c.slots[at]
	s.Type, s.Builtin = cmp.Or(s.Type, piece.Type), cmp.Or(s.Builtin, piece.Builtin)
	s.Informable, s.Requestable = s.Informable || piece.Informable, s.Requestable || piece.Requestable
	for _, alias := range piece.Aliases {
		if alias != "" && alias != name && !slices.Contains(s.Aliases, alias) {
			s.Aliases = append(s.Aliases, alias)
		}
	}
	for _, v := range piece.Values {
		c.addValue(s, v)
	}
}

// AddList takes a slot that callers fill from a list, or more of one.
func (c *Catalogue) AddList(name string, values ...bot.Value) {
	c.Add(bot.Slot{Name: name, Informable: true, Values: values})
}

// AddParameter takes a parameter of an intent or form. With a built-in type it is a slot, and otherwise an alias of its type.
func (c *Catalogue) AddParameter(name, typeName string, builtins Builtins) {
	if kind, ok := builtins.TypeOf(typeName); ok {
		c.Add(bot.Slot{Name: name, Type: kind, Builtin: typeName, Informable: true})
	} else {
		c.Add(bot.Slot{Name: strings.TrimPrefix(typeName, "@"), Aliases: []string{name}, Informable: true})
	}
}

func (c *Catalogue) addValue(s *bot.Slot, piece bot.Value) {
	key := Key(piece.Text)
	if key == "" {
		return
	}
	at, known := c.valueAt[[2]string{s.Name, key}]
	if !known {
		at, c.valueAt[[2]string{s.Name, key}] = len(s.Values), len(s.Values)
		s.Values = append(s.Values, bot.Value{Text: Tidy(piece.Text)})
	}
	v := &s.Values[at]
	v.Calls = max(v.Calls, piece.Calls)
	for _, synonym := range piece.Synonyms {
		if id := [3]string{s.Name, key, Key(synonym)}; id[2] != "" && id[2] != key && !c.seen[id] {
			c.seen[id], v.Synonyms = true, append(v.Synonyms, Tidy(synonym))
		}
	}
}

// Ontology gives all that was added.
func (c *Catalogue) Ontology() bot.Ontology { return bot.Ontology{Slots: c.slots} }
