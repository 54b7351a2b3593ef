package lex

import (
	"encoding/base32"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

func (d *document) Add(additions codec.Additions) error {
	var builtinSlots []slot
	for _, a := range additions.Slots {
		switch f := d.types[a.Name]; {
		case f != nil:
			d.extendType(f, a)
		case len(a.Values) > 0:
			d.createType(a.Slot)
		case d.project.Fresh:
			builtinSlots = append(builtinSlots, slot{Name: a.Name, Identifier: identifier("slot", a.Name), TypeName: a.Builtin})
		default:
			d.project.DropSlot(a.Name, "add a slot of type "+a.Builtin+" to the intents that need it")
		}
	}
	if len(builtinSlots) > 0 {
		d.createIntent(builtinSlots)
	}
	return nil
}

func hasSynonyms(v bot.Value) bool { return len(v.Synonyms) > 0 }

func (d *document) extendType(f *codec.File, a codec.Addition) {
	strategy := strings.ToLower(f.JSON().Get("valueSelectionSetting.resolutionStrategy").Str)
	if strings.HasPrefix(strategy, "original") && slices.ContainsFunc(slices.Concat(a.Extended, a.Values), hasSynonyms) {
		d.project.Notef("the type %s passes on what callers say, and not a synonym's value, until its strategy is TOP_RESOLUTION", a.Name)
	}
	codec.ExtendEach(f.JSON().Get("slotTypeValues"), "sampleValue.value", a.Extended, func(value gjson.Result, synonyms []string) {
		f.AppendAt(value, "synonyms", samples(synonyms)...)
	})
	f.AppendAt(f.JSON(), "slotTypeValues", typeValues(a.Values)...)
}

func (d *document) createType(s bot.Slot) {
	path := filepath.Join(d.folder, "SlotTypes", s.Name, "SlotType.json")
	if !d.project.Covers(path) {
		d.project.DropSlot(s.Name, "a new slot type needs a file of its own: merge into the whole export")
		return
	}
	t := slotType{Name: s.Name, Identifier: identifier("type", s.Name), Values: typeValues(s.Values)}
	t.Selection.Strategy = "ORIGINAL_VALUE"
	if slices.ContainsFunc(s.Values, hasSynonyms) {
		t.Selection.Strategy = "TOP_RESOLUTION" // the other would pass on the synonym, not its value
	}
	d.project.Create(path, codec.Indented(codec.Compact(t)))
	d.project.Notef("Lex uses a new slot type once an intent has a slot of that type")
}

// createIntent gives a fresh export's built-in slots a home, since Lex has slots only in intents.
func (d *document) createIntent(slots []slot) {
	type utterance struct {
		Text string `json:"utterance"`
	}
	type priority struct {
		Priority int    `json:"priority"`
		Slot     string `json:"slotName"`
	}
	intent := struct {
		Name       string      `json:"name"`
		Identifier string      `json:"identifier"`
		Utterances []utterance `json:"sampleUtterances"`
		Priorities []priority  `json:"slotPriorities"`
	}{Name: "Inform", Identifier: identifier("intent", "Inform"), Utterances: []utterance{{"I have some details"}}}
	folder := filepath.Join(d.folder, "Intents", intent.Name)
	for i, s := range slots {
		s.Elicitation.Constraint = "Optional"
		d.project.Create(filepath.Join(folder, "Slots", s.Name, "Slot.json"), codec.Indented(codec.Compact(s)))
		intent.Priorities = append(intent.Priorities, priority{i + 1, s.Name})
		if kind, _ := builtins().TypeOf(s.TypeName); kind != "" { // Lex allows no free text in an utterance
			intent.Utterances = append(intent.Utterances, utterance{"it is {" + s.Name + "}"})
		}
	}
	d.project.Create(filepath.Join(folder, "Intent.json"), codec.Indented(codec.Compact(intent)))
}

func typeValues(values []bot.Value) (written []typeValue) {
	for _, v := range values {
		written = append(written, typeValue{Sample: sample{v.Text}, Synonyms: samples(v.Synonyms)})
	}
	return written
}

func samples(texts []string) (written []sample) {
	for _, text := range texts {
		written = append(written, sample{text})
	}
	return written
}

// identifier gives the ten capitals and digits that Lex wants.
func identifier(kind, name string) string {
	digest := codec.Digest(kind, name)
	return base32.StdEncoding.EncodeToString(digest[:])[:10]
}
