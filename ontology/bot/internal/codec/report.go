package codec

import (
	"fmt"
	"slices"
)

// A Report is what the user should know beside the result.
type Report struct {
	Losses []Loss
	Notes  []string
}

// A Loss is something that was left out, or written otherwise than it is.
type Loss struct {
	Part   Part   `json:"part"`
	Slot   string `json:"slot,omitempty"`
	Text   string `json:"text,omitempty"`
	Became string `json:"became,omitempty"` // empty if it was left out
	Why    string `json:"why"`
}

// A Part is a kind of thing that can be lost.
type Part string

// The parts of an ontology.
const (
	Slot    Part = "slot"
	Name    Part = "name"
	Alias   Part = "alias"
	Type    Part = "type"
	Mark    Part = "mark" // that callers ask for the slot
	Value   Part = "value"
	Synonym Part = "synonym"
	Example Part = "example"
)

// Drop records that each text of a slot was left out.
func (r *Report) Drop(part Part, slot, why string, texts ...string) {
	for _, text := range texts {
		r.Losses = append(r.Losses, Loss{Part: part, Slot: slot, Text: text, Why: why})
	}
}

// DropSlot records that all that was to be added to a slot was left out.
func (r *Report) DropSlot(slot, why string) {
	r.Losses = append(r.Losses, Loss{Part: Slot, Slot: slot, Why: why})
}

// DropSynonyms records that an addition's synonyms were left out, and gives it without them.
func (r *Report) DropSynonyms(a Addition, why string) Addition {
	for _, v := range slices.Concat(a.Extended, a.Values) {
		r.Drop(Synonym, a.Name, why, v.Synonyms...)
	}
	a.Values, a.Extended = slices.Clone(a.Values), nil
	for i := range a.Values {
		a.Values[i].Synonyms = nil
	}
	return a
}

// Notef records a remark, once.
func (r *Report) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}
