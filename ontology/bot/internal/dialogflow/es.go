package dialogflow

import (
	"cmp"
	"path/filepath"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// ES is the zip that Dialogflow ES exports, or any part of it.
func ES() codec.Format {
	return codec.Format{
		Name:   "dialogflow-es",
		Limits: limits(30),
		Recognises: func(f *codec.File) bool {
			return isESType(f) || isESEntries(f) || isESIntent(f) || isESAgent(f) || f.JSON().Get("0.data.0.text").Exists()
		},
		Beside: func(files []*codec.File) (paths []string) {
			for _, f := range files {
				if isESType(f) {
					paths = append(paths, siblings(filepath.Dir(f.Path), f.Stem()+entriesMark)...)
				} else if name, _, ok := strings.Cut(f.Stem(), entriesMark); ok {
					paths = append(paths, siblings(filepath.Dir(f.Path), name+".json")...)
				}
			}
			return paths
		},
		Parse: func(p *codec.Project) (codec.Document, error) { return parse(p, es{}) },
		BlankFolder: map[string]string{
			"agent.json":   codec.Indented(`{"description":"","language":"en","defaultTimezone":"Europe/London","supportedLanguages":[]}`),
			"package.json": codec.Indented(`{"version":"1.0.0"}`),
		},
	}
}

// entriesMark stands between a type's name and a language, in the name of a file of entries.
const entriesMark = "_entries_"

func isESType(f *codec.File) bool {
	return f.HasKeys("name", "isEnum") || f.HasKeys("name", "isOverridable") || f.HasKeys("name", "entries.0.value")
}

func isESEntries(f *codec.File) bool {
	return f.StartsWith("[") && (strings.Contains(f.Stem(), entriesMark) || f.JSON().Get("0.synonyms").Exists())
}

func isESIntent(f *codec.File) bool { return f.HasKeys("name", "responses.0") }
func isESAgent(f *codec.File) bool  { return f.HasKeys("language", "defaultTimezone") }

type es struct{}

type esType struct {
	ID                 string  `json:"id"`
	Name               string  `json:"name"`
	IsOverridable      bool    `json:"isOverridable"`
	IsEnum             bool    `json:"isEnum"`
	IsRegexp           bool    `json:"isRegexp"`
	AutomatedExpansion bool    `json:"automatedExpansion"`
	Entries            []entry `json:"entries,omitempty"` // in the console's download of one type
}

type esIntent struct {
	ID        string       `json:"id"`
	Name      string       `json:"name"`
	Auto      bool         `json:"auto"`
	Responses []esResponse `json:"responses"`
}

type esResponse struct {
	Parameters []esParameter `json:"parameters"`
}

type esParameter struct {
	Name     string `json:"name"`
	DataType string `json:"dataType"`
	Value    string `json:"value"`
}

func (es) read(d *document, f *codec.File) error {
	folder := filepath.Dir(f.Path)
	switch {
	case isESType(f):
		written, err := f.Decode[esType]()
		t := d.typeAt(filepath.Join(folder, f.Stem()))
		t.name, t.isList, t.regexp = cmp.Or(written.Name, t.name), written.IsEnum, written.IsRegexp
		if written.Entries != nil {
			t.lists[""] = list{f, "entries", written.Entries}
		}
		return err
	case isESEntries(f):
		entries, err := f.Decode[[]entry]()
		name, language, inExport := strings.Cut(f.Stem(), entriesMark)
		d.typeAt(filepath.Join(folder, name)).lists[language] = list{file: f, entries: entries}
		if inExport {
			d.languages = append(d.languages, language)
		}
		return err
	case isESIntent(f):
		intent, err := f.Decode[esIntent]()
		for _, response := range intent.Responses {
			for _, p := range response.Parameters {
				d.parameters = append(d.parameters, parameter{p.Name, p.DataType})
			}
		}
		return err
	case isESAgent(f):
		d.folder, d.languages = filepath.Join(folder, "entities"), append(d.languages, f.JSON().Get("language").Str)
	}
	return nil
}

func (es) definition(folder, name string) (path, text string) {
	return filepath.Join(folder, name+".json"), codec.Indented(codec.Compact(esType{ID: uuid("type", name), Name: name, IsOverridable: true}))
}

func (es) entries(id, language string, values []bot.Value) (path, text string) {
	return id + entriesMark + language + ".json", codec.Indented(codec.Compact(entriesOf(values, "")))
}

func (es) intent(folder string, parameters []parameter) (path, text string) {
	var response esResponse
	for _, p := range parameters {
		response.Parameters = append(response.Parameters, esParameter{p.name, p.typeName, "$" + p.name})
	}
	intent := esIntent{ID: uuid("intent", "inform"), Name: "inform", Auto: true, Responses: []esResponse{response}}
	return filepath.Join(folder, "intents", "inform.json"), codec.Indented(codec.Compact(intent))
}
