package codec

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"slotd/internal/inert"
	"slotd/ontology/bot"
)

// Limits say what a format can hold. A zero number is no limit.
type Limits struct {
	Service string // as messages name it

	// What it has a place for.
	Synonyms, Aliases, Requestable, Examples bool
	AnyType                                  bool // every type, with values beside it
	Builtins                                 Builtins
	SharedSynonyms                           bool // a synonym applies to every slot

	// Names are free if NamePunctuation is empty. Otherwise they are ASCII letters
	// and digits, with these marks standing singly between them.
	NamePunctuation string
	NameLength      int

	Controls bool                     // it can escape control characters
	Refuses  func(text string) string // if set, says why a phrase cannot be written, or nothing

	PhraseLength     int
	Lists            int // slots with values
	ValuesPerSlot    int
	SynonymsPerValue int
	PhrasesPerSlot   int // values and synonyms
	Phrases          int
}

// refusal says why a phrase cannot be written, or nothing.
func (l Limits) refusal(text string) string {
	switch {
	case !utf8.ValidString(text):
		return "it is not UTF-8"
	case !l.Controls && strings.ContainsFunc(text, inert.Steers):
		return l.Service + " cannot hold control characters"
	case l.PhraseLength > 0 && utf8.RuneCountInString(text) > l.PhraseLength:
		return fmt.Sprintf("%s allows %d characters", l.Service, l.PhraseLength)
	case l.Refuses != nil:
		return l.Refuses(text)
	}
	return ""
}

// spell gives the nearest name that is allowed. From 2 on, the attempt's number ends it.
func (l Limits) spell(name string, attempt int) string {
	suffix := ""
	if attempt > 1 {
		suffix = fmt.Sprint("_", attempt)
	}
	if l.NamePunctuation == "" {
		return Tidy(strings.Map(func(r rune) rune {
			if inert.Steers(r) && !l.Controls {
				return '_'
			}
			return r
		}, name)) + suffix
	}
	var out []rune
	for _, r := range norm.NFD.String(name) {
		switch {
		case r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			out = append(out, r)
		case unicode.IsMark(r) || len(out) == 0 || strings.ContainsRune(l.NamePunctuation, out[len(out)-1]):
		case strings.ContainsRune(l.NamePunctuation, r):
			out = append(out, r)
		default:
			out = append(out, '_')
		}
	}
	if len(out) == 0 || !unicode.IsLetter(out[0]) {
		out = append([]rune("slot_"), out...)
	}
	if l.NameLength > 0 {
		out = out[:min(len(out), l.NameLength-len(suffix))]
	}
	return strings.TrimRight(string(out), l.NamePunctuation) + suffix
}

// Builtins are a service's built-in types.
type Builtins struct {
	Prefix string // if set, every name that begins so is one
	Known  []Builtin
}

// A Builtin is a built-in type. The first of each Type is the one that is written; that of no Type takes any text.
type Builtin struct {
	Name     string
	Type     bot.Type
	ReadOnly bool // a wider type serves better
}

// TypeOf says what a built-in type covers, and whether the name is that of one.
func (b Builtins) TypeOf(name string) (bot.Type, bool) {
	if at := slices.IndexFunc(b.Known, func(k Builtin) bool { return k.Name == name }); at >= 0 {
		return b.Known[at].Type, true
	}
	if b.Prefix != "" && strings.HasPrefix(name, b.Prefix) {
		return bot.Other, true
	}
	return "", false
}

// nearest gives the built-in type that best serves a slot.
func (b Builtins) nearest(s bot.Slot) (Builtin, bool) {
	if kind, ok := b.TypeOf(s.Builtin); ok {
		return Builtin{Name: s.Builtin, Type: kind}, true
	}
	wanted := []bot.Type{s.Type}
	switch s.Type {
	case bot.Other:
		wanted = nil
	case bot.Date, bot.Time:
		wanted = append(wanted, bot.DateTime)
	case bot.DateTime:
		wanted = append(wanted, bot.Date)
	}
	for _, kind := range wanted {
		if at := slices.IndexFunc(b.Known, func(k Builtin) bool { return k.Type == kind && !k.ReadOnly }); at >= 0 {
			return b.Known[at], true
		}
	}
	return Builtin{}, false
}

// Digest gives the bytes of an identifier. They depend only on the name, so that an export can be repeated.
func Digest(kind, name string) [sha256.Size]byte { return sha256.Sum256([]byte(kind + "\x00" + name)) }
