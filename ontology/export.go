package ontology

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"slotd/model"
	"slotd/ontology/bot"
)

// An ExportQuery says what to export. Its zero value is the baseline with what was accepted.
type ExportQuery struct {
	Proposed bool `json:"proposed"` // adds all that is proposed
	Examples bool `json:"examples"` // adds real utterances
}

// An Export is an ontology to give to the bot, with nothing in it that is withheld.
type Export struct {
	Whole     bot.Ontology `json:"whole"`
	Additions bot.Ontology `json:"additions"` // what Whole has and the baseline lacks
}

// builtins gives the built-in type that recognises each discovered one.
var builtins = map[string]bot.Type{
	"date": bot.Date, "time": bot.Time, "part_of_day": bot.Time, "duration": bot.Duration,
	"amount": bot.Amount, "count": bot.Number, "number": bot.Number,
}

// Export gives the baseline with what is to be added to it.
func (c *Catalog) Export(q ExportQuery) Export {
	baseline := c.book.Baseline()
	e := Export{bot.Ontology{Format: baseline.Format, Slots: []bot.Slot{}}, bot.Ontology{Format: baseline.Format, Slots: []bot.Slot{}}}
	for _, b := range baseline.Slots {
		b.Values = slices.Clone(b.Values)
		if s := c.layout.byID[botID(b.Name, false)]; s != nil {
			for i := range b.Values {
				b.Values[i].Calls = c.calls(s, strings.ToLower(b.Values[i].Text))
			}
		}
		e.Whole.Slots = append(e.Whole.Slots, b)
	}
	for _, s := range c.layout.slots {
		if added, ok := c.additions(s, q); ok {
			e.Additions.Slots = append(e.Additions.Slots, added)
			e.Whole.Slots = joinSlot(e.Whole.Slots, added)
		}
	}
	if q.Examples {
		e.Whole.Examples, e.Additions.Examples = c.annotated(e.Whole.Slots, e.Whole.Slots), c.annotated(e.Additions.Slots, e.Whole.Slots)
	}
	return e
}

func (c *Catalog) calls(s *slot, value string) int64 {
	return c.window.activity(c.values(s).Value(value).Use).Calls
}

// additions gives what is to be added of one slot, if anything.
func (c *Catalog) additions(s *slot, q ExportQuery) (bot.Slot, bool) {
	added := bot.Slot{Name: c.subject(s).Name, Informable: !s.requested, Requestable: s.requested}
	status := c.rulings.status(s)
	whole := status == model.Accepted || q.Proposed && c.proposed(s)
	if s.bot == nil && s.open() {
		added.Type = builtins[s.typ]
	}
	if status == model.Rejected || s.open() || c.sensitive(s) {
		return added, whole
	}

	synonyms := make(map[string][]string) // by value
	for _, terms := range c.rulings.terms {
		for _, t := range terms {
			if t.slot == s && t.status == model.Accepted && c.rulings.synonymStatus(s, t.text) == model.Accepted {
				synonyms[t.value] = append(synonyms[t.value], t.written)
			}
		}
	}
	if q.Proposed && (whole || status == model.Known) {
		for value := range c.newValues(s) {
			synonyms[value] = append(synonyms[value], value)
		}
		for synonym, entry := range c.synonyms(s) {
			wanted := synonyms[synonym.Value] != nil || approved(c.rulings.valueStatus(s, synonym.Value))
			if wanted && c.proposedSynonym(s, synonym, entry.Use) {
				synonyms[synonym.Value] = append(synonyms[synonym.Value], synonym.Text)
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(synonyms)) {
		others := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(synonyms[value]))), func(text string) bool { return text == value || text == plain(value) })
		status := c.rulings.valueStatus(s, value)
		if status != model.Rejected && (status != model.Known || len(others) > 0) {
			added.Values = append(added.Values, bot.Value{Text: s.written(value), Synonyms: others, Calls: c.calls(s, value)})
		}
	}
	slices.SortStableFunc(added.Values, func(a, b bot.Value) int { return cmp.Compare(b.Calls, a.Calls) })
	return added, whole || len(added.Values) > 0
}

// written gives a value as the bot spells it, if it has it.
func (s *slot) written(value string) string {
	if s.bot != nil {
		if at := slices.IndexFunc(s.bot.Values, func(v bot.Value) bool { return strings.ToLower(v.Text) == value }); at >= 0 {
			return s.bot.Values[at].Text
		}
	}
	return value
}

// joinSlot adds a slot to a list, or its values and synonyms to the slot of that name.
func joinSlot(slots []bot.Slot, added bot.Slot) []bot.Slot {
	at := slices.IndexFunc(slots, func(s bot.Slot) bool { return s.Name == added.Name })
	if at < 0 {
		added.Values = slices.Clone(added.Values)
		return append(slots, added)
	}
	s := &slots[at]
	s.Informable, s.Requestable, s.Type = s.Informable || added.Informable, s.Requestable || added.Requestable, cmp.Or(s.Type, added.Type)
	for _, v := range added.Values {
		if i := slices.IndexFunc(s.Values, func(old bot.Value) bool { return old.Text == v.Text }); i >= 0 {
			s.Values[i].Synonyms = slices.Concat(s.Values[i].Synonyms, v.Synonyms)
		} else {
			s.Values = append(s.Values, v)
		}
	}
	return slots
}

// annotated gives examples of some slots' values. Each has only mentions that the whole ontology has.
func (c *Catalog) annotated(of, whole []bot.Slot) (examples []bot.Example) {
	has := func(slots []bot.Slot, s *slot, value string) bool {
		return !s.requested && slices.ContainsFunc(slots, func(b bot.Slot) bool {
			return b.Name == c.subject(s).Name && (s.open() || slices.ContainsFunc(b.Values, func(v bot.Value) bool { return strings.ToLower(v.Text) == value }))
		})
	}
	seen := make(map[string]bool)
	for _, s := range c.layout.slots {
		const mostOpen = 5 // values of a typed slot, of which there is no end
		for _, v := range c.values(s).Top(mostOpen * count(s.open())) {
			if !c.shareable(s, v.Value, v.Use) || !has(of, s, v.Value) {
				continue
			}
		next:
			for _, e := range c.examples(v.Use) {
				example := bot.Example{Text: e.Text, Intent: e.Intent}
				for _, span := range e.Spans {
					switch in := c.layout.byID[span.Slot]; {
					case has(whole, in, span.Value):
						example.Spans = append(example.Spans, bot.Span{Start: span.Start, End: span.End, Slot: c.subject(in).Name, Value: in.written(span.Value)})
					case c.live(in) && !in.requested:
						continue next // left unmarked, it would teach the bot that this is no value
					}
				}
				if !seen[e.Text] {
					seen[e.Text], examples = true, append(examples, example)
				}
			}
		}
	}
	return examples
}
