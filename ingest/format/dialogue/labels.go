package dialogue

import (
	"strings"

	"slotd/speech"
)

// Labels are what a corpus's authors say of a turn. Only evaluation asks for them.
type Labels struct {
	Text     string // unmasked, as the authors saw it
	Slots    []speech.SlotValue
	Requests []string
	None     bool // the record has no place for labels
	Apart    bool // the turn itself is in another file, under the same call and id
}

// Give adds a value that a dialogue act gives for a slot. Indifference is no value.
func (l *Labels) Give(slot, value string) {
	if slot != "" && value != "" && value != "dontcare" {
		l.Slots = append(l.Slots, speech.SlotValue{Slot: slot, Value: value})
	}
}

// ParseActs reads dialogue acts in Cambridge's notation, such as inform(food="north african")|request(phone).
func ParseActs(acts string) *Labels {
	labels, act, start, quoted := &Labels{}, "", 0, false
	for i, c := range acts {
		if quoted = quoted != (c == '"'); quoted || !strings.ContainsRune("(,)|", c) {
			continue
		}
		item := strings.TrimSpace(acts[start:i])
		switch slot, value, isPair := strings.Cut(item, "="); {
		case c == '(':
			act = item
		case isPair:
			labels.Give(strings.TrimRight(slot, "! "), strings.Trim(value, `"' `))
		case act == "request" && item != "":
			labels.Requests = append(labels.Requests, item)
		}
		start = i + 1
	}
	return labels
}
