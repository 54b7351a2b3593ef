package ontology

import (
	"slices"
	"time"

	"slotd/model"
	"slotd/tally"
)

// A ChangeKind is what a Change announces.
type ChangeKind string

// The kinds of change.
const (
	NewSlot  ChangeKind = "slot"
	NewValue ChangeKind = "value"
	Surge    ChangeKind = "surge" // of a slot, or of one value
)

const (
	// announcedCalls is how many calls a slot needs in order to be news.
	announcedCalls = 5
	// announcedValues is how many values the announcement of a slot lists.
	announcedValues = 10
	// surgeRest is how many days a surge lasts before the same one is news again.
	surgeRest = 7
)

// A Change is a piece of news. It has nothing that is withheld.
type Change struct {
	Number    int         `json:"number"` // from 1
	Time      time.Time   `json:"time"`   // when it was noticed
	Kind      ChangeKind  `json:"kind"`
	Slot      string      `json:"slot"`
	SlotID    string      `json:"slot_id"`
	Type      string      `json:"type,omitempty"`
	Sensitive bool        `json:"sensitive,omitempty"`
	Value     string      `json:"value,omitempty"`
	Values    []string    `json:"values,omitempty"` // the commonest of a new slot
	Calls     int64       `json:"calls"`
	Trend     model.Trend `json:"trend"`
}

// A Notice is a Change as it is stored, with what keeps it from being announced twice.
type Notice struct {
	Change
	Hashes    []uint32  `json:"hashes,omitempty"` // of the values that it covers
	Day       tally.Day `json:"day,omitempty"`    // of a surge
	Withdrawn bool      `json:"withdrawn,omitempty"`
}

// A reporter finds what is news.
type reporter struct {
	*Catalog
	at     time.Time
	number int
	slots  map[*slot]bool
	values map[uint32]bool
	surges map[surge]tally.Day
	news   []Notice
}

type surge struct {
	slot  *slot
	value uint32
}

// News gives what the catalog has that the notices so far have not announced.
func (c *Catalog) News(past []Notice, at time.Time) []Notice {
	r := &reporter{c, at.UTC(), len(past), make(map[*slot]bool), make(map[uint32]bool), make(map[surge]tally.Day), nil}
	for _, n := range past {
		s := c.layout.find(n.SlotID)
		if n.Kind == Surge {
			r.surges[surge{s, n.Hashes[0]}] = n.Day
			continue
		}
		r.slots[s] = true
		for _, hash := range n.Hashes {
			r.values[hash] = true
		}
	}
	for _, s := range c.layout.slots {
		switch known := r.slots[s] || c.rulings.status(s) != model.New; {
		case !c.live(s):
		case known || r.familiar(s):
			r.reportValues(s)
			r.reportSurges(s)
		case c.counts.use(s.id).Calls >= announcedCalls && c.proposed(s):
			r.reportSlot(s)
		}
	}
	return r.news
}

// familiar reports whether most of a slot's mentions are of values that were announced under another.
func (r *reporter) familiar(s *slot) bool {
	var announced int64
	for value, entry := range r.Catalog.values(s).All() {
		if entry.Count >= LeastCalls && r.values[spell(value).hash()] {
			announced += entry.Count
		}
	}
	return s.typ == "" && 2*announced > r.Catalog.values(s).Count
}

func (r *reporter) add(kind ChangeKind, s *slot, value string, use *tally.Use) *Notice {
	r.number++
	r.news = append(r.news, Notice{
		Number: r.number, Time: r.at, Kind: kind, Slot: r.names[s], SlotID: s.id, Type: s.typ, Sensitive: r.sensitive(s),
		Value: value, Calls: use.Calls, Trend: r.window.trend(use), Hashes: []uint32{spell(value).hash()},
	})
	return &r.news[len(r.news)-1]
}

func (r *reporter) reportSlot(s *slot) {
	n := r.add(NewSlot, s, "", r.counts.use(s.id))
	for _, gap := range r.slotGap(s, r.counts.use(s.id), GapsQuery{}).Values {
		if len(n.Values) < announcedValues {
			n.Values = append(n.Values, gap.Value)
		}
		if s.typ == "" {
			n.Hashes = append(n.Hashes, spell(gap.Value).hash())
		}
	}
}

func (r *reporter) reportValues(s *slot) {
	if s.open() {
		return
	}
	for value, entry := range r.newValues(s) {
		if hash := spell(value).hash(); !r.values[hash] {
			r.values[hash] = true
			r.add(NewValue, s, value, entry.Use)
		}
	}
}

func (r *reporter) reportSurges(s *slot) {
	today := newWindow(r.counts.use(everyCall), 1)
	check := func(value string, use *tally.Use) {
		day, before := r.surges[surge{s, spell(value).hash()}]
		if trend := today.trend(use); today.surges(trend) && (!before || today.recent >= day+surgeRest) {
			n := r.add(Surge, s, value, use)
			n.Day, n.Trend = today.recent, trend
		}
	}
	check("", r.counts.use(s.id))
	for value, entry := range r.Catalog.values(s).All() {
		// "Tomorrow" is one value every day, but each date surges once.
		if !s.open() && entry.Count >= surgeCalls && r.shareable(s, value, entry.Use) && r.rulings.valueStatus(s, value) != model.Rejected {
			check(value, entry.Use)
		}
	}
}

// Redact gives a notice without the values that may no longer be shown, because
// their calls were forgotten or their slot was marked. It reports whether it took any out.
func (c *Catalog) Redact(n Notice) (Notice, bool) {
	withheld := func(value string) bool {
		if s := c.layout.find(n.SlotID); s != nil && c.sensitive(s) {
			return true
		}
		return !slices.ContainsFunc(c.layout.slots, func(s *slot) bool { return c.shareable(s, value, c.values(s).Value(value).Use) })
	}
	if n.Value != "" && withheld(n.Value) {
		n.Value, n.Withdrawn = "", true
		return n, true
	}
	listed := len(n.Values)
	n.Values = slices.DeleteFunc(slices.Clone(n.Values), withheld)
	return n, len(n.Values) < listed
}

// Changes gives the notices after a number, under their slots' present names.
func (c *Catalog) Changes(notices []Notice, after int) []Change {
	changes := []Change{}
	for _, n := range notices[min(max(after, 0), len(notices)):] {
		if n, _ = c.Redact(n); n.Withdrawn {
			continue
		}
		if s := c.layout.find(n.SlotID); s != nil {
			n.Slot, n.Sensitive = c.names[s], c.sensitive(s)
		}
		changes = append(changes, n.Change)
	}
	return changes
}
