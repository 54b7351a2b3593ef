// Package dialogflow reads and extends the agent exports of Dialogflow ES and CX.
// The two keep the same entries in different files.
package dialogflow

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

func limits(nameLength int) codec.Limits {
	return codec.Limits{
		Service: "Dialogflow", Synonyms: true, Builtins: builtins(), NamePunctuation: "_-", NameLength: nameLength,
		PhraseLength: 512, Lists: 250, ValuesPerSlot: 30_000, Phrases: 1_000_000,
		SynonymsPerValue: 199, // the value itself is the 200th
		Refuses: func(text string) string {
			switch {
			case strings.ContainsAny(text, "()[]{}<>"):
				return "Dialogflow refuses brackets"
			case refersToType(text):
				return "Dialogflow would take @ for the name of a type"
			}
			return ""
		},
	}
}

func refersToType(text string) bool { return strings.Contains(" "+text, " @") }

func builtins() codec.Builtins {
	return codec.Builtins{Prefix: "@sys.", Known: []codec.Builtin{
		{Name: "@sys.any"},
		{Name: "@sys.date", Type: bot.Date},
		{Name: "@sys.date-period", Type: bot.Date},
		{Name: "@sys.time", Type: bot.Time},
		{Name: "@sys.time-period", Type: bot.Time},
		{Name: "@sys.date-time", Type: bot.DateTime},
		{Name: "@sys.duration", Type: bot.Duration},
		{Name: "@sys.unit-currency", Type: bot.Amount},
		{Name: "@sys.number", Type: bot.Number},
		{Name: "@sys.number-integer", Type: bot.Number},
		{Name: "@sys.number-sequence", Type: bot.Number},
		{Name: "@sys.cardinal", Type: bot.Number},
		{Name: "@sys.percentage", Type: bot.Number},
		{Name: "@sys.ordinal", Type: bot.Ordinal},
		{Name: "@sys.geo-city", Type: bot.Place},
		{Name: "@sys.geo-city-us", Type: bot.Place},
		{Name: "@sys.geo-city-gb", Type: bot.Place},
		{Name: "@sys.geo-capital", Type: bot.Place},
		{Name: "@sys.geo-state", Type: bot.Place},
		{Name: "@sys.geo-state-us", Type: bot.Place},
		{Name: "@sys.geo-country", Type: bot.Place},
		{Name: "@sys.airport", Type: bot.Place},
		{Name: "@sys.location", Type: bot.Place},
		{Name: "@sys.address", Type: bot.Address},
		{Name: "@sys.street-address", Type: bot.Address},
		{Name: "@sys.zip-code", Type: bot.Postcode},
		{Name: "@sys.person", Type: bot.Person},
		{Name: "@sys.given-name", Type: bot.Person},
		{Name: "@sys.last-name", Type: bot.Person},
		{Name: "@sys.phone-number", Type: bot.Phone},
		{Name: "@sys.email", Type: bot.Email},
	}}
}

// An entry is a value in a file. Dialogflow hears only the synonyms, so the value is written among them.
type entry struct {
	Value    string   `json:"value"`
	Synonyms []string `json:"synonyms"`
	Language string   `json:"languageCode,omitempty"`
}

// An entityType is gathered from the file that defines it and those that list its entries.
type entityType struct {
	name           string
	isList, regexp bool            // isList: it has no synonyms
	lists          map[string]list // by language; that of the defining file itself has none
}

// A list is where a file has its entries: at a key or, with none, as its whole content.
type list struct {
	file    *codec.File
	key     string
	entries []entry
}

type parameter struct{ name, typeName string }

// An edition is what ES and CX do differently.
type edition interface {
	// read takes what a file says into the document.
	read(d *document, f *codec.File) error
	// definition gives the path and text of a new type's file, and entries those of its values in a language.
	definition(folder, name string) (path, text string)
	entries(id, language string, values []bot.Value) (path, text string)
	// intent gives the path and text of an intent with these parameters.
	intent(folder string, parameters []parameter) (path, text string)
}

type document struct {
	codec.Catalogue
	edition
	project    *codec.Project
	types      map[string]*entityType // by id: the defining file's path without its extension in ES, its folder in CX
	named      map[string]string      // each type's id
	parameters []parameter
	folder     string // where types are kept
	language   string
	languages  []string // those that the files mention
}

