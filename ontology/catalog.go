package ontology

import (
	"slices"

	"slotd/model"
	"slotd/speech"
	"slotd/tally"
)

// A Catalog is the ontology at one moment. It never changes, and is safe from many goroutines.
type Catalog struct {
	layout  *Layout
	book    Book
	kept    Names
	rulings *rulings
	names   map[*slot]string

	counts Counts
	window window
}

// NewCatalog joins a Layout with what was counted under it. The book may have
// grown since the layout was made; a decision that Regroups shows only in the next.
func NewCatalog(layout *Layout, counts Counts, book Book, kept Names) *Catalog {
	c := &Catalog{layout: layout, book: book, kept: kept, rulings: layout.rule(book.Standing())}
	c.names = layout.nameSlots(c.rulings, kept)
	return c.WithCounts(counts)
}

// WithCounts gives the catalog with newer counts, in constant time.
func (c *Catalog) WithCounts(counts Counts) *Catalog {
	next := *c
	next.counts, next.window = counts, newWindow(counts.use(everyCall), trendDays)
	return &next
}

// WithBook gives the catalog after more decisions, or with more names kept.
func (c *Catalog) WithBook(book Book, kept Names) *Catalog {
	return NewCatalog(c.layout, c.counts, book, kept)
}

// Counts gives what the catalog has counted.
func (c *Catalog) Counts() Counts { return c.counts }

// Empty reports whether the catalog has no slots.
func (c *Catalog) Empty() bool { return len(c.layout.slots) == 0 }

// listed gives the slots of the ranking: all but those of the bot's that nobody mentions.
func (c *Catalog) listed() []*slot {
	return slices.DeleteFunc(slices.Clone(c.layout.slots), func(s *slot) bool {
		return s.lead == nil && s.bot != nil && c.values(s).Count == 0
	})
}

func (c *Catalog) values(s *slot) tally.Slot { return c.counts.values.Slot(s.id) }

// live reports whether a slot is one to look for gaps in.
func (c *Catalog) live(s *slot) bool {
	status := c.rulings.status(s)
	return status != model.Rejected && (s.real() || status == model.Accepted)
}

// sensitive reports whether a slot's values are withheld.
func (c *Catalog) sensitive(s *slot) bool {
	if marked, ok := c.rulings.sensitive[s]; ok {
		return marked
	}
	return s.personal || oftenPrivate(c.counts.use(s.id))
}

// shareable reports whether a caller's value may be shown beyond the data's owner.
func (c *Catalog) shareable(s *slot, value string, use *tally.Use) bool {
	return c.censor(s).passes(value, use)
}

// A censor is the one test of what may be shown of a slot's values.
type censor struct{ sensitive, marked bool }

func (c *Catalog) censor(s *slot) censor {
	_, marked := c.rulings.sensitive[s]
	return censor{c.sensitive(s), marked}
}

func (c censor) passes(value string, use *tally.Use) bool {
	return !c.sensitive && use != nil && use.Calls >= LeastCalls && (c.marked || !oftenPrivate(use)) && !unsaid(value)
}

// examples gives those examples that have nothing in them that is withheld.
func (c *Catalog) examples(use *tally.Use) (examples []tally.Example) {
	for _, packed := range use.Examples {
		examples = append(examples, packed.Unpack())
	}
	return slices.DeleteFunc(examples, func(e tally.Example) bool {
		return slices.ContainsFunc(e.Spans, func(span tally.Span) bool {
			s := c.layout.byID[span.Slot]
			return c.sensitive(s) || !s.open() && !c.shareable(s, span.Value, c.values(s).Value(span.Value).Use)
		})
	})
}

// Ranking gives every slot, with up to so many of its values. Zero means all. Nothing is withheld.
func (c *Catalog) Ranking(values int) model.Ranking {
	ranking := model.Ranking{Model: string(model.Discover), Slots: []model.Slot{}, Dormant: c.dormant()}
	for _, s := range c.listed() {
		ranking.Slots = append(ranking.Slots, c.describe(s, c.values(s).Top(values)))
	}
	return ranking
}

func (c *Catalog) describe(s *slot, values []tally.Value) model.Slot {
	described := model.Slot{
		Name: c.names[s], Score: s.score(), Count: c.values(s).Count, Distinct: c.values(s).Distinct(),
		Kind: kind(s.requested), Type: s.typ, Minor: !c.live(s),
		ID: s.id, Status: c.rulings.status(s), Sensitive: c.sensitive(s), Activity: c.window.activity(c.counts.use(s.id)),
		Values: make([]model.Value, len(values)),
	}
	for i, v := range values {
		described.Values[i] = model.Value{Value: v.Value, Count: v.Count, Status: c.rulings.valueStatus(s, v.Value), Activity: c.window.activity(v.Use)}
	}
	return described
}

func kind(requested bool) string {
	if requested {
		return "requested"
	}
	return "informed"
}

// dormant lists the slots that have been shown and are now nowhere. Each has its id back if it returns.
func (c *Catalog) dormant() (slots []model.Slot) {
	for _, id := range c.layout.roster.Identities {
		if name := c.kept[id.ID]; name != "" && c.layout.find(id.ID) == nil {
			slots = append(slots, model.Slot{
				Name: name, ID: id.ID, Kind: kind(id.Requested), Type: id.Type, Status: model.Dormant, Values: []model.Value{},
			})
		}
	}
	return slots
}

// find gives the slot that has a name or an id, or had it before a merge or an import.
func (c *Catalog) find(name string) (*slot, error) {
	var slots []*slot
	var names []string
	for _, s := range c.layout.slots {
		slots, names = append(slots, s), append(names, c.names[s])
	}
	for _, id := range c.layout.roster.Identities {
		if s := c.layout.find(id.ID); s != nil && c.kept[id.ID] != "" {
			slots, names = append(slots, s), append(names, c.kept[id.ID])
		}
	}
	if s := c.layout.find(name); s != nil && !slices.Contains(names, name) {
		return s, nil
	}
	at, err := model.Find(string(model.Discover), name, names)
	if err != nil {
		return nil, err
	}
	return slots[at], nil
}

// Show explains a slot, by name or id, with up to so many of its values. Zero means all.
func (c *Catalog) Show(name string, values int) (model.Detail, error) {
	listed := c.listed()
	detail := model.Detail{Model: string(model.Discover), Of: len(listed), Terms: []model.Term{}}
	s, err := c.find(name)
	if err != nil {
		for _, dormant := range c.dormant() {
			if detail.Slot = dormant; name == dormant.ID || name == dormant.Name {
				return detail, nil
			}
		}
		return model.Detail{}, err
	}
	if detail.Rank, detail.Slot = slices.Index(listed, s)+1, c.describe(s, c.values(s).Top(values)); s.lead != nil {
		detail.Explanation = model.Explain(s.lead)
	}
	return detail, nil
}

// NewTagger gives a tagger of the slots that are not rejected, for one goroutine.
func (c *Catalog) NewTagger() model.Tagger {
	tagger := c.layout.newTagger()
	return func(dst []speech.SlotValue, u *speech.Utterance) []speech.SlotValue {
		for _, m := range tagger.tag(u) {
			if c.rulings.valueStatus(m.slot, m.value) != model.Rejected {
				dst = append(dst, speech.SlotValue{Slot: c.names[m.slot], Value: m.value})
			}
		}
		return dst
	}
}
