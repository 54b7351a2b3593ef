package rasa

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// An edit gathers what is to be added, so that each place is written to once.
type edit struct {
	*document
	domain, nlu node // the files that take new sections; either may be missing

	newIntents, newEntities, newSlots []string
	order                             []block
	lines                             map[block][]string
	listed                            map[string]bool // the new lists' names
	usage                             usage
}

func (d *document) Add(additions codec.Additions) error {
	e := &edit{document: d, lines: map[block][]string{}, listed: map[string]bool{}, usage: newUsage(d.examples)}
	e.domain, e.nlu = d.fileWith("slots", "entities", "intents"), d.fileWith("nlu")
	for _, a := range additions.Slots {
		e.listed[a.Name] = len(a.Values) > 0
	}
	var err error
	for _, a := range additions.Slots {
		err = errors.Join(err, e.addSlot(a))
	}
	e.addExamples(additions.Examples)
	for _, a := range additions.Slots {
		const fewest = 2 // Rasa warns of fewer examples
		switch entity := e.entity(a.Name); {
		case len(a.Values) == 0 || e.usage.marks[entity] >= fewest:
		case a.IsNew:
			e.addExamples(madeUp(a.Slot))
			d.project.Notef("Rasa extracts nothing from lists alone, so new slots have made-up examples; --examples gives callers' own")
		case e.usage.marks[entity] == 0:
			d.project.Notef("no example marks the entity %s, and Rasa extracts nothing from lists alone; --examples gives callers' own", entity)
		}
	}
	return errors.Join(err, e.writeNLU(), e.writeDomain())
}

// fileWith gives the file that has most under the first of the keys that any has.
func (d *document) fileWith(keys ...string) (best node) {
	for _, key := range keys {
		for _, root := range d.roots {
			if n := root.get(key); n.exists() && (!best.exists() || len(n.Content) > len(best.get(key).Content)) {
				best = root
			}
		}
		if best.exists() {
			break
		}
	}
	return best
}

func (e *edit) entity(slot string) string { return cmp.Or(e.entityOf[slot], slot) }

func (e *edit) queue(kind, name string, lines ...string) {
	b := block{kind, name}
	if len(lines) > 0 && e.lines[b] == nil {
		e.order = append(e.order, b)
	}
	e.lines[b] = append(e.lines[b], lines...)
}

func (e *edit) addSlot(a codec.Addition) error {
	if a.IsNew {
		e.declare(a.Slot)
	}
	entity := e.entity(a.Name)
	categorical, err := e.addCategories(a)
	var phrases []string
	for _, v := range a.Values {
		// A domain on its own has a place for a category, and needs no new file for it.
		if !categorical || e.nlu.exists() {
			phrases = append(phrases, v.Text)
		}
		phrases = append(phrases, v.Synonyms...)
	}
	for _, v := range a.Extended {
		phrases = append(phrases, v.Synonyms...)
	}
	e.queue("lookup", entity, phrases...)
	for _, v := range slices.Concat(a.Extended, a.Values) {
		// Another slot with this value may have given it the synonym already.
		fresh := slices.DeleteFunc(slices.Clone(v.Synonyms), func(s string) bool { return codec.Key(e.means[codec.Key(s)]) == codec.Key(v.Text) })
		for _, synonym := range fresh {
			e.addSynonym(v.Text, synonym)
		}
		e.queue("synonym", v.Text, fresh...)
	}
	if _, present := e.components["RegexEntityExtractor"]; len(phrases) > 0 && !present {
		e.project.Notef("Rasa matches every line of a lookup table only with RegexEntityExtractor in its pipeline")
	}
	return err
}

// addCategories adds new values to the categorical slots behind an addition, and reports whether there were any.
func (e *edit) addCategories(a codec.Addition) (added bool, err error) {
	for _, s := range e.slots {
		switch {
		case !s.values.exists() || len(a.Values) == 0 || s.name != a.Name && !slices.Contains(a.Aliases, s.name):
		case s.values.shared:
			e.project.Notef("the values of the slot %s are shared through a YAML anchor: add the new ones there yourself", s.name)
		default:
			added, err = true, errors.Join(err, s.values.addNames(codec.Texts(a.Values)))
		}
	}
	return added, err
}

