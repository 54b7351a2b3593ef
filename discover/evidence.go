package discover

import (
	"strings"

	"slotd/frame"
)

// A dossier holds some of a slot's mentions, to show and to name the slot by.
type dossier struct {
	class    *class
	mentions []sighted
}

// sighted is a span in its turn.
type sighted struct {
	span
	turn *turn
}

func (m *Model) compileDossiers(c *corpus, spans [][]span) []dossier {
	const enough = 1000
	dossiers := make([]dossier, len(m.slots))
	for i := range m.classes {
		for _, slot := range m.classes[i].slots {
			if slot != noSlot {
				dossiers[slot].class = &m.classes[i]
			}
		}
	}
	for n := range c.turns {
		for _, sp := range spans[n] {
			if slot := m.classes[sp.class].slots[sp.role]; slot != noSlot && len(dossiers[slot].mentions) < enough {
				dossiers[slot].mentions = append(dossiers[slot].mentions, sighted{sp, &c.turns[n]})
			}
		}
	}
	return dossiers
}

// fill gives the slot its evidence.
func (d *dossier) fill(slot *Slot) {
	contexts, prompts, frames := tally[string]{}, tally[string]{}, tally[string]{}
	values, forms := tally[string]{}, map[string]tally[string]{}
	for _, at := range d.mentions {
		s := at.turn.said
		contexts[at.setting()]++
		if question := at.question(); question != nil {
			prompts[at.turn.prompt.text[question[0].start:question[len(question)-1].end]]++
		}
		from, to := s.bytes(at.span)
		said := strings.ToLower(s.text[from:to])
		for _, name := range at.frames(said) {
			frames[name]++
		}
		if values[at.value]++; said != at.value {
			if forms[at.value] == nil {
				forms[at.value] = tally[string]{}
			}
			forms[at.value][said]++
		}
	}
	slot.Contexts, slot.Prompts, slot.Frames = commonest(contexts), commonest(prompts), commonest(frames)
	for _, v := range values.ranked() {
		if forms[v] != nil {
			slot.Variants = append(slot.Variants, Variant{v, forms[v].ranked()})
		}
	}
}

func commonest(t tally[string]) []Evidence {
	const most = 8
	var list []Evidence
	for _, text := range t.ranked()[:min(len(t), most)] {
		list = append(list, Evidence{strings.Clone(text), t[text]})
	}
	return list
}

// setting gives the words around the mention, with "_" in its place.
func (at sighted) setting() string {
	const before, after = 2, 1
	s := at.turn.said
	from, to := at.from, at.to
	for from > at.from-before && !s.head(from-1).mark {
		from--
	}
	for to < at.to+after && !s.head(to).mark {
		to++
	}
	start, end := s.bytes(span{from: from, to: to})
	valueStart, valueEnd := s.bytes(at.span)
	return strings.ToLower(s.text[start:valueStart] + "_" + s.text[valueEnd:end])
}

// question gives the question that a value answers, or nil.
func (at sighted) question() []token {
	if at.turn.prompt == nil || at.asked {
		return nil
	}
	if question := at.turn.prompt.question(); len(question) > 0 {
		return question
	}
	return nil
}

// frames lists the frames that the words evoke, and the frame elements that they are.
func (at sighted) frames(said string) []string {
	if !at.turn.Parsed {
		if entry, ok := frame.Lookup(said); ok {
			return []string{entry.Frame}
		}
		return nil
	}
	var names []string
	for _, f := range at.turn.Frames {
		if f.Filler == said {
			names = append(names, f.Name)
		}
		for _, element := range f.Elements {
			if f.Filler != said && strings.HasSuffix(strings.ToLower(element.Text), said) {
				names = append(names, f.Name+"."+element.Name)
			}
		}
	}
	return names
}
