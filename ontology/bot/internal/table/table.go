// Package table reads and extends ontologies kept in a spreadsheet: long, with
// a row for each value, or wide, with a column for each slot.
package table

import (
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot/internal/codec"
)

const (
	separators = ",;\t|"
	titleRows  = 20 // how far down the headings may be
	maxColumns = 1000
)

// Format is CSV with any of the separators. It is the last to be tried, since most text is CSV of a kind.
func Format() codec.Format {
	const headings = "slot,value,synonyms,calls,type,builtin,informable,requestable\n"
	return codec.Format{
		Name:   "csv",
		Limits: codec.Limits{Service: "CSV", Synonyms: true, Requestable: true, AnyType: true},
		Recognises: func(f *codec.File) bool {
			extension := strings.ToLower(filepath.Ext(f.Path))
			if extension == ".csv" || extension == ".tsv" {
				return true
			}
			return !f.StartsWith("{[<#") && strings.ContainsAny(f.Text, separators) &&
				!slices.Contains([]string{".json", ".jsonl", ".yml", ".yaml", ".xml", ".md"}, extension)
		},
		Parse:      parse,
		BlankFile:  headings,
		Extensions: []string{".csv", ".tsv"},
		BlankFor:   map[string]string{".tsv": strings.ReplaceAll(headings, ",", "\t")},
	}
}

// A layout is a sheet whose shape is known.
type layout interface {
	read(into *codec.Catalogue, name func(string) string) error
	has(slot string) bool
	add(additions []codec.Addition, report *codec.Report)
}

type document struct {
	codec.Catalogue
	project *codec.Project
	layouts []layout
}

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{project: p}
	// People type a slot's name in more than one case.
	spellings := map[string]string{}
	name := func(typed string) string {
		if spellings[codec.Key(typed)] == "" {
			spellings[codec.Key(typed)] = typed
		}
		return spellings[codec.Key(typed)]
	}
	for _, f := range p.Files {
		l, err := layOut(f, p)
		if err == nil {
			err = l.read(&d.Catalogue, name)
		}
		if err != nil {
			return nil, err
		}
		d.layouts = append(d.layouts, l)
	}
	return d, nil
}

// separator gives the one under which the first rows have a long table's headings or, failing that, most cells.
func separator(f *codec.File) rune {
	best, most := ',', 0
	for _, comma := range separators {
		head, _ := readSheet(f, comma, titleRows, false) // a fault shows when the whole is read
		if l := headedLong(head); l != nil && l.slot >= 0 {
			return comma
		}
		cells := 0
		for _, r := range head.rows {
			cells += len(r.cells) - 1
		}
		if cells > most && comma != '|' { // a bar also stands between synonyms
			best, most = comma, cells
		}
	}
	return best
}

func layOut(f *codec.File, p *codec.Project) (layout, error) {
	s, err := readSheet(f, separator(f), -1, false)
	if err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, f.Errorf(0, "the table is empty")
	}
	if at := slices.IndexFunc(s.rows, func(r row) bool { return len(r.cells) > maxColumns }); at >= 0 {
		return nil, f.Errorf(s.rows[at].end, "a table may have %d columns", maxColumns)
	}
	if l := headedLong(s); l != nil {
		return l, nil
	}
	// Title rows have one cell, and what follows them has more.
	if at := slices.IndexFunc(s.rows[:min(len(s.rows), titleRows)], func(r row) bool { return r.filled() > 1 }); at > 0 {
		s.rows = s.rows[at:]
	}
	first := slices.IndexFunc(s.rows[0].cells, func(cell string) bool { return cell != "" })
	seen, repeats, selfSynonyms := map[string]int{}, -1, 0
	for i, r := range s.rows {
		if seen[r.cell(first)]++; seen[r.cell(first)] > 1 && r.cell(first) != "" && r.filled() > 1 {
			repeats = i
		}
		if r.cell(first) == r.cell(first+1) {
			selfSynonyms++
		}
	}
	switch {
	case selfSynonyms == len(s.rows): // Dialogflow's download of one entity type
		return bareLong(s, -1, first, true), nil
	case repeats >= 0 && seen[s.rows[0].cell(first)] > 1:
		return bareLong(s, first, first+1, false), nil
	case repeats >= 0:
		return nil, f.Errorf(s.rows[repeats].end, "%q is twice in the first column, so the columns cannot each be a slot; if each row is a value, head them slot and value", s.rows[repeats].cell(first))
	}
	p.Notef("%s has no column headed value, so each column is read as a slot", f.Name())
	return &wide{sheet: s}, nil
}

func (d *document) Add(additions codec.Additions) error {
	shares := make([][]codec.Addition, len(d.layouts))
	for _, a := range additions.Slots {
		at := max(0, slices.IndexFunc(d.layouts, func(l layout) bool { return l.has(a.Name) }))
		shares[at] = append(shares[at], a)
	}
	for i, l := range d.layouts {
		l.add(shares[i], &d.project.Report)
	}
	return nil
}
