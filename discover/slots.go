package discover

import (
	"cmp"
	"slices"
)

// A Kind says which way a slot's values go.
type Kind uint8

// The kinds of slot.
const (
	Informed  Kind = iota // callers give its value
	Requested             // callers ask for its value
)

func (k Kind) String() string { return [...]string{"informed", "requested"}[k] }

// A Slot is one thing that callers give or ask for.
type Slot struct {
	Name   string
	Kind   Kind
	Type   Type
	OfName bool    // its values are people's first names, or their last names
	Score  float64 // the sum of the Terms
	Terms  []Term
	Real   bool // it lies above the cut where the real slots end

	// The evidence is from the slot's first mentions in the sample, commonest first.
	Contexts []Evidence // the words around its values, with "_" for the value
	Prompts  []Evidence // the system's questions that its values answer
	Frames   []Evidence // that its values evoke, or of which they are an element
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

// mostClasses is how many of the best classes become slots.
const mostClasses = 100

// makeSlots ranks the classes, and makes a named slot of each role of the best.
func (m *Model) makeSlots(c *corpus) {
	m.findSpans(c, (*Tagger).interpret)
	var ranked []int
	terms := make([][]Term, len(m.classes))
	for i, u := range m.measureUsage(c) {
		if u.calls >= min(fewestMentions, max(c.calls, 1)) {
			u.synonyms = synonymsOfTop(u.values) * count(m.classes[i].typ == Untyped)
			ranked, terms[i] = append(ranked, i), m.classes[i].terms(&u, &m.p.Rank)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(sum(terms[b]), sum(terms[a])) })
	for _, i := range ranked[:min(len(ranked), mostClasses)] {
		class := &m.classes[i]
		slot := Slot{Type: class.typ, OfName: class.parts != nil, Terms: terms[i], Score: sum(terms[i]), Real: sum(terms[i]) > 0}
		if class.topic != nil {
			slot.Kind = Requested
		}
		for role := range class.slotCount() {
			class.slots[role], m.slots = len(m.slots), append(m.slots, slot)
		}
	}
	dossiers := m.compileDossiers(c)
	inParallel(len(dossiers), func(i int) { dossiers[i].fill(&m.slots[i]) })
	m.nameSlots(c, dossiers)
}
