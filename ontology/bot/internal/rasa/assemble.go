package rasa

import (
	"cmp"
	"slices"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

func (d *document) Ontology() bot.Ontology { return d.ontology }

// assemble joins what the files say of slots, entities and synonyms into one ontology.
func (d *document) assemble() {
	fills := map[string][]string{} // the slots of each entity
	for _, s := range d.slots {
		for _, entity := range s.entities {
			fills[entity] = append(fills[entity], s.name)
		}
	}
	nameOf := func(entity string) string {
		if len(fills[entity]) == 1 {
			return fills[entity][0]
		}
		return entity
	}
	var catalogue codec.Catalogue
	add := func(s bot.Slot, entity string, values []bot.Value) {
		s.Values = d.withSynonyms(values)
		catalogue.Add(s)
		d.entityOf[s.Name] = cmp.Or(d.entityOf[s.Name], entity)
	}
	for _, s := range d.slots {
		var values []bot.Value
		for _, name := range s.values.names() {
			if name != "__other__" {
				values = append(values, bot.Value{Text: name})
			}
		}
		if len(s.entities) == 0 {
			add(bot.Slot{Name: s.name, Informable: s.heard}, "", values)
		}
		for _, entity := range s.entities {
			if kind, builtin := d.builtin(entity); builtin != "" {
				add(bot.Slot{Name: s.name, Type: kind, Builtin: builtin, Informable: true}, "", values)
			} else {
				add(bot.Slot{Name: nameOf(entity), Aliases: []string{s.name, entity}, Informable: true}, entity, values)
			}
		}
	}
	for _, entity := range d.entities {
		if kind, builtin := d.builtin(entity); builtin == "" {
			add(bot.Slot{Name: nameOf(entity), Informable: true}, entity, d.phrases[entity])
		} else if len(fills[entity]) == 0 {
			add(bot.Slot{Name: entity, Type: kind, Builtin: builtin, Informable: true}, "", nil)
		}
	}
	d.ontology = catalogue.Ontology()
	for _, e := range d.examples {
		e.Spans = slices.Clone(e.Spans)
		for i := range e.Spans {
			e.Spans[i].Slot = nameOf(e.Spans[i].Slot)
		}
		if len(e.Spans) > 0 {
			d.ontology.Examples = append(d.ontology.Examples, e)
		}
	}
}

// builtin says what fills an entity, if no list does. Without the pipeline, an extractor's
// entity is taken to be the bot's own only if the data gives it values.
func (d *document) builtin(entity string) (bot.Type, string) {
	kind, extracted := extractors().TypeOf(entity)
	unlisted := len(d.phrases[entity]) == 0
	if len(d.components) == 0 {
		extracted = extracted && unlisted
	} else {
		extracted = extracted && d.extracts(entity)
	}
	switch {
	case extracted:
		return kind, entity
	case d.patterns[entity] && unlisted:
		return bot.Other, "a regular expression"
	}
	return "", ""
}

// extracts reports whether the pipeline finds one of the extractors' entities.
func (d *document) extracts(entity string) bool {
	dimensions, present := d.components[extractorOf(entity)]
	return present && (len(dimensions) == 0 || slices.Contains(dimensions, entity))
}

// withSynonyms applies the `synonym` items, which hold for every entity.
func (d *document) withSynonyms(values []bot.Value) []bot.Value {
	applied, done := make([]bot.Value, len(values)), map[string]bool{}
	for i, v := range values {
		if value := d.means[codec.Key(v.Text)]; value != "" && d.synonyms[codec.Key(v.Text)] == nil {
			v.Text = value
		}
		if key := codec.Key(v.Text); !done[key] {
			done[key], v.Synonyms = true, slices.Concat(d.synonyms[key], v.Synonyms)
		}
		applied[i] = v
	}
	return applied
}
