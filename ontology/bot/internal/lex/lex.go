// Package lex reads and extends the exports of Amazon Lex V2.
package lex

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// Format is the zip that Lex exports, or any part of it.
func Format() codec.Format {
	return codec.Format{
		Name: "lex",
		Limits: codec.Limits{
			Service: "Lex", Synonyms: true, Builtins: builtins(), NamePunctuation: "_-", NameLength: 100,
			PhraseLength: 140, Lists: 100, PhrasesPerSlot: 10_000, Phrases: 50_000,
		},
		Recognises: func(f *codec.File) bool {
			return isSlotType(f) || isSlot(f) || isLocale(f) || f.HasKeys("metaData.fileFormat") ||
				f.HasKeys("identifier", "dataPrivacy") || f.HasKeys("identifier", "sampleUtterances")
		},
		Parse: parse,
		BlankFolder: map[string]string{
			"Manifest.json":                         `{"metaData":{"schemaVersion":"1","resourceType":"BOT","fileFormat":"LexJson"}}`,
			"slotd/Bot.json":                        `{"name":"slotd","version":"DRAFT","description":null,"identifier":"SLOTDSLOTD","dataPrivacy":{"childDirected":false},"idleSessionTTLInSeconds":300}`,
			"slotd/BotLocales/en_US/BotLocale.json": `{"name":"English (US)","identifier":"en_US","version":null,"description":null,"voiceSettings":null,"nluConfidenceThreshold":0.4}`,
			"slotd/BotLocales/en_US/Intents/FallbackIntent/Intent.json": `{"name":"FallbackIntent","identifier":"FALLBCKINT","parentIntentSignature":"AMAZON.FallbackIntent","sampleUtterances":null,"slotPriorities":[]}`,
		},
	}
}

func builtins() codec.Builtins {
	return codec.Builtins{Prefix: "AMAZON.", Known: []codec.Builtin{
		{Name: "AMAZON.FreeFormInput"},
		{Name: "AMAZON.Date", Type: bot.Date},
		{Name: "AMAZON.Time", Type: bot.Time},
		{Name: "AMAZON.Duration", Type: bot.Duration},
		{Name: "AMAZON.Currency", Type: bot.Amount},
		{Name: "AMAZON.Number", Type: bot.Number},
		{Name: "AMAZON.Percentage", Type: bot.Number},
		{Name: "AMAZON.City", Type: bot.Place},
		{Name: "AMAZON.State", Type: bot.Place},
		{Name: "AMAZON.Country", Type: bot.Place},
		{Name: "AMAZON.StreetName", Type: bot.Address},
		{Name: "AMAZON.UKPostalCode", Type: bot.Postcode},
		{Name: "AMAZON.FirstName", Type: bot.Person},
		{Name: "AMAZON.LastName", Type: bot.Person},
		{Name: "AMAZON.PhoneNumber", Type: bot.Phone},
		{Name: "AMAZON.EmailAddress", Type: bot.Email},
	}}
}

func isSlotType(f *codec.File) bool {
	return f.HasKeys("slotTypeValues") || f.HasKeys("valueSelectionSetting") || f.HasKeys("externalSourceSetting")
}
func isSlot(f *codec.File) bool   { return f.HasKeys("slotTypeName", "valueElicitationSetting") }
func isLocale(f *codec.File) bool { return f.HasKeys("nluConfidenceThreshold") }

// slotType is a SlotType.json.
type slotType struct {
	Name       string      `json:"name"`
	APIName    string      `json:"slotTypeName,omitempty"` // the API's spelling of Name
	Identifier string      `json:"identifier"`
	Values     []typeValue `json:"slotTypeValues"`
	Parent     string      `json:"parentSlotTypeSignature,omitempty"`
	External   *struct{}   `json:"externalSourceSetting,omitempty"`
	Composite  *struct{}   `json:"compositeSlotTypeSetting,omitempty"`
	Selection  struct {
		Strategy string `json:"resolutionStrategy"`
	} `json:"valueSelectionSetting"`
}

type typeValue struct {
	Synonyms []sample `json:"synonyms"`
	Sample   sample   `json:"sampleValue"`
}

type sample struct {
	Value string `json:"value"`
}

// slot is a Slot.json.
type slot struct {
	Name        string `json:"name"`
	APIName     string `json:"slotName,omitempty"`
	Identifier  string `json:"identifier"`
	TypeName    string `json:"slotTypeName"`
	Elicitation struct {
		Constraint string `json:"slotConstraint"`
	} `json:"valueElicitationSetting"`
}

type document struct {
	codec.Catalogue
	project *codec.Project
	types   map[string]*codec.File
	folder  string // the locale's, if known
}

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{project: p, types: map[string]*codec.File{}}
	var locales []string
	for _, f := range p.Files {
		if locale := localeOf(f); locale != "" {
			locales = append(locales, locale)
		}
	}
	chosen := p.Language(locales)
	var slots []slot
	for _, f := range p.Files {
		if locale := localeOf(f); locale != "" && locale != chosen {
			continue
		}
		switch {
		case isSlotType(f):
			if err := d.readType(f); err != nil {
				return nil, err
			}
		case isSlot(f):
			s, err := f.Decode[slot]()
			if err != nil {
				return nil, err
			}
			slots = append(slots, s)
		case isLocale(f):
			d.folder = filepath.Dir(f.Path)
		}
	}
	for _, s := range slots {
		d.AddParameter(cmp.Or(s.Name, s.APIName), s.TypeName, builtins())
	}
	return d, nil
}

// localeOf gives the name of the folder under BotLocales that holds a file, if any does.
func localeOf(f *codec.File) string {
	folders := strings.Split(filepath.Dir(f.Path), string(filepath.Separator))
	if at := slices.Index(folders, "BotLocales"); at >= 0 && at+1 < len(folders) {
		return folders[at+1]
	}
	return ""
}

func (d *document) readType(f *codec.File) error {
	t, err := f.Decode[slotType]()
	if err != nil {
		return err
	}
	s := bot.Slot{Name: codec.Tidy(cmp.Or(t.Name, t.APIName)), Informable: true}
	switch {
	case s.Name == "":
		return f.Errorf(0, "the slot type has no name")
	case t.Parent != "":
		s.Type, s.Builtin = bot.Other, t.Parent
	case t.External != nil:
		s.Type, s.Builtin = bot.Other, "a grammar"
	case t.Composite != nil:
		s.Type, s.Builtin = bot.Other, "a composite type"
	}
	for _, v := range t.Values {
		value := bot.Value{Text: v.Sample.Value}
		for _, synonym := range v.Synonyms {
			value.Synonyms = append(value.Synonyms, synonym.Value)
		}
		s.Values = append(s.Values, value)
	}
	d.Catalogue.Add(s)
	d.types[s.Name] = f
	if types := filepath.Dir(filepath.Dir(f.Path)); filepath.Base(types) == "SlotTypes" {
		d.folder = filepath.Dir(types)
	}
	return nil
}
