// Package srgs reads and extends W3C speech grammars in their XML form.
//
// A rule is a slot if it has a <one-of> of plain phrases, or refers to a built-in grammar.
package srgs

import (
	"cmp"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

const (
	anyText  = "GARBAGE"
	rootRule = "main"
)

// Format is SRGS 1.0 as XML.
func Format() codec.Format {
	return codec.Format{
		Name: "srgs",
		Limits: codec.Limits{
			Service: "SRGS", Synonyms: true, Builtins: builtins(), NamePunctuation: "_", SynonymsPerValue: maxPhrases - 1,
			Refuses: func(text string) string {
				if strings.Contains(text, `"`) {
					return "SRGS has no way to write a double quote in a phrase"
				}
				return ""
			},
		},
		Recognises: func(f *codec.File) bool {
			return f.StartsWith("<") && !strings.Contains(f.Text, "<vxml") && (strings.Contains(f.Text, "<grammar") || strings.Contains(f.Text, ":grammar "))
		},
		Parse: parse,
		BlankFile: `<?xml version="1.0" encoding="UTF-8"?>
<grammar xmlns="http://www.w3.org/2001/06/grammar" version="1.0" xml:lang="en-US" mode="voice" root="` + rootRule + `" tag-format="semantics/1.0">
</grammar>
`,
		Extensions: []string{".grxml", ".srgs", ".xml"},
	}
}

func builtins() codec.Builtins {
	return codec.Builtins{Prefix: "builtin:", Known: []codec.Builtin{
		{Name: anyText},
		{Name: "builtin:grammar/date", Type: bot.Date},
		{Name: "builtin:grammar/time", Type: bot.Time},
		{Name: "builtin:grammar/currency", Type: bot.Amount},
		{Name: "builtin:grammar/number", Type: bot.Number},
		{Name: "builtin:grammar/digits", Type: bot.Number},
		{Name: "builtin:grammar/phone", Type: bot.Phone},
	}}
}

type grammar struct {
	*element
	file *codec.File
}

// A list is a <one-of> of values.
type list struct {
	grammar
	oneOf *element
	model meaning // the last item's tag, which new items copy
}

type document struct {
	codec.Catalogue
	project  *codec.Project
	grammars []grammar
	lists    map[string]list
	expanded int // bytes of phrases so far
}

func parse(p *codec.Project) (codec.Document, error) {
	d := &document{project: p, lists: map[string]list{}}
	p.Reserved = []string{"NULL", "VOID", anyText}
	for _, f := range p.Files {
		root, err := parseXML(f)
		if err != nil {
			return nil, err
		}
		g := grammar{root, f}
		d.grammars, p.Reserved = append(d.grammars, g), append(p.Reserved, g.attribute("root"))
		fillers := g.fillers()
		for _, rule := range g.all("rule") {
			p.Reserved = append(p.Reserved, rule.attribute("id"))
			if err := d.readRule(g, rule, fillers[rule.attribute("id")]); err != nil {
				return nil, err
			}
		}
	}
	// A slot's own rule leaves its name free, so that a respelt name finds the slot that an earlier merge made.
	slots := codec.NewIndex(d.Ontology().Slots)
	p.Reserved = slices.DeleteFunc(p.Reserved, func(name string) bool { return slots[name] != nil })
	return d, nil
}

// fillers gives the rules that a caller may always leave out and whose result no tag uses, such as "please".
func (g grammar) fillers() map[string]bool {
	fillers, needed := map[string]bool{}, map[string]bool{}
	g.walk(false, func(e *element, optional bool) {
		for i, child := range e.children {
			if id, local := strings.CutPrefix(child.attribute("uri"), "#"); local {
				tagged := i+1 < len(e.children) && e.children[i+1].name == "tag"
				needed[id] = needed[id] || !optional || tagged
				fillers[id] = !needed[id]
			}
		}
	})
	return fillers
}

func (d *document) readRule(g grammar, rule *element, isFiller bool) error {
	var (
		lists  []list
		values [][]bot.Value
	)
	for _, c := range choices(rule, isFiller) {
		l := list{grammar: g, oneOf: c.oneOf}
		found, err := d.readList(&l)
		if err != nil {
			return err
		}
		if len(found) > 0 && (!c.optional || l.model.value != "") {
			lists, values = append(lists, l), append(values, found)
		}
	}
	name := codec.Tidy(rule.attribute("id"))
	nameless := name == g.attribute("root") && slices.Contains([]string{"main", "root", "top", "toplevel", "start"}, strings.ToLower(name))
	if nameless {
		name = g.file.Stem()
	}
	for i, l := range lists {
		name := name
		if nameless || len(lists) > 1 {
			name = cmp.Or(l.model.property, name)
		}
		d.Catalogue.Add(bot.Slot{Name: name, Aliases: []string{l.model.property}, Informable: true, Values: values[i]})
		d.lists[codec.Tidy(name)] = l
	}
	rule.walk(false, func(e *element, _ bool) {
		if uri := e.attribute("uri"); strings.HasPrefix(uri, "builtin:") {
			// builtin:date, builtin:dtmf/date and builtin:grammar/date?x=y are all dates.
			base, _, _ := strings.Cut(strings.TrimPrefix(uri, "builtin:"), "?")
			kind, _ := builtins().TypeOf("builtin:grammar/" + base[strings.LastIndexByte(base, '/')+1:])
			d.Catalogue.Add(bot.Slot{Name: name, Type: kind, Builtin: uri, Informable: true})
		}
	})
	if len(rule.children) == 1 && rule.children[0].attribute("special") == anyText && rule.attribute("scope") == "public" {
		d.Catalogue.Add(bot.Slot{Name: name, Builtin: anyText, Informable: true})
	}
	return nil
}

type choice struct {
	oneOf    *element
	optional bool
}

// choices gives the outermost <one-of> elements in a rule or item.
func choices(e *element, optional bool) (found []choice) {
	for _, child := range e.children {
		switch child.name {
		case "one-of":
			found = append(found, choice{child, optional})
		case "item":
			found = append(found, choices(child, optional || child.isOptional())...)
		}
	}
	return found
}
