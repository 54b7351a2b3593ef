// Package speech holds the nouns that the rest of slotd shares: the Utterance
// that every reader produces, and the tokens that every model reads.
package speech

import "time"

// An Utterance is one turn of a caller. It has no field for a corpus's labels,
// so no model can see them.
type Utterance struct {
	Call string // empty: the utterance is a call of its own
	ID   string // empty: its place in its source identifies it

	// Time is when it was said. Readers leave it zero when the input does not
	// tell, and the store then gives the time of arrival.
	Time time.Time

	Text   string       // empty: nothing was recognised
	Prompt string       // the system's turn before it
	NBest  []Hypothesis // best first

	// Parsed says that a parser saw the utterance. Frames then holds all that it
	// found, perhaps nothing, and the built-in tagger is not asked.
	Parsed bool
	Frames []Frame

	Understood *Reading // nil: the log does not say what the bot made of it
}

// A Hypothesis is one entry of a recogniser's n-best list.
type Hypothesis struct {
	Text   string
	Score  float64 // on the recogniser's own scale; higher is better
	Scored bool    // false: the list gave no score
}

// A Frame is one FrameNet frame evoked in an utterance.
type Frame struct {
	Name     string    // as FrameNet spells it, such as Locale_by_use
	Filler   string    // the words that evoke it (its target), in lower case
	Elements []Element // only a parser gives these
}

// An Element is a span that plays a role in a frame.
type Element struct {
	Name string
	Text string
}

// A Reading is what the live bot made of an utterance.
type Reading struct {
	Intent string
	Missed bool // the bot fell back, or said that it had not understood
	Slots  []SlotValue
}

// A SlotValue is a value given for a slot.
type SlotValue struct {
	Slot  string `json:"slot"`
	Value string `json:"value"`
}

// A Call is the turns of one conversation, in the order in which they were said.
type Call []Utterance

// A Piece is turns of one call that are kept together. Most calls are one piece.
type Piece struct {
	Turns []Utterance
	Later bool // the call began in another piece, and is counted as a call there
}
