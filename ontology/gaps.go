package ontology

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"slotd/model"
	"slotd/tally"
)

// Gaps is what callers say that the bot lacks. Each list is best first, and has nothing that is withheld.
type Gaps struct {
	Values   []ValueGap   `json:"values"`   // new, for slots that the bot has or the maintainer has accepted
	Synonyms []SynonymGap `json:"synonyms"` // new ways to say known values
	Slots    []SlotGap    `json:"slots"`
	Unsaid   []Unsaid     `json:"unsaid"`
	Coverage Coverage     `json:"coverage"`
	Calls    int64        `json:"calls"`              // all that are stored
	Baseline bool         `json:"baseline"`           // an ontology has been imported
	Unlisted int          `json:"unlisted,omitempty"` // how many more Values there are than the query wanted
}

// Support is the evidence for a proposal. Its Calls are those since the day that was asked for.
type Support struct {
	model.Activity
	Missed     int64    `json:"missed"`               // calls in which the bot's own reading lacked it
	Confidence *float64 `json:"confidence,omitempty"` // the recogniser's, from 0 to 1
	Examples   []string `json:"examples,omitempty"`
}

// A ValueGap is a value that a slot lacks.
type ValueGap struct {
	Slot  string `json:"slot"`
	Value string `json:"value"`
	Support
}

// A SynonymGap is a way to say a value that the bot does not list.
type SynonymGap struct {
	Slot string `json:"slot"`
	Synonym
	Support
}

// A SlotGap is a slot that the bot lacks.
type SlotGap struct {
	Name      string `json:"name"`
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Type      string `json:"type,omitempty"`
	Sensitive bool   `json:"sensitive,omitempty"`
	Support
	Values   []ValueGap `json:"values"`
	Unlisted int        `json:"unlisted,omitempty"` // how many more there are than the query wanted
}

// An Unsaid is a value of the bot's that nobody says.
type Unsaid struct {
	Slot  string    `json:"slot"`
	Value string    `json:"value"`
	Last  time.Time `json:"last_seen,omitzero"`
}

// Coverage gives the shares of all mentions, at any time, that the ontology handles.
type Coverage struct {
	Mentions      int64   `json:"mentions"`
	Now           float64 `json:"now"`
	WithAccepted  float64 `json:"with_accepted"`
	WithProposals float64 `json:"with_proposals"`
}

// A GapsQuery narrows the gaps. Its zero value asks for all, without examples.
type GapsQuery struct {
	Since    time.Time `json:"since,omitzero"`   // counts calls from this day on, in UTC
	Examples bool      `json:"examples"`         // adds real utterances
	Values   int       `json:"values,omitempty"` // the most to list for a slot, and then a new slot's have no examples; 0 means all
}

// from gives the first day that counts.
func (q GapsQuery) from() tally.Day {
	if q.Since.IsZero() {
		return math.MinInt32
	}
	return tally.DayOf(q.Since)
}

// most gives how many of so many values to list.
func (q GapsQuery) most(values int) int {
	if q.Values > 0 {
		return min(q.Values, values)
	}
	return values
}

// botHandles reports whether the bot's own reading got something in four calls of five.
func botHandles(use *tally.Use) bool { return use.Read > 0 && 5*use.Handled >= 4*use.Read }

// Gaps compares what callers say with the baseline and the decisions.
func (c *Catalog) Gaps(q GapsQuery) Gaps {
	gaps := Gaps{Values: []ValueGap{}, Synonyms: []SynonymGap{}, Slots: []SlotGap{}, Unsaid: []Unsaid{}, Coverage: c.coverage()}
	gaps.Calls, gaps.Baseline = c.counts.use(everyCall).Calls, len(c.book.Baseline().Slots) > 0
	for _, s := range c.layout.slots {
		switch use := c.counts.use(s.id); {
		case c.proposed(s):
			if gap := c.slotGap(s, use, q); gap.Calls > 0 {
				gaps.Slots = append(gaps.Slots, gap)
			}
		case c.live(s) && c.rulings.status(s) != model.New && !s.open():
			values, unlisted := c.valueGaps(s, q)
			gaps.Values, gaps.Unlisted = append(gaps.Values, values...), gaps.Unlisted+unlisted
			for synonym, use := range c.newSynonyms(s) {
				if support := c.support(use, q); support.Calls > 0 {
					gaps.Synonyms = append(gaps.Synonyms, SynonymGap{c.names[s], synonym, support})
				}
			}
			gaps.Unsaid = append(gaps.Unsaid, c.unsaid(s, q)...)
		}
	}
	slices.SortStableFunc(gaps.Values, func(a, b ValueGap) int { return a.compare(b.Support) })
	slices.SortStableFunc(gaps.Synonyms, func(a, b SynonymGap) int { return a.compare(b.Support) })
	slices.SortStableFunc(gaps.Slots, func(a, b SlotGap) int { return cmp.Compare(b.Missed, a.Missed) })
	return gaps
}

func (s Support) compare(other Support) int {
	return demand{s.Missed, s.Calls}.compare(demand{other.Missed, other.Calls})
}

// A demand is the part of a Support that orders proposals.
type demand struct{ missed, calls int64 }

