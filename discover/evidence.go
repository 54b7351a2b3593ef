package discover

import "strings"

// A dossier holds some of a slot's mentions, to show and to name the slot by.
type dossier struct {
	class    *class
	mentions []instance
}

// An instance is a span in its turn.
type instance struct {
	span
	turn *turn
}

func (m *Model) compileDossiers(c *corpus) []dossier {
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
		for _, sp := range c.turns[n].spans {
			if slot := m.classes[sp.class].slots[sp.role]; slot != noSlot && len(dossiers[slot].mentions) < enough {
				dossiers[slot].mentions = append(dossiers[slot].mentions, instance{sp, &c.turns[n]})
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
		contexts[at.setting()]++
		if question := at.question(); question != "" {
			prompts[question]++
		}
		start, end := at.bytes(at.turn.said)
		said := strings.ToLower(at.turn.said.text[start:end])
		for _, name := range framesOf(said, at.turn.Utterance) {
			frames[name]++
		}
		if values[at.value]++; said != at.value {
			if forms[at.value] == nil {
				forms[at.value] = tally[string]{}
			}
			forms[at.value][strings.Clone(said)]++
		}
	}
	slot.Contexts, slot.Prompts, slot.Frames = commonest(contexts), commonest(prompts), commonest(frames)
	for _, v := range values.ranked() {
		if forms[v] != nil {
			slot.Variants = append(slot.Variants, Variant{strings.Clone(v), forms[v].ranked()})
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
func (at instance) setting() string {
	const before, after = 2, 1
	s := at.turn.said
	from, to := at.from, at.to
	for from > at.from-before && !s.first(from-1).mark {
		from--
	}
	for to < at.to+after && !s.first(to).mark {
		to++
	}
	start, end := s.bytes(from, to)
	valueStart, valueEnd := at.bytes(s)
	return strings.ToLower(s.text[start:valueStart] + "_" + s.text[valueEnd:end])
}

// question gives the question that a value answers, or nothing.
func (at instance) question() string {
	prompt := at.turn.prompt
	if prompt == nil || at.asked || len(prompt.tokens) == 0 {
		return ""
	}
	from, to := prompt.question()
	return prompt.text[prompt.tokens[from].start:prompt.tokens[to-1].end]
}
