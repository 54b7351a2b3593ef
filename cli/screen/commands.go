package screen

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"slotd/internal/wording"
	"slotd/ontology"
)

// A need is what must be under the cursor for a command.
type need int

const (
	nothing need = iota
	aSlot        // or one of its values
	aValue
)

// A command is a key that makes a decision.
type command struct {
	key, help string
	needs     need
	do        func(*review, target) tea.Cmd
}

// A target is the ticked values or, with none, the row under the cursor.
type target struct {
	slot   *ontology.SlotOverview
	values []string
}

func (t target) String() string { return wording.List(t.values, 2) }

func (t target) request(action ontology.Action) ontology.Request {
	return ontology.Request{Action: action, Slot: t.slot.ID, Values: t.values}
}

func commands() []command {
	return []command{
		{"a", "accept", aSlot, func(r *review, t target) tea.Cmd { return r.decide(t.request(ontology.Accept)) }},
		{"r", "reject", aSlot, func(r *review, t target) tea.Cmd { return r.decide(t.request(ontology.Reject)) }},
		{"s", "make it a synonym of a value", aValue, (*review).synonym},
		{"m", "move it to another slot", aValue, (*review).moveValues},
		{"x", "split it off, into a new slot", aValue, (*review).split},
		{"+", "add values to the slot", aSlot, (*review).add},
		{"n", "rename the slot", aSlot, (*review).rename},
		{"M", "merge the slot into another", aSlot, (*review).merge},
		{"p", "mark the slot sensitive, or not", aSlot, (*review).mark},
		{"N", "make a new slot", nothing, (*review).newSlot},
		{"u", "undo", nothing, (*review).undo},
	}
}

func (r *review) obey(c command) tea.Cmd {
	rows := r.ticked
	if len(rows) == 0 {
		rows = []row{r.current()}
	}
	t := target{slot: rows[0].slot}
	for _, row := range rows {
		if row.text != "" {
			t.values = append(t.values, row.text)
		}
	}
	switch {
	case c.needs == aValue && t.values == nil:
		r.problem = "That needs a value under the cursor; enter lists a slot's values."
	case c.needs == aSlot && t.slot == nil:
		r.problem = "That needs a slot or a value under the cursor."
	default:
		return c.do(r, t)
	}
	return nil
}

// complete asks for the one field that a request lacks, and then decides.
func (r *review) complete(request *ontology.Request, field *string, label string, choices []string) tea.Cmd {
	r.ask(label, choices, func(text string) tea.Cmd {
		*field = text
		return r.decide(*request)
	})
	return nil
}

func (r *review) synonym(t target) tea.Cmd {
	choices := valuesOf(t.slot)
	for _, slot := range r.baseline.Slots { // which also has values that few callers say
		if slot.Name == t.slot.Name {
			for _, v := range slot.Values {
				choices = append(choices, strings.ToLower(v.Text))
			}
		}
	}
	slices.Sort(choices)
	choices = slices.DeleteFunc(slices.Compact(choices), func(value string) bool { return slices.Contains(t.values, value) })
	request := t.request(ontology.AddSynonym)
	return r.complete(&request, &request.Name, "Make "+t.String()+" a synonym of", choices)
}

// otherSlots names the slots that could take a slot's values.
func (r *review) otherSlots(t target) (names []string) {
	for _, slot := range r.Slots {
		if slot.ID != t.slot.ID && slot.Kind == t.slot.Kind {
			names = append(names, slot.Name)
		}
	}
	return names
}

func (r *review) moveValues(t target) tea.Cmd {
	request := t.request(ontology.Move)
	return r.complete(&request, &request.To, "Move "+t.String()+" to", r.otherSlots(t))
}

func (r *review) split(t target) tea.Cmd {
	request := t.request(ontology.Split)
	return r.complete(&request, &request.Name, "Name the new slot for "+t.String(), nil)
}

func (r *review) rename(t target) tea.Cmd {
	request := ontology.Request{Action: ontology.Rename, Slot: t.slot.ID}
	return r.complete(&request, &request.Name, "Rename "+t.slot.Name+" to", nil)
}

func (r *review) merge(t target) tea.Cmd {
	request := ontology.Request{Action: ontology.Merge, Slot: t.slot.ID}
	return r.complete(&request, &request.To, "Merge "+t.slot.Name+" into", r.otherSlots(t))
}

func (r *review) mark(t target) tea.Cmd {
	return r.decide(ontology.Request{Action: ontology.Mark, Slot: t.slot.ID, Sensitive: !t.slot.Sensitive})
}

func (r *review) add(t target) tea.Cmd {
	return r.askValues(t.slot.Name, ontology.Request{Action: ontology.Add, Slot: t.slot.ID})
}

func (r *review) newSlot(target) tea.Cmd {
	r.ask("Name the new slot", nil, func(name string) tea.Cmd {
		return r.askValues(name, ontology.Request{Action: ontology.Add, Name: name})
	})
	return nil
}

func (r *review) askValues(slot string, request ontology.Request) tea.Cmd {
	r.ask("Add to "+slot+", with commas between values", nil, func(text string) tea.Cmd {
		for value := range strings.SplitSeq(text, ",") {
			if value = strings.TrimSpace(value); value != "" {
				request.Values = append(request.Values, value)
			}
		}
		return r.decide(request)
	})
	return nil
}

// undo takes back the decision under the cursor or else the last, but one press too many never undoes an import.
func (r *review) undo(target) tea.Cmd {
	if d := r.current().decision; d != nil {
		return r.decide(ontology.Request{Action: ontology.Undo, Number: d.Number})
	}
	for _, d := range slices.Backward(r.log) {
		if d.Undone || d.Action == ontology.Undo {
			continue
		}
		if d.Action == ontology.Import {
			break
		}
		return r.decide(ontology.Request{Action: ontology.Undo, Number: d.Number})
	}
	r.problem = "Nothing to undo here. The third tab has every decision and import."
	return nil
}
