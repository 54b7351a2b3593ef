// Package dstc reads and extends the ontology files of DSTC2 and PyDial.
package dstc

import (
	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// Format is a JSON object that lists the slots that callers give and those that they ask for.
func Format() codec.Format {
	return codec.Format{
		Name:       "dstc",
		Limits:     codec.Limits{Service: "DSTC JSON", Requestable: true, Controls: true},
		Recognises: func(f *codec.File) bool { return f.HasKeys("informable") },
		Parse:      parse,
		BlankFile:  codec.Indented(`{"requestable":[],"method":["none","byconstraints","byname","finished","byalternatives"],"informable":{}}`),
		Extensions: []string{".json"},
	}
}

type document struct {
	codec.Catalogue
	files []*codec.File
}

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{files: p.Files}
	for _, f := range p.Files {
		marks, err := f.Decode[struct {
			Requestable []string `json:"requestable"`
		}]()
		if err == nil {
			err = d.readInformable(f)
		}
		if err != nil {
			return nil, err
		}
		for _, name := range marks.Requestable {
			d.Catalogue.Add(bot.Slot{Name: name, Requestable: true})
		}
	}
	return d, nil
}

// readInformable keeps the file's order, which decoding into a map would lose. Values may be numbers or booleans.
func (d *document) readInformable(f *codec.File) (err error) {
	informable := f.JSON().Get("informable")
	if !informable.IsObject() {
		return f.Errorf(informable.Index, `"informable" must give each slot its list of values`)
	}
	informable.ForEach(func(name, list gjson.Result) bool {
		if !list.IsArray() {
			err = f.Errorf(list.Index, "the values of %q must be a list", name.Str)
		}
		d.AddList(name.Str)
		for _, item := range codec.Items(list) {
			if item.Type == gjson.JSON {
				err = f.Errorf(item.Index, "a value of %q must be text", name.Str)
			}
			d.AddList(name.Str, bot.Value{Text: item.String()})
		}
		return err == nil
	})
	return err
}

func (d *document) Add(additions codec.Additions) error {
	var (
		informable  []codec.Member
		requestable []string
	)
	for _, a := range additions.Slots {
		if f, list := d.find(a.Name); f != nil {
			f.Append(list, codec.Texts(a.Values)...)
		} else if a.Informable || len(a.Values) > 0 {
			informable = append(informable, codec.Member{Key: a.Name, Value: codec.Compact(codec.Texts(a.Values))})
		}
		if a.IsAsked {
			requestable = append(requestable, a.Name)
		}
	}
	f := d.files[0]
	f.AddMembers(f.JSON().Get("informable"), informable...)
	f.AppendAt(f.JSON(), "requestable", requestable...)
	return nil
}

func (d *document) find(slot string) (*codec.File, gjson.Result) {
	for _, f := range d.files {
		if list := f.JSON().Get("informable").Get(gjson.Escape(slot)); list.IsArray() {
			return f, list
		}
	}
	return nil, gjson.Result{}
}
