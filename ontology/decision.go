package ontology

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"slotd/ontology/bot"
)

// An Action is a kind of decision.
type Action string

// The actions.
const (
	Import     Action = "import"
	Accept     Action = "accept"
	Reject     Action = "reject"
	Rename     Action = "rename"
	Merge      Action = "merge"
	Split      Action = "split"
	Move       Action = "move"
	AddSynonym Action = "synonym"
	Add        Action = "add"
	Mark       Action = "mark"
	Undo       Action = "undo"
)

var actions = []Action{Import, Accept, Reject, Rename, Merge, Split, Move, AddSynonym, Add, Mark, Undo}

// A Decision is one entry of the log. It records all that it covered when it
// was made, so that it means the same whatever arrives later.
type Decision struct {
	Number int       `json:"number"` // from 1
	Time   time.Time `json:"time"`
	Action Action    `json:"action"`

	Slot      Subject   `json:"slot,omitzero"`
	Whole     bool      `json:"whole,omitempty"` // it is about the slot itself, as well as any values
	To        Subject   `json:"to,omitzero"`     // of merge, split and move
	Name      string    `json:"name,omitempty"`  // of rename
	Sensitive bool      `json:"sensitive,omitempty"`
	Values    []string  `json:"values,omitempty"`
	Synonyms  []Synonym `json:"synonyms,omitempty"`
	// Hashes holds the values of a rejected slot, which may be private.
	Hashes []uint32 `json:"hashes,omitempty"`
	// Spared lists the other slots that had the rejected values, and may keep them.
	Spared   []string      `json:"spared,omitempty"`
	Baseline *bot.Ontology `json:"baseline,omitempty"`
	Undoes   int           `json:"undoes,omitempty"`
}

// A Subject is a slot as a decision saw it.
type Subject struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Requested bool   `json:"requested,omitempty"`
	Type      string `json:"type,omitempty"`
}

// A Synonym is another way to say a value.
type Synonym struct {
	Text  string `json:"synonym"`
	Value string `json:"value"`
}

// Regroups reports whether the decision changes how utterances are tagged, and so needs them counted again.
func (d *Decision) Regroups() bool {
	return !slices.Contains([]Action{Accept, Reject, Rename, Mark}, d.Action)
}

// String says what was decided, in a line.
func (d *Decision) String() string {
	said := slices.Clone(d.Values)
	for _, s := range d.Synonyms {
		said = append(said, s.Text+" for "+s.Value)
	}
	const most = 5
	if len(said) > most {
		said = append(said[:most], fmt.Sprintf("%d more", len(said)-most))
	}
	what := strings.Join(said, ", ")
	switch {
	case d.Action == Import:
		return "import an ontology of " + english.Plural(len(d.Baseline.Slots), "slot", "")
	case d.Action == Undo:
		return fmt.Sprintf("undo decision %d", d.Undoes)
	case d.Action == Rename:
		return fmt.Sprintf("rename %s to %s", d.Slot.Name, d.Name)
	case d.Action == Merge:
		return fmt.Sprintf("merge %s into %s", d.Slot.Name, d.To.Name)
	case d.Action == Mark && d.Sensitive:
		return fmt.Sprintf("mark %s as sensitive", d.Slot.Name)
	case d.Action == Mark:
		return fmt.Sprintf("mark %s as not sensitive", d.Slot.Name)
	case d.To.ID != "":
		return fmt.Sprintf("%s from %s to %s: %s", d.Action, d.Slot.Name, d.To.Name, what)
	case d.Whole && what == "":
		return fmt.Sprintf("%s the slot %s", d.Action, d.Slot.Name)
	case d.Whole:
		return fmt.Sprintf("%s the slot %s: %s", d.Action, d.Slot.Name, what)
	}
	return fmt.Sprintf("%s in %s: %s", d.Action, d.Slot.Name, what)
}

// A Book is the log of decisions, oldest first. Nothing is ever taken out of it.
type Book []Decision

// With gives a book with one more decision, and leaves b as it is.
func (b Book) With(d Decision) Book { return append(slices.Clip(b), d) }

// Standing gives the decisions that are in force: all but undos and the undone.
func (b Book) Standing() []*Decision {
	undone := make(map[int]bool)
	var standing []*Decision
	for i := range slices.Backward(b) {
		if d := &b[i]; d.Action == Undo {
			undone[d.Undoes] = true
		} else if !undone[d.Number] {
			standing = append(standing, d)
		}
	}
	slices.Reverse(standing)
	return standing
}

// Baseline gives the bot's ontology as last imported, which is empty if none was.
func (b Book) Baseline() *bot.Ontology {
	for _, d := range slices.Backward(b.Standing()) {
		if d.Action == Import {
			return d.Baseline
		}
	}
	return &bot.Ontology{}
}
