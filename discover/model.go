package discover

import (
	"context"
	"fmt"

	"slotd/speech"
)

// A Model is what was learnt from a sample. It is immutable, and safe to share.
type Model struct {
	p          Params
	words      vocabulary
	slips      slips
	lexicon    *lexicon
	meanings   *meanings
	values     map[key]value // of each lexeme in the sample
	sorter     *sorter       // for the others
	quantities quantities
	topics     map[key]*topic
	requests   map[cue]request
	requested  map[key]bool // the topics of those cues
	classes    []class
	slots      []Slot
}

// A class is a set of values, or of ways to ask for one thing. It makes one slot for each of its roles.
type class struct {
	typ  Type
	noun *word // what a Count counts

	topic    *topic  // what a request chiefly asks for; nil for values
	specific float64 // how far the answers to a request stand out

	informs bool // it is a real slot, so its members are values even inside a question
	attachment

	parts *nameParts     // in place of roles
	roles roles          // nil if it has only one
	slots [mostRoles]int // by role
}

// slotCount gives the number of its roles or parts.
func (c *class) slotCount() int { return 1 + len(c.roles) + count(c.parts != nil) }

const (
	noClass = -1
	noSlot  = -1

	// fewestMentions is the least from which anything is concluded.
	fewestMentions = 3
	// enoughMentions show how something is used; more would only cost time.
	enoughMentions = 400
)

// Learn finds the slots of a sample of calls. The same sample, vectors and
// parameters always give the same model. The model goes on reading vectors,
// from each of its Taggers, to place values that the sample lacks.
func Learn(ctx context.Context, sample []speech.Call, vectors Vectors, p Params) (*Model, error) {
	m := &Model{p: p, meanings: newMeanings(vectors, p.Title)}
	c := readCorpus(sample)
	m.words, m.slips = c.words, c.slips
	for _, step := range []func(*corpus){
		m.learnLexicon,
		m.learnValues,
		m.learnQuantities,
		m.learnTopics,
		m.learnWhichInform,
		m.learnAttachments,
		m.learnRequests,
		m.learnNameParts,
		m.learnRoles,
		m.makeSlots,
	} {
		if err := ctx.Err(); err != nil {
			return nil, fmt.Errorf("discover slots: %w", err)
		}
		step(c)
	}
	return m, nil
}

// Slots lists the slots, best first. The caller must not change them.
func (m *Model) Slots() []Slot { return m.slots }

func (m *Model) addClass(c class) int {
	c.slots, c.tailOf = [mostRoles]int{noSlot, noSlot, noSlot}, noClass
	m.classes = append(m.classes, c)
	return len(m.classes) - 1
}
