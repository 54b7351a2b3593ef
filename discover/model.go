package discover

import (
	"context"
	"fmt"
	"slices"

	"slotd/speech"
)

// A Kind says which way a slot's values go.
type Kind uint8

// The kinds of slot.
const (
	Informed  Kind = iota // callers give its value
	Requested             // callers ask for its value
)

func (k Kind) String() string { return [...]string{"informed", "requested"}[k] }

// A Slot is one thing that callers give or ask for. Its counts are of the sample.
type Slot struct {
	Name  string
	Kind  Kind
	Type  Type
	Score float64 // the sum of the Terms
	Terms []Term
	Real  bool // it lies above the cut where the real slots end

	Contexts []Evidence // the words around its values, with "_" for the value
	Prompts  []Evidence // the system's questions that its values answer
	Frames   []Evidence // that its values evoke
	Variants []Variant
}

// Evidence is something seen with a slot, and how often.
type Evidence struct {
	Text  string
	Count int
}

// A Variant lists the other ways in which a value was said.
type Variant struct {
	Value string
	Forms []string
}

// A Model is what was learnt from a sample. It is immutable, and safe to share.
type Model struct {
	p          Params
	words      vocabulary
	lexicon    *lexicon
	meanings   *meanings
	values     map[key]value
	sorter     *sorter
	quantities quantities
	topics     map[key]*topic
	requests   map[cue]request
	classes    []class
	slots      []Slot
}

// A class is a set of values, or of ways to ask for one thing. It makes one slot for each of its roles.
type class struct {
	typ      Type
	noun     *word   // what a Count counts
	topic    *topic  // what a request chiefly asks for; nil for values
	specific float64 // how much the answers to a request stand out
	informs  bool    // its members are values, even inside a question
	tailOf   int
	bound    bool
	roles    roles // nil if it has only one
	slots    [2]int
}

const (
	noSlot      = -1
	mostClasses = 100
)

// Slots lists the slots, best first. The caller must not change them.
func (m *Model) Slots() []Slot { return m.slots }

func (m *Model) addClass(c class) int {
	c.slots, c.tailOf = [2]int{noSlot, noSlot}, noClass
	m.classes = append(m.classes, c)
	return len(m.classes) - 1
}

// Learn finds the slots of a sample of calls. The same sample, vectors and parameters
// always give the same model. The model goes on using vectors, to place unseen values.
func Learn(ctx context.Context, sample []speech.Call, vectors Vectors, p Params) (*Model, error) {
	m := &Model{p: p, meanings: newMeanings(vectors), values: map[key]value{}}
	var (
		c     *corpus
		spans [][]span // of each turn
	)
	steps := []func(){
		func() { c = readCorpus(sample); m.words = c.words },
		func() { m.lexicon = learnLexicon(c, &m.p) },
		func() { m.learnValues(c) },
		func() { m.learnQuantities(c) },
		func() { spans = m.findAllValues(c) },
		func() { m.learnRequests(c, spans) },
		func() { m.learnRoles(c, spans) },
		func() { m.makeSlots(c) },
	}
	for _, step := range steps {
		if err := ctx.Err(); err != nil {
			return nil, fmt.Errorf("discover slots: %w", err)
		}
		step()
	}
	return m, nil
}

func (m *Model) learnValues(c *corpus) {
	terms := collectTerms(c, m.meanings)
	profiles := make([]bag, len(terms))
	for i, t := range terms {
		profiles[i] = t.profile(&m.p)
		m.values[t.key] = value{class: noClass}
	}
	members := sortTerms(terms, profiles, clusterTerms(c, seedGroups(terms), &m.p.First, &m.p), &m.p)
	for range int(m.p.SortRounds) {
		members = sortTerms(terms, profiles, clusterTerms(c, members, &m.p.Later, &m.p), &m.p)
	}
	m.sorter = newSorter(terms, profiles, &m.p)
	for _, terms := range members {
		m.addClass(class{})
		settleValues(m.values, terms, m.meanings.vectors)
	}
}

func (m *Model) findAllValues(c *corpus) [][]span {
	m.topics = findTopics(c)
	t := m.NewTagger()
	spans := make([][]span, len(c.turns))
	for n, turn := range c.turns {
		t.answering(turn.prompt)
		spans[n] = slices.Clone(t.findValues(turn.said, false))
	}
	for i, u := range m.measureUsage(c, spans) {
		class := &m.classes[i]
		class.informs = u.mentions > 0 && sum(class.terms(&u, len(c.turns), &m.p)) > 0 && u.asked < 0.25*float64(u.mentions)
	}
	m.learnAttachments(c, spans)
	for n, turn := range c.turns {
		t.answering(turn.prompt)
		spans[n] = slices.Clone(t.findValues(turn.said, false))
	}
	return spans
}

func (m *Model) learnRoles(c *corpus, spans [][]span) {
	t := m.NewTagger()
	cases := make([]roleCases, len(m.classes))
	wanted := func(class int) bool { return m.classes[class].informs || m.classes[class].topic != nil }
	for n, turn := range c.turns {
		t.answering(turn.prompt)
		for peers := range byClass(t.addRequests(turn.said, spans[n])) {
			if wanted(peers[0].class) {
				cases[peers[0].class].add(turn.said, peers, turn.call, true, t.promptCues())
			}
		}
		if turn.reply != nil {
			t.answering(nil)
			t.spans = nil
			for peers := range byClass(t.findValues(turn.reply, false)) {
				if wanted(peers[0].class) {
					cases[peers[0].class].add(turn.reply, peers, turn.call, false, nil)
				}
			}
		}
	}
	for i := range cases {
		m.classes[i].roles = cases[i].learn(&m.p)
	}
}
