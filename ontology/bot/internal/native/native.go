// Package native reads and extends slotd's own JSON, which holds all of an ontology.
package native

import (
	"slices"

	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// Format is a bot.Ontology as JSON.
func Format() codec.Format {
	return codec.Format{
		Name:   "json",
		Limits: codec.Limits{Service: "JSON", Synonyms: true, Aliases: true, Requestable: true, Examples: true, AnyType: true, Controls: true},
		Recognises: func(f *codec.File) bool {
			slots := f.JSON().Get("slots")
			return slots.IsArray() && !f.HasKeys("name") && (slots.Get("0.name").Exists() || slots.Get("0.values").Exists() || !slots.Get("0").Exists())
		},
		Parse:      parse,
		BlankFile:  codec.Indented(`{"slots":[]}`),
		Extensions: []string{".json"},
	}
}

type document struct {
	slots    codec.Catalogue
	examples []bot.Example
	files    []*codec.File
}

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{files: p.Files}
	for _, f := range p.Files {
		o, err := f.Decode[bot.Ontology]()
		if err != nil {
			return nil, err
		}
		written := codec.Items(f.JSON().Get("slots"))
		for i, s := range o.Slots[:min(len(o.Slots), len(written))] {
			if s.Name == "" {
				return nil, f.Errorf(written[i].Index, "a slot has no name")
			}
			s.Informable = s.Informable || !written[i].Get("informable").Exists()
			d.slots.Add(s)
		}
		for _, e := range o.Examples {
			if slices.ContainsFunc(e.Spans, func(s bot.Span) bool { return s.Start < 0 || s.End < s.Start || s.End > len(e.Text) }) {
				return nil, f.Errorf(f.JSON().Get("examples").Index, "a span lies outside the example %q", e.Text)
			}
		}
		d.examples = append(d.examples, o.Examples...)
	}
	return d, nil
}

func (d *document) Ontology() bot.Ontology {
	return bot.Ontology{Slots: d.slots.Ontology().Slots, Examples: d.examples}
}

func (d *document) Add(additions codec.Additions) error {
	var slots []bot.Slot
	for _, a := range additions.Slots {
		f, slot := d.find(a.Name)
		if f == nil {
			slots = append(slots, a.Slot)
			continue
		}
		codec.ExtendEach(slot.Get("values"), "value", a.Extended, func(value gjson.Result, synonyms []string) {
			f.AppendAt(value, "synonyms", synonyms...)
		})
		f.AppendAt(slot, "values", a.Values...)
		if mark := slot.Get("requestable"); a.IsAsked && mark.Exists() {
			f.Replace(mark.Index, mark.Index+len(mark.Raw), "true")
		} else if a.IsAsked {
			f.AddMembers(slot, codec.Member{Key: "requestable", Value: "true"})
		}
	}
	present := map[string]bool{}
	for _, e := range d.examples {
		present[e.Text] = true
	}
	f := d.files[0]
	f.AppendAt(f.JSON(), "slots", slots...)
	f.AppendAt(f.JSON(), "examples", slices.DeleteFunc(additions.Examples, func(e bot.Example) bool { return present[e.Text] })...)
	return nil
}

func (d *document) find(name string) (*codec.File, gjson.Result) {
	for _, f := range d.files {
		for _, slot := range codec.Items(f.JSON().Get("slots")) {
			if codec.Tidy(slot.Get("name").Str) == name {
				return f, slot
			}
		}
	}
	return nil, gjson.Result{}
}
