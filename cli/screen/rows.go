package screen

import (
	"fmt"
	"slices"
	"strings"

	"slotd/daemon/api"
	"slotd/model"
	"slotd/ontology"
)

// A tab is one of the review's lists.
type tab int

const (
	proposalsTab tab = iota
	slotsTab
	decisionsTab
	tabs // how many there are
)

// A row is a slot, a value, a synonym or a decision.
type row struct {
	section string // the heading that it stands under
	nested  bool   // under its slot's row

	slot    *ontology.SlotOverview // nil for a decision
	text    string                 // the value or synonym; empty for the slot itself
	means   string                 // the value of a synonym
	status  model.Status
	support ontology.Support

	decision *api.Decided
}

// A key tells a row from the others of its tab, also after a reload.
type key struct {
	slot, text string
	decision   int
}

func (r row) key() key {
	if r.decision != nil {
		return key{decision: r.decision.Number}
	}
	return key{slot: r.slot.ID, text: r.text}
}

func (r row) label() string {
	switch {
	case r.decision != nil:
		return fmt.Sprintf("%d. %s", r.decision.Number, r.decision.Summary)
	case r.text == "":
		return r.slot.Name
	case r.nested:
		return r.text
	case r.means != "":
		return r.slot.Name + ": " + r.text + " → " + r.means
	}
	return r.slot.Name + ": " + r.text
}

// A snapshot is what the daemon last answered.
type snapshot struct {
	ontology.Overview
	log      []api.Decided
	baseline api.Baseline
}

// rows lists a tab, with the values of every slot.
func (s *snapshot) rows(t tab) []row {
	return [tabs]func() []row{s.proposals, s.slots, s.decisions}[t]()
}

// slot finds a slot by name. One that nobody mentions is not in the overview, and goes by its name alone.
func (s *snapshot) slot(name string) *ontology.SlotOverview {
	if at := slices.IndexFunc(s.Slots, func(slot ontology.SlotOverview) bool { return slot.Name == name }); at >= 0 {
		return &s.Slots[at]
	}
	return &ontology.SlotOverview{Name: name, ID: name}
}

func (s *snapshot) proposals() (rows []row) {
	for _, g := range s.Gaps.Values {
		rows = append(rows, row{section: "New values", slot: s.slot(g.Slot), text: g.Value, status: model.New, support: g.Support})
	}
	for _, g := range s.Gaps.Synonyms {
		rows = append(rows, row{section: "New synonyms", slot: s.slot(g.Slot), text: g.Text, means: g.Value, status: model.New, support: g.Support})
	}
	for _, g := range s.Gaps.Slots {
		slot := s.slot(g.Name)
		rows = append(rows, row{section: "New slots", slot: slot, status: model.New, support: g.Support})
		for _, v := range g.Values {
			rows = append(rows, row{section: "New slots", nested: true, slot: slot, text: v.Value, status: model.New, support: v.Support})
		}
	}
	return rows
}

func (s *snapshot) slots() (rows []row) {
	supports := make(map[key]ontology.Support) // a proposal has more evidence than the rest
	for _, r := range s.proposals() {
		supports[r.key()] = r.support
	}
	add := func(slot *ontology.SlotOverview, text string, status model.Status, activity *model.Activity) {
		r := row{section: "Slots", nested: text != "", slot: slot, text: text, status: status}
		r.support = supports[r.key()]
		r.support.Activity = *activity
		rows = append(rows, r)
	}
	for i, slot := range s.Slots {
		add(&s.Slots[i], "", slot.Status, slot.Activity)
		for _, v := range slot.Values {
			add(&s.Slots[i], v.Value, v.Status, v.Activity)
		}
	}
	return rows
}

func (s *snapshot) decisions() (rows []row) {
	for _, d := range slices.Backward(s.log) {
		rows = append(rows, row{section: "Decisions, latest first", decision: new(s.discreet(d))})
	}
	return rows
}

// discreet takes the values out of a decision whose slot is sensitive now.
func (s *snapshot) discreet(d api.Decided) api.Decided {
	if d.Action == ontology.Undo {
		d.Summary = d.String() + " (" + s.discreet(s.log[d.Undoes-1]).Summary + ")"
	}
	sensitive := slices.ContainsFunc(s.Slots, func(slot ontology.SlotOverview) bool {
		return slot.Sensitive && (slices.Contains([]string{d.Slot.ID, d.To.ID}, slot.ID) || slices.Contains([]string{d.Slot.Name, d.To.Name}, slot.Name))
	})
	if sensitive && len(d.Values)+len(d.Synonyms) > 0 {
		d.Values, d.Synonyms = []string{"(withheld)"}, nil
		d.Summary = d.String()
	}
	return d
}

// visible gives the rows that match a search or, with none, all but the values of closed slots.
func visible(rows []row, search string, open map[string]bool) []row {
	search = strings.ToLower(search)
	matches := func(r row) bool { return strings.Contains(strings.ToLower(r.label()), search) }
	found := make(map[string]bool) // slots that must show for a value's sake
	for _, r := range rows {
		if r.nested && matches(r) {
			found[r.slot.ID] = true
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		switch {
		case r.nested && search == "":
			return !open[r.slot.ID]
		case r.nested:
			return !matches(r) && (!open[r.slot.ID] || !matches(row{slot: r.slot}))
		}
		return !matches(r) && (r.slot == nil || r.text != "" || !found[r.slot.ID])
	})
}
