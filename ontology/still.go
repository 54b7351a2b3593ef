package ontology

import (
	"slices"

	"slotd/discover"
	"slotd/ontology/bot"
	"slotd/tally"
)

// A Still is a Catalog as plain data, without the model that tags. It lets a
// daemon that has just started answer while it learns that model again.
type Still struct {
	Decisions               int // that the layout was made with
	Roster                  Roster
	Slots                   []StillSlot
	Values, Synonyms, Calls []tally.Row
}

// A StillSlot is one slot of a Still.
type StillSlot struct {
	ID, Type, Given     string
	Requested, Personal bool
	IDs                 []string // all that lead to it
	Lead                *discover.Slot
	Bot                 *bot.Slot
}

// Still gives the catalog as plain data.
func (c *Catalog) Still() Still {
	still := Still{
		Decisions: c.layout.decisions, Roster: c.layout.roster,
		Values: c.counts.values.Rows(), Synonyms: c.counts.synonyms.Rows(), Calls: c.counts.slots.Rows(),
	}
	ids := make(map[*slot][]string)
	for id, s := range c.layout.byID {
		ids[s] = append(ids[s], id)
	}
	for _, s := range c.layout.slots {
		still.Slots = append(still.Slots, StillSlot{s.id, s.typ, s.given, s.requested, s.personal, ids[s], s.lead, s.bot})
	}
	return still
}

// Catalog gives back the catalog, which can do all but NewTagger. It gives nil
// if the still is not sound, or the book has had a decision since that changes the counts.
func (still *Still) Catalog(book Book, kept Names) *Catalog {
	if !still.sound() || still.Decisions > len(book) || slices.ContainsFunc(book[still.Decisions:], func(d Decision) bool { return d.Regroups() }) {
		return nil
	}
	l := newLayout(still.Roster, still.Decisions)
	for _, saved := range still.Slots {
		s := l.add(&slot{
			id: saved.ID, typ: saved.Type, given: saved.Given, requested: saved.Requested, personal: saved.Personal, lead: saved.Lead, bot: saved.Bot,
		})
		for _, id := range saved.IDs {
			l.byID[id] = s
		}
	}
	return NewCatalog(l, Counts{tally.TableOf(still.Values), tally.TableOf(still.Synonyms), tally.TableOf(still.Calls)}, book, kept)
}

// sound reports whether a still holds what a catalog relies on. Another version of slotd may have written it.
func (still *Still) sound() bool {
	known := make(map[string]bool)
	for _, s := range still.Slots {
		if s.Lead == nil && s.Bot == nil && s.Given == "" || s.Lead != nil && s.Lead.Name == "" {
			return false
		}
		for _, id := range s.IDs {
			known[id] = true
		}
	}
	unsound := func(p tally.Packed) bool {
		return !p.Sound() || slices.ContainsFunc(p.Unpack().Spans, func(span tally.Span) bool { return !known[span.Slot] })
	}
	for _, rows := range [][]tally.Row{still.Values, still.Synonyms, still.Calls} {
		for _, row := range rows {
			if row.Listed() && (row.Use == nil || row.Count <= 0 || slices.ContainsFunc(row.Use.Examples, unsound)) {
				return false
			}
		}
	}
	return still.Decisions >= 0
}
