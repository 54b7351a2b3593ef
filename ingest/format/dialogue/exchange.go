package dialogue

import (
	"slices"
	"strings"
	"unicode"

	"slotd/speech"
)

// An Exchange is a request to a bot and its reply, which is the next turn's prompt.
type Exchange struct {
	Turn
	Spoken  bool // the request is a caller's words
	Reply   string
	Elicits string // the slot that the reply asks for
	State   []Held // all that the bot holds after it, from whichever turn
}

// A Held is a slot's value, with the words that it was taken from.
type Held struct {
	speech.SlotValue
	Words string
}

// Exchange takes exchanges in any order of time. When one comes late, the turn
// that followed it is given again with its right prompt, and so replaces itself.
func (l *Log) Exchange(e *Exchange) {
	if l.Overhear != nil && e.Call != "" && e.ID != "" && e.Fault == nil {
		l.Overhear(e)
	}
	var before, after *Exchange
	for _, n := range l.memory.calls[e.Call] {
		switch other := n.exchange; {
		case other == nil || e.ID != "" && other.ID == e.ID:
		case other.Time.After(e.Time):
			if after == nil || other.Time.Before(after.Time) {
				after = other
			}
		case before == nil || !other.Time.Before(before.Time):
			before = other
		}
	}
	if e.Spoken {
		l.Add(e.following(before))
	}
	if e.Call == "" || e.Fault != nil {
		return
	}
	if after != nil && after.Spoken && after.ID != "" {
		l.Add(after.following(e))
	}
	l.memory.add(e.Call, note{exchange: e})
}

// following gives the turn as it reads after another exchange, or after none.
// It shares nothing with e, since masking works in place.
func (e *Exchange) following(before *Exchange) Turn {
	if before == nil {
		before = &Exchange{}
	}
	turn := e.Turn
	turn.Prompt, turn.NBest = ending(before.Reply), slices.Clone(e.NBest)
	if e.Understood != nil {
		turn.Understood = &speech.Reading{Intent: e.Understood.Intent, Missed: e.Understood.Missed, Slots: e.given(before)}
	}
	return turn
}

// given picks from the state the values that this very turn gave.
func (e *Exchange) given(before *Exchange) (slots []speech.SlotValue) {
	if len(e.State) == 0 {
		return nil
	}
	said := words(e.Text)
	unexplained := said
	for _, held := range e.State {
		if !slices.Contains(before.State, held) {
			unexplained = strings.Replace(unexplained, words(held.Words), " ", 1)
		}
	}
	for _, held := range e.State {
		isNew := !slices.Contains(before.State, held)
		// An old value counts if it is said again: the "two" of "two pm" is not.
		if isNew && (strings.Contains(said, words(held.Words)) || held.Slot == before.Elicits) ||
			!isNew && strings.Contains(unexplained, words(held.Words)) {
			slots = append(slots, held.SlotValue)
		}
	}
	return slots
}

// words gives a text's words in lower case, with a space at each end of each.
func words(text string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ") + " "
}
