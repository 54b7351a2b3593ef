package discover

import (
	"cmp"
	"slices"
)

// makeSlots ranks the classes, and makes a named slot of each role of the best.
func (m *Model) makeSlots(c *corpus) {
	t := m.NewTagger()
	spans := make([][]span, len(c.turns))
	for n, turn := range c.turns {
		t.answering(turn.prompt)
		spans[n] = slices.Clone(t.interpret(turn.said))
	}
	var ranked []int
	terms := make([][]Term, len(m.classes))
	for i, u := range m.measureUsage(c, spans) {
		if u.calls >= fewestMentions {
			ranked, terms[i] = append(ranked, i), m.classes[i].terms(&u, len(c.turns), &m.p)
		}
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(sum(terms[b]), sum(terms[a])) })
	for _, i := range ranked[:min(len(ranked), mostClasses)] {
		class := &m.classes[i]
		slot := Slot{Type: class.typ, Terms: terms[i], Score: sum(terms[i])}
		if slot.Real = slot.Score > 0; class.topic != nil {
			slot.Kind = Requested
		}
		class.slots[0], m.slots = len(m.slots), append(m.slots, slot)
		if class.roles != nil {
			class.slots[1], m.slots = len(m.slots), append(m.slots, slot)
		}
	}
	dossiers := m.compileDossiers(c, spans)
	for i, d := range dossiers {
		d.fill(&m.slots[i])
	}
	m.nameSlots(c, dossiers)
}
