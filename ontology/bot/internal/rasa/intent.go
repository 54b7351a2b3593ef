package rasa

import (
	"cmp"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// usage is what the examples so far say about the entities.
type usage struct {
	texts map[string]bool   // the Key of each example
	marks map[string]int    // by entity
	under map[[2]string]int // by entity and intent
	usual map[string]string // the intent under which each entity is marked most
}

func newUsage(examples []bot.Example) usage {
	u := usage{map[string]bool{}, map[string]int{}, map[[2]string]int{}, map[string]string{}}
	for _, example := range examples {
		u.count(example)
	}
	return u
}

func (u usage) count(example bot.Example) {
	u.texts[codec.Key(example.Text)] = true
	for _, span := range example.Spans {
		here := [2]string{span.Slot, example.Intent}
		u.marks[span.Slot]++
		if u.under[here]++; u.under[here] > u.under[[2]string{span.Slot, u.usual[span.Slot]}] {
			u.usual[span.Slot] = example.Intent
		}
	}
}

// addExamples queues each example that is new: under its own intent, or the usual one of its entity, or `inform`.
func (e *edit) addExamples(examples []bot.Example) {
	for _, example := range examples {
		if e.usage.texts[codec.Key(example.Text)] {
			continue
		}
		usual := ""
		example.Spans = slices.Clone(example.Spans)
		for i, span := range example.Spans {
			example.Spans[i].Slot = e.entity(span.Slot)
			usual = cmp.Or(usual, e.usage.usual[example.Spans[i].Slot])
		}
		line, ok := markUp(example)
		if !ok {
			e.project.Drop(codec.Example, "", "Rasa cannot escape brackets in an example", example.Text)
			continue
		}
		if !e.isIntent(example.Intent) {
			example.Intent = cmp.Or(usual, "inform")
		}
		// Of a retrieval intent such as faq/hours, the domain has only the first part.
		if name, _, _ := strings.Cut(example.Intent, "/"); !e.intents[name] && e.domain.exists() {
			e.intents[name], e.newIntents = true, append(e.newIntents, name)
		}
		e.queue("intent", example.Intent, line)
		e.usage.count(example)
	}
}

// isIntent reports whether examples may go under a name that a log gave. An existing bot must have it.
func (e *edit) isIntent(name string) bool {
	_, known := e.intents[name]
	return name != "nlu_fallback" && (known || e.project.Fresh && scalar(name) == name)
}
