package rasa

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

type document struct {
	project *codec.Project
	roots   []node

	slots      []domainSlot
	entities   []string            // declared or used, in order of first sight
	declared   map[string]bool     // the entities in the domain
	intents    map[string]bool     // true if in the domain
	components map[string][]string // the pipeline's, each with its dimensions

	phrases  map[string][]bot.Value // by entity, from lookups and marks
	patterns map[string]bool        // entities with a regex
	synonyms map[string][]string    // by the Key of their value
	means    map[string]string      // the value of each synonym, by its Key
	examples []bot.Example          // their spans name entities
	blocks   map[block]node         // where lines can be added

	ontology bot.Ontology
	entityOf map[string]string // for each of the ontology's slots
}

type domainSlot struct {
	name     string
	entities []string
	heard    bool // a caller's words fill it
	values   node // if it is categorical
}

// A block is the `examples` of an item of NLU data.
type block struct{ kind, name string }

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{
		project: p, declared: map[string]bool{}, intents: map[string]bool{}, components: map[string][]string{},
		phrases: map[string][]bot.Value{}, patterns: map[string]bool{}, synonyms: map[string][]string{}, means: map[string]string{},
		blocks: map[block]node{}, entityOf: map[string]string{},
	}
	p.Reserved = []string{"requested_slot", "session_started_metadata"}
	for _, f := range p.Files {
		if !bearsOnSlots(f) || d.isTestData(f) {
			continue
		}
		root, err := parseYAML(f)
		if err != nil {
			return nil, err
		}
		if !root.is(yaml.MappingNode) {
			return nil, f.Errorf(0, "a Rasa file must be a mapping, with keys such as `slots` or `nlu`")
		}
		if err := errors.Join(d.readDomain(root), d.readNLU(root.get("nlu"))); err != nil {
			return nil, err
		}
		for _, component := range root.get("pipeline").items() {
			name := strings.Replace(component.get("name").text(), "DucklingHTTP", "DucklingEntity", 1)
			d.components[name] = component.get("dimensions").names()
		}
		d.roots = append(d.roots, root)
	}
	d.assemble()
	return d, nil
}

// isTestData reports whether a file is in one of the project's folders that Rasa does not train on.
func (d *document) isTestData(f *codec.File) bool {
	return slices.ContainsFunc(d.project.Folders, func(folder string) bool {
		return slices.ContainsFunc([]string{"tests", "results", "train_test_split"}, func(name string) bool {
			return codec.Within(filepath.Join(folder, name), f.Path)
		})
	})
}

func (d *document) readDomain(root node) error {
	for _, name := range root.get("intents").names() {
		d.intents[name] = true
	}
	for _, entity := range root.get("entities").names() {
		d.declared[entity] = true
		d.use(entity)
	}
	for _, n := range root.get("slots").entries() {
		s := domainSlot{name: codec.Tidy(n.key.Value)}
		if !n.get("mappings").exists() { // Rasa 2 fills a slot from the entity of its name
			s.entities, s.heard = []string{s.name}, true
		}
		for _, mapping := range n.get("mappings").items() {
			s.heard = s.heard || strings.HasPrefix(mapping.get("type").text(), "from_")
			if entity := mapping.get("entity").text(); entity != "" && !slices.Contains(s.entities, entity) {
				s.entities = append(s.entities, entity)
			}
		}
		if n.get("type").text() == "categorical" {
			s.values = n.get("values")
		}
		if err := s.values.want(yaml.SequenceNode, "a list"); err != nil {
			return err
		}
		if !slices.Contains(d.project.Reserved, s.name) {
			d.slots = append(d.slots, s)
		}
	}
	return errors.Join(root.get("intents").want(yaml.SequenceNode, "a list"), root.get("entities").want(yaml.SequenceNode, "a list"),
		root.get("slots").want(yaml.MappingNode, "a mapping from each slot's name to its settings"))
}

// use notes an entity, and any values that it is given.
func (d *document) use(entity string, values ...bot.Value) {
	known, seen := d.phrases[entity]
	if !seen {
		d.entities = append(d.entities, entity)
	}
	d.phrases[entity] = append(known, values...)
}

func (d *document) readNLU(nlu node) error {
	for _, item := range nlu.items() {
		examples := item.get("examples")
		lines := exampleLines(examples)
		if examples.is(yaml.SequenceNode) && len(lines) < len(examples.Content) {
			return examples.errorf("Rasa reads `examples` as one block of text: write `examples: |`")
		}
		for _, kind := range []string{"intent", "lookup", "synonym", "regex"} {
			name := codec.Tidy(item.get(kind).text())
			if name == "" {
				continue
			}
			if err := d.readItem(kind, name, lines); err != nil {
				return examples.errorf("%w", err)
			}
			if b := (block{kind, name}); examples.takesLines() && !d.blocks[b].exists() {
				d.blocks[b] = examples
			}
		}
	}
	return nlu.want(yaml.SequenceNode, "a list")
}

// exampleLines reads a block, in which Rasa skips any line without a dash, or a list of objects with `text`.
func exampleLines(examples node) (lines []string) {
	for line := range strings.Lines(examples.text()) {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), "-"); ok {
			lines = append(lines, strings.TrimSpace(text))
		}
	}
	for _, item := range examples.items() {
		if text := item.get("text"); text.exists() {
			lines = append(lines, strings.TrimSpace(text.text()))
		}
	}
	return lines
}

func (d *document) readItem(kind, name string, lines []string) error {
	switch kind {
	case "regex":
		d.patterns[name] = true
	case "lookup":
		d.use(name)
		for _, line := range lines {
			d.use(name, bot.Value{Text: line})
		}
	case "synonym":
		for _, line := range lines {
			d.addSynonym(name, line)
		}
	case "intent":
		if !d.intents[name] {
			d.intents[name] = false
		}
		for _, line := range lines {
			e, err := parseExample(line, name)
			if err != nil {
				return err
			}
			for _, span := range e.Spans {
				text := e.Text[span.Start:span.End]
				d.use(span.Slot, bot.Value{Text: span.Value, Synonyms: []string{text}})
			}
			d.examples = append(d.examples, e)
		}
	}
	return nil
}

func (d *document) addSynonym(value, synonym string) {
	d.synonyms[codec.Key(value)] = append(d.synonyms[codec.Key(value)], synonym)
	d.means[codec.Key(synonym)] = cmp.Or(d.means[codec.Key(synonym)], value)
}