// declare puts a new slot and its entity in the domain.
func (e *edit) declare(s bot.Slot) {
	entity := cmp.Or(s.Builtin, s.Name)
	if _, own := e.builtin(entity); s.Builtin != "" && (e.listed[entity] || own == "" && len(e.phrases[entity]) > 0) {
		e.project.DropSlot(s.Name, "it needs the built-in entity "+entity+", and the bot has a list of that name")
		return
	}
	if !e.domain.exists() {
		if len(s.Values) == 0 {
			e.project.DropSlot(s.Name, "it belongs in the domain: merge into the whole project")
		} else {
			e.project.Notef("no domain file was named, so the slot and entity %s are not declared", s.Name)
		}
		return
	}
	hasMappings := !strings.HasPrefix(e.domain.get("version").text(), "2")
	if !hasMappings && entity != s.Name {
		e.project.DropSlot(s.Name, "Rasa 2 would fill it from the entity "+entity+" only in a form")
		return
	}
	if s.Builtin != "" && !e.extracts(entity) {
		e.project.Notef("the entity %s needs %s in Rasa's pipeline", entity, extractorOf(entity))
	}
	if !e.declared[entity] {
		e.declared[entity], e.newEntities = true, append(e.newEntities, entity)
	}
	slot := scalar(s.Name) + ":\n  type: text\n  influence_conversation: false"
	if hasMappings {
		slot += "\n  mappings:\n    - type: from_entity\n      entity: " + scalar(entity)
	}
	e.newSlots = append(e.newSlots, slot)
}

func (e *edit) writeNLU() error {
	var items []string
	for _, b := range e.order {
		if examples := e.blocks[b]; examples.exists() {
			examples.addLines(e.lines[b])
		} else {
			items = append(items, fmt.Sprintf("%s: %s\nexamples: |\n%s", b.kind, scalar(b.name), indented(strings.Join(bullets(e.lines[b]), "\n"), "  ")))
		}
	}
	if len(items) > 0 && !e.nlu.exists() {
		if err := e.createNLU(); err != nil {
			return err
		}
	}
	return e.nlu.get("nlu").addBlocks(bullets(items))
}

// createNLU starts a file of NLU data beside the domain, under a name that is free.
func (e *edit) createNLU() (err error) {
	if !e.domain.exists() || !e.project.Covers(dataFolder(e.domain.source.File)) {
		return errors.New("values belong in Rasa's NLU data, and none was named: merge into the project's folder")
	}
	folder := dataFolder(e.domain.source.File)
	path := filepath.Join(folder, "nlu.yml")
	for n := 2; slices.Contains(e.project.Present, path); n++ {
		path = filepath.Join(folder, fmt.Sprintf("nlu_%d.yml", n))
	}
	e.nlu, err = parseYAML(e.project.Create(path, strings.Replace(blankNLU, "3.1", cmp.Or(e.domain.get("version").text(), "3.1"), 1)))
	return err
}

func (e *edit) writeDomain() error {
	intents, entities, slots := e.section("intents"), e.section("entities"), e.section("slots")
	err := errors.Join(intents.addNames(e.newIntents), entities.addNames(e.newEntities), slots.addBlocks(e.newSlots))
	// Missing sections go in last, so that they follow whatever was added at the file's end.
	start := func(present node, key string, blocks []string) {
		if !present.exists() && len(blocks) > 0 {
			e.domain.source.addSection(key, blocks)
		}
	}
	start(intents, "intents", bullets(scalars(e.newIntents)))
	start(entities, "entities", bullets(scalars(e.newEntities)))
	start(slots, "slots", e.newSlots)
	return err
}

func (e *edit) section(key string) node { return e.fileWith(key).get(key) }
