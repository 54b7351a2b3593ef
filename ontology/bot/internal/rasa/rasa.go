// Package rasa reads and extends a Rasa project's domain and NLU files.
//
// Rasa spreads one list over several places: the domain's slots and entities,
// lookup tables, synonyms, and the marks in example utterances. A list is named
// after the slot that its entity fills, or after the entity if that is not exactly one.
package rasa

import (
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

const (
	version   = "version: \"3.1\"\n"
	blankNLU  = version + "\nnlu: []\n"
	nluFolder = "data"
)

// Format is the YAML of Rasa 2 and 3.
func Format() codec.Format {
	const domain = version + "\nintents: []\n\nentities: []\n\nslots: {}\n"
	return codec.Format{
		Name: "rasa",
		Limits: codec.Limits{
			Service: "Rasa", Synonyms: true, SharedSynonyms: true, Examples: true, Builtins: extractors(), NamePunctuation: "_-.",
			Refuses: func(text string) string {
				switch {
				case strings.Contains(text, "${"):
					return "Rasa would replace ${...} from the environment"
				case strings.Contains(strings.ToLower(text), `\u`):
					return `Rasa would decode \u`
				}
				return ""
			},
		},
		Recognises: func(f *codec.File) bool {
			return bearsOnSlots(f) || hasSection(f, "version") && hasSection(f, "stories", "rules", "responses", "forms")
		},
		Beside: func(files []*codec.File) []string {
			at := slices.IndexFunc(files, func(f *codec.File) bool { return hasSection(f, "slots", "entities", "intents") })
			if at < 0 || slices.ContainsFunc(files, func(f *codec.File) bool { return hasSection(f, "nlu") }) {
				return nil
			}
			return []string{dataFolder(files[at])}
		},
		Parse:       parse,
		BlankFile:   domain + "\nnlu: []\n",
		BlankFolder: map[string]string{"domain.yml": domain, nluFolder + "/nlu.yml": blankNLU},
		Extensions:  []string{".yml", ".yaml"},
	}
}

// dataFolder gives the folder in which Rasa looks for a domain's NLU data.
func dataFolder(domain *codec.File) string {
	project := filepath.Dir(domain.Path)
	if filepath.Base(project) == "domain" { // a domain split over several files
		project = filepath.Dir(project)
	}
	return filepath.Join(project, nluFolder)
}

func bearsOnSlots(f *codec.File) bool {
	return hasSection(f, "nlu", "slots", "entities", "intents", "pipeline")
}

// hasSection reports whether a line starts with one of the keys, which holds of damaged YAML too.
func hasSection(f *codec.File, keys ...string) bool {
	for line := range strings.Lines(f.Text) {
		if key, _, ok := strings.Cut(line, ":"); ok && slices.Contains(keys, strings.TrimRight(strings.Trim(key, `"'`), " ")) {
			return true
		}
	}
	return false
}

// extractors are the entities of Duckling and, in capitals, those of spaCy.
func extractors() codec.Builtins {
	return codec.Builtins{Known: []codec.Builtin{
		{Name: "time", Type: bot.DateTime},
		{Name: "duration", Type: bot.Duration},
		{Name: "amount-of-money", Type: bot.Amount},
		{Name: "number", Type: bot.Number},
		{Name: "ordinal", Type: bot.Ordinal},
		{Name: "phone-number", Type: bot.Phone},
		{Name: "email", Type: bot.Email},
		{Name: "credit-card-number", Type: bot.Other},
		{Name: "distance", Type: bot.Other},
		{Name: "quantity", Type: bot.Other},
		{Name: "temperature", Type: bot.Other},
		{Name: "url", Type: bot.Other},
		{Name: "volume", Type: bot.Other},
		{Name: "GPE", Type: bot.Place},
		{Name: "LOC", Type: bot.Place},
		{Name: "PERSON", Type: bot.Person},
		{Name: "DATE", Type: bot.Date, ReadOnly: true},
		{Name: "TIME", Type: bot.Time, ReadOnly: true},
		{Name: "MONEY", Type: bot.Amount},
		{Name: "CARDINAL", Type: bot.Number},
		{Name: "ORDINAL", Type: bot.Ordinal},
		{Name: "ORG", Type: bot.Other},
	}}
}

// extractorOf names the component that finds one of the extractors' entities.
func extractorOf(entity string) string {
	if entity == strings.ToUpper(entity) {
		return "SpacyEntityExtractor"
	}
	return "DucklingEntityExtractor"
}
