package dialogflow

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// CX is the JSON package that Dialogflow CX exports, any part of it, or an entity type as the API gives it.
func CX() codec.Format {
	return codec.Format{
		Name:       "dialogflow-cx",
		Limits:     limits(64),
		Recognises: func(f *codec.File) bool { return isCXType(f) || isCXEntries(f) || hasCXParameters(f) || isCXAgent(f) },
		Beside: func(files []*codec.File) (paths []string) {
			for _, f := range files {
				if folder := filepath.Dir(f.Path); isCXType(f) && !f.HasKeys("entities") {
					paths = append(paths, siblings(filepath.Join(folder, "entities"), "")...)
				} else if above := filepath.Dir(folder); isCXEntries(f) {
					paths = append(paths, siblings(above, filepath.Base(above)+".json")...)
				}
			}
			return paths
		},
		Parse: func(p *codec.Project) (codec.Document, error) { return parse(p, cx{}) },
		BlankFolder: map[string]string{
			"agent.json": codec.Indented(`{"displayName":"slotd","defaultLanguageCode":"en","timeZone":"Europe/London"}`),
		},
	}
}

func isCXType(f *codec.File) bool  { return f.HasKeys("displayName", "kind") }
func isCXAgent(f *codec.File) bool { return f.HasKeys("defaultLanguageCode") }

func isCXEntries(f *codec.File) bool {
	inPackage := filepath.Base(filepath.Dir(f.Path)) == "entities"
	return f.HasKeys("entities.0.value", "entities.0.synonyms") || inPackage && (f.HasKeys("entities") || f.JSON().Raw == "{}")
}

func hasCXParameters(f *codec.File) bool {
	return f.HasKeys("parameters.0.entityType") || f.HasKeys("form.parameters.0.entityType")
}

type cx struct{}

// cxType is a type's definition or its entries, or both as the API gives them.
type cxType struct {
	Name        string  `json:"name,omitempty"`
	DisplayName string  `json:"displayName,omitempty"`
	Kind        string  `json:"kind,omitempty"`
	Entities    []entry `json:"entities,omitempty"`
}

// cxIntent also serves to read a page.
type cxIntent struct {
	Name        string        `json:"name"`
	DisplayName string        `json:"displayName"`
	Parameters  []cxParameter `json:"parameters"`
	Form        struct {
		Parameters []cxParameter `json:"parameters"`
	} `json:"form,omitzero"`
}

type cxParameter struct {
	ID          string `json:"id"`
	DisplayName string `json:"displayName,omitempty"`
	EntityType  string `json:"entityType"`
}

func (cx) read(d *document, f *codec.File) error {
	folder := filepath.Dir(f.Path)
	switch {
	case isCXType(f):
		written, err := f.Decode[cxType]()
		if written.Entities != nil {
			folder = f.Path
		}
		t := d.typeAt(folder)
		t.name, t.isList, t.regexp = cmp.Or(written.DisplayName, t.name), written.Kind == "KIND_LIST", written.Kind == "KIND_REGEXP"
		if written.Entities != nil {
			t.lists[""] = list{f, "entities", written.Entities}
		}
		return err
	case isCXEntries(f):
		written, err := f.Decode[cxType]()
		id, language := filepath.Join(folder, f.Stem()), ""
		if filepath.Base(folder) == "entities" {
			id, language, d.languages = filepath.Dir(folder), f.Stem(), append(d.languages, f.Stem())
		}
		d.typeAt(id).lists[language] = list{f, "entities", written.Entities}
		return err
	case hasCXParameters(f):
		written, err := f.Decode[cxIntent]()
		for _, p := range slices.Concat(written.Parameters, written.Form.Parameters) {
			if _, system, ok := strings.Cut(p.EntityType, "/entityTypes/sys."); ok { // the API's spelling
				p.EntityType = "@sys." + system
			}
			if strings.HasPrefix(p.EntityType, "@") {
				d.parameters = append(d.parameters, parameter{cmp.Or(p.DisplayName, p.ID), p.EntityType})
			}
		}
		return err
	case isCXAgent(f):
		d.folder, d.languages = filepath.Join(folder, "entityTypes"), append(d.languages, f.JSON().Get("defaultLanguageCode").Str)
	}
	return nil
}

func (cx) definition(folder, name string) (path, text string) {
	t := cxType{Name: uuid("type", name), DisplayName: name, Kind: "KIND_MAP"}
	return filepath.Join(folder, name, name+".json"), codec.Indented(codec.Compact(t))
}

func (cx) entries(id, language string, values []bot.Value) (path, text string) {
	return filepath.Join(id, "entities", language+".json"), codec.Indented(codec.Compact(cxType{Entities: entriesOf(values, language)}))
}

func (cx) intent(folder string, parameters []parameter) (path, text string) {
	intent := cxIntent{Name: uuid("intent", "inform"), DisplayName: "inform"}
	for _, p := range parameters {
		intent.Parameters = append(intent.Parameters, cxParameter{ID: p.name, EntityType: p.typeName})
	}
	return filepath.Join(folder, "intents", "inform", "inform.json"), codec.Indented(codec.Compact(intent))
}