func parse(p *codec.Project, e edition) (codec.Document, error) {
	d := &document{edition: e, project: p, types: map[string]*entityType{}, named: map[string]string{}}
	for _, f := range p.Files {
		if err := e.read(d, f); err != nil {
			return nil, err
		}
	}
	d.language = p.Language(d.languages)
	for _, id := range slices.Sorted(maps.Keys(d.types)) {
		t := d.types[id]
		s := bot.Slot{Name: codec.Tidy(t.name), Informable: true}
		for _, e := range d.listOf(t).entries {
			if !refersToType(e.Value) {
				s.Values = append(s.Values, bot.Value{Text: e.Value, Synonyms: e.Synonyms})
			}
		}
		if t.regexp {
			s.Type, s.Builtin, s.Values = bot.Other, "a regular expression", nil
		}
		d.Catalogue.Add(s)
		d.named[s.Name] = id
	}
	for _, p := range d.parameters {
		d.AddParameter(p.name, p.typeName, builtins())
	}
	return d, nil
}

// typeAt gives the type with an id. Until its definition is read, its name is that of its file or folder.
func (d *document) typeAt(id string) *entityType {
	if d.types[id] == nil {
		d.types[id] = &entityType{name: filepath.Base(id), lists: map[string]list{}}
	}
	d.folder = filepath.Dir(id)
	return d.types[id]
}

func (d *document) listOf(t *entityType) list {
	if l, ok := t.lists[d.language]; ok {
		return l
	}
	return t.lists[""]
}

func (d *document) Add(additions codec.Additions) error {
	var builtinSlots []parameter
	for _, a := range additions.Slots {
		switch id := d.named[a.Name]; {
		case id != "":
			d.extend(id, a)
		case len(a.Values) > 0:
			if path, text := d.entries(filepath.Join(d.folder, a.Name), d.language, a.Values); d.create(a.Name, path, text) {
				d.project.Create(d.definition(d.folder, a.Name))
				d.project.Notef("Dialogflow uses a new entity type once a parameter has that type")
			}
		case d.project.Fresh:
			builtinSlots = append(builtinSlots, parameter{a.Name, a.Builtin})
		default:
			d.project.DropSlot(a.Name, "add a parameter of type "+a.Builtin+" where the bot needs it")
		}
	}
	if len(builtinSlots) > 0 { // Dialogflow has parameters only in intents and pages
		d.project.Create(d.intent(d.project.Folders[0], builtinSlots))
	}
	return nil
}

func (d *document) create(slot, path, text string) bool {
	if !d.project.Covers(path) {
		d.project.DropSlot(slot, "it needs a file of its own: merge into the whole export")
		return false
	}
	d.project.Create(path, text)
	return true
}

func (d *document) extend(id string, a codec.Addition) {
	if d.types[id].isList {
		a = d.project.DropSynonyms(a, "the entity type is a plain list")
	}
	l := d.listOf(d.types[id])
	if l.file == nil {
		path, text := d.entries(id, d.language, a.Values)
		d.create(a.Name, path, text)
		return
	}
	array, language := l.file.JSON(), ""
	if len(l.entries) > 0 {
		language = l.entries[0].Language
	}
	if l.key == "" {
		l.file.Append(array, entriesOf(a.Values, language)...)
	} else {
		l.file.AppendAt(array, l.key, entriesOf(a.Values, language)...)
		array = array.Get(l.key)
	}
	codec.ExtendEach(array, "value", a.Extended, func(e gjson.Result, synonyms []string) {
		l.file.AppendAt(e, "synonyms", synonyms...)
	})
}

func entriesOf(values []bot.Value, language string) (entries []entry) {
	for _, v := range values {
		entries = append(entries, entry{v.Text, codec.Phrases(v), language})
	}
	return entries
}

// uuid gives an identifier in the form of a random one.
func uuid(kind, name string) string {
	b := codec.Digest(kind, name)
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

// siblings lists the files in a folder whose names begin so.
func siblings(folder, prefix string) (paths []string) {
	entries, _ := os.ReadDir(folder) // there is no such folder for a file in a zip
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) && filepath.Ext(e.Name()) == ".json" {
			paths = append(paths, filepath.Join(folder, e.Name()))
		}
	}
	return paths
}