func (q GapsQuery) demand(use *tally.Use) demand {
	calls := use.Calls
	if !q.Since.IsZero() {
		calls = use.Between(q.from(), math.MaxInt32)
	}
	return demand{min(use.Read-use.Handled, calls), calls}
}

// compare puts first what the bot missed, and then what most callers say.
func (d demand) compare(other demand) int {
	return cmp.Or(cmp.Compare(other.missed, d.missed), cmp.Compare(other.calls, d.calls))
}

// proposed reports whether a slot is a gap. One that is mostly rejected values is an old one under a new id.
func (c *Catalog) proposed(s *slot) bool {
	use := c.counts.use(s.id)
	if !c.live(s) || c.rulings.status(s) != model.New || use.Calls < LeastCalls || botHandles(use) {
		return false
	}
	var wanted int64
	values := c.values(s)
	for value, entry := range values.All() {
		if entry.Count < LeastCalls || !unsaid(value) && c.rulings.valueStatus(s, value) != model.Rejected {
			if wanted += entry.Count; 5*wanted > values.Count {
				return true
			}
		}
	}
	return c.sensitive(s)
}

func (c *Catalog) slotGap(s *slot, use *tally.Use, q GapsQuery) SlotGap {
	ofValues := q
	ofValues.Examples = q.Examples && q.Values == 0
	values, unlisted := c.valueGaps(s, ofValues)
	return SlotGap{c.names[s], s.id, kind(s.requested), s.typ, c.sensitive(s), c.support(use, q), values, unlisted}
}

// newValues yields a slot's values that are proposals, in alphabetical order.
func (c *Catalog) newValues(s *slot) iter.Seq2[string, tally.Entry] {
	return func(yield func(string, tally.Entry) bool) {
		censor := c.censor(s)
		for value, entry := range c.values(s).All() {
			if entry.Count < LeastCalls {
				continue // most values of a long tail are passed here
			}
			if censor.passes(value, entry.Use) && !botHandles(entry.Use) && c.rulings.valueStatus(s, value) == model.New && !yield(value, entry) {
				return
			}
		}
	}
}

// synonyms yields the ways in which a slot's values were said, other than their own.
func (c *Catalog) synonyms(s *slot) iter.Seq2[Synonym, tally.Entry] {
	return func(yield func(Synonym, tally.Entry) bool) {
		for key, entry := range c.counts.synonyms.Slot(s.id).All() {
			if value, text, _ := strings.Cut(key, synonymJoint); text != plain(value) && !yield(Synonym{text, value}, entry) {
				return
			}
		}
	}
}

// newSynonyms yields the proposed synonyms of a slot's known and accepted values.
func (c *Catalog) newSynonyms(s *slot) iter.Seq2[Synonym, *tally.Use] {
	return func(yield func(Synonym, *tally.Use) bool) {
		for synonym, entry := range c.synonyms(s) {
			if c.proposedSynonym(s, synonym, entry.Use) && approved(c.rulings.valueStatus(s, synonym.Value)) && !yield(synonym, entry.Use) {
				return
			}
		}
	}
}

func (c *Catalog) proposedSynonym(s *slot, synonym Synonym, use *tally.Use) bool {
	return c.shareable(s, synonym.Text, use) && !botHandles(use) && c.rulings.synonymStatus(s, synonym.Text) == model.New
}

func approved(status model.Status) bool { return status == model.Known || status == model.Accepted }

// valueGaps gives a slot's new values, best first, and counts those that the query leaves out.
func (c *Catalog) valueGaps(s *slot, q GapsQuery) (gaps []ValueGap, unlisted int) {
	type candidate struct {
		demand
		value string
		use   *tally.Use
	}
	best := tally.Best[candidate]{Most: q.Values, Compare: func(a, b candidate) int {
		if order := a.compare(b.demand); order != 0 {
			return order
		}
		return strings.Compare(a.value, b.value)
	}}
	for value, entry := range c.newValues(s) {
		if d := q.demand(entry.Use); d.calls > 0 {
			best.Offer(candidate{d, value, entry.Use})
			unlisted++
		}
	}
	gaps = []ValueGap{}
	for _, chosen := range best.List() {
		gaps = append(gaps, ValueGap{c.names[s], chosen.value, c.support(chosen.use, q)})
	}
	return gaps, unlisted - len(gaps)
}

func (c *Catalog) support(use *tally.Use, q GapsQuery) Support {
	support, d := Support{Activity: *c.window.activity(use)}, q.demand(use)
	support.Missed, support.Calls = d.missed, d.calls
	if use.Heard > 0 {
		support.Confidence = new(math.Round(float64(use.Confidence)/float64(use.Heard)) / 1000)
	}
	if q.Examples {
		for _, example := range c.examples(use) {
			support.Examples = append(support.Examples, example.Text)
		}
	}
	return support
}

func (c *Catalog) unsaid(s *slot, q GapsQuery) (unsaid []Unsaid) {
	if s.bot == nil {
		return nil
	}
	for _, v := range s.bot.Values {
		// Under the value that it is counted as, which may be another spelling.
		t, _ := c.rulings.term(s, spell(v.Text))
		if use := c.values(s).Value(t.value).Use; use == nil || use.Between(q.from(), math.MaxInt32) == 0 {
			unsaid = append(unsaid, Unsaid{c.names[s], strings.ToLower(v.Text), c.window.activity(use).Last})
		}
	}
	return unsaid
}
