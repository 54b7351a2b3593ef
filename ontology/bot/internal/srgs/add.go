package srgs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

func (d *document) Add(additions codec.Additions) error {
	g := d.grammars[0]
	var rules, names []string
	for _, a := range additions.Slots {
		if l, ok := d.lists[a.Name]; ok {
			l.extend(d.withoutUntagged(l, a))
		} else if a.IsNew {
			rules, names = append(rules, list{grammar: g}.rule(d.withoutUntagged(list{grammar: g}, a).Slot)), append(names, a.Name)
		} else {
			d.project.DropSlot(a.Name, "its rule has no list to add to")
		}
	}
	if d.project.Fresh {
		rules = append(rules, root(names))
	} else if len(rules) > 0 {
		d.project.Notef("a new rule is heard once another refers to it")
	}
	if len(rules) > 0 && g.closing == g.end {
		return g.file.Errorf(g.start, "slotd cannot add to an empty <grammar/>")
	}
	indent := "  "
	if present := g.all("rule"); len(present) > 0 {
		indent = g.file.Indent(present[0].start)
	}
	for _, rule := range rules {
		g.insert(g.closing-len(g.file.BlankBefore(g.closing)), "\n"+indent, rule)
	}
	return nil
}

// withoutUntagged drops the synonyms if no tag could give them their value.
func (d *document) withoutUntagged(l list, a codec.Addition) codec.Addition {
	if l.tag("") == "" {
		return d.project.DropSynonyms(a, "the grammar has no tag-format in which to give a synonym its value")
	}
	return a
}

// insert writes markup after a separator, indented as the separator is, and with the grammar's prefix on its elements.
func (g grammar) insert(at int, separator, markup string) {
	if name, _, _ := strings.Cut(g.file.Text[g.start+1:], "grammar"); name != "" {
		markup = strings.NewReplacer("</", "</"+name, "<", "<"+name).Replace(markup)
	}
	indent := separator[strings.LastIndexByte(separator, '\n')+1:]
	g.file.Insert(at, separator+strings.ReplaceAll(markup, "\n", "\n"+indent))
}

// extend adds an item for each new value, and one for each known value's new synonyms.
func (l list) extend(a codec.Addition) {
	items := l.oneOf.all("item")
	// The weights' scale is the maintainer's. What the grammar has lacked so far is as rare as its rarest item.
	weight, least := "", 1.0
	for i, item := range items {
		w, err := strconv.ParseFloat(item.attribute("weight"), 64)
		if err != nil {
			w = 1
		}
		if i == 0 || w < least {
			weight, least = item.attribute("weight"), w
		}
	}
	last := items[len(items)-1]
	for _, v := range a.Extended {
		l.insert(last.end, l.file.BlankBefore(last.start), l.item(v.Text, v.Synonyms, weight))
	}
	for _, v := range a.Values {
		l.insert(last.end, l.file.BlankBefore(last.start), l.item(v.Text, codec.Phrases(v), weight))
	}
}

// rule writes a new slot. A value's weight is its calls and one more, so that none is unheard.
func (l list) rule(s bot.Slot) string {
	body := `<ruleref uri="` + l.escape(s.Builtin) + `"/>`
	if s.Builtin == anyText {
		body = `<ruleref special="` + anyText + `"/>`
	}
	weighted := slices.ContainsFunc(s.Values, func(v bot.Value) bool { return v.Calls > 0 })
	var items []string
	for _, v := range s.Values {
		weight := ""
		if weighted {
			weight = strconv.FormatUint(uint64(max(v.Calls, 0))+1, 10)
		}
		items = append(items, l.item(v.Text, codec.Phrases(v), weight))
	}
	if len(items) > 0 {
		body = oneOf(items)
	}
	return publicRule(s.Name, body)
}

// root writes a fresh grammar's root, which hears a value of any one slot.
func root(names []string) string {
	if len(names) == 0 {
		return publicRule(rootRule, `<ruleref special="VOID"/>`)
	}
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = fmt.Sprintf(`<item><ruleref uri="#%s"/><tag>out["%[1]s"] = rules.latest();</tag></item>`, name)
	}
	return publicRule(rootRule, oneOf(items))
}

func publicRule(id, body string) string {
	return `<rule id="` + id + `" scope="public">` + "\n  " + body + "\n</rule>"
}

func oneOf(items []string) string {
	return "<one-of>\n    " + strings.Join(items, "\n    ") + "\n  </one-of>"
}

func (l list) item(value string, phrases []string, weight string) string {
	body, tag := l.escape(phrases[0]), l.tag(value)
	if len(phrases) > 1 {
		alternatives := make([]string, len(phrases))
		for i, phrase := range phrases {
			alternatives[i] = l.escape(phrase)
		}
		body = "<one-of><item>" + strings.Join(alternatives, "</item><item>") + "</item></one-of>"
	} else if l.oneOf != nil && l.model.value == "" && phrases[0] == value {
		tag = "" // like the items beside it
	}
	if weight != "" {
		weight = ` weight="` + l.escape(weight) + `"`
	}
	return "<item" + weight + ">" + body + tag + "</item>"
}

// tag writes the tag that gives a value, or nothing if the grammar has no way to.
func (l list) tag(value string) string {
	target := l.model.target
	switch {
	case l.hasLiteralTags():
		return "<tag>" + l.escape(value) + "</tag>"
	case target == "" && l.attribute("tag-format") != "semantics/1.0":
		return ""
	case target == "":
		target = "out = "
	}
	return "<tag>" + strings.ReplaceAll(l.escape(target+codec.Compact(value)), "&#34;", `"`) + ";</tag>"
}

// escape writes text as XML. Beyond ASCII it uses references, unless the file declares a Unicode encoding or none.
func (g grammar) escape(text string) string {
	declaration := strings.ToLower(g.file.Text[:g.start])
	narrow := strings.Contains(declaration, "encoding") && !strings.Contains(declaration, "utf-")
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '"' || narrow && r >= utf8.RuneSelf:
			fmt.Fprintf(&out, "&#%d;", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
