package srgs

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// Optional words and alternatives multiply. These bound the phrases of one item, and the bytes of all.
const (
	maxPhrases  = 1000
	maxExpanded = 128 << 20
)

// A meaning is the constant that an item's tag gives, with the script around it.
type meaning struct {
	value    string
	property string // what it is assigned to, unless that is the rule's whole result
	target   string // the script up to the constant; empty if the tag is the bare constant
}

var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(([\w$.]+)\s*=\s*)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?[\d.]+|true|false)\s*(?:;|$)`)
})

func parseTag(script string, literals bool) meaning {
	match := assignment().FindStringSubmatch(script)
	switch {
	case literals:
		return meaning{value: script}
	case match == nil:
		return meaning{}
	}
	m := meaning{target: match[1], value: match[3]}
	if _, property, ok := strings.Cut(match[2], "."); ok && property != "_value" {
		m.property = property[strings.LastIndexByte(property, '.')+1:]
	}
	switch m.value[0] {
	case '"':
		m.value = gjson.Parse(m.value).Str
	case '\'':
		m.value = strings.ReplaceAll(m.value[1:len(m.value)-1], `\'`, "'")
	}
	return m
}

func (g grammar) hasLiteralTags() bool {
	return strings.HasSuffix(g.attribute("tag-format"), "-literals")
}

// readList gives a list's values, and sets its model. An item that refers to a rule is no value.
func (d *document) readList(l *list) (values []bot.Value, err error) {
	for _, item := range l.oneOf.all("item") {
		phrases := d.expand(item)
		if d.expanded > maxExpanded {
			return nil, l.file.Errorf(item.start, "the grammar's phrases come to more than %d MiB", maxExpanded>>20)
		}
		var m meaning
		for _, tag := range item.all("tag") {
			m = cmp.Or(m, parseTag(tag.content(), l.hasLiteralTags()))
		}
		switch {
		case len(phrases) == 0:
		case len(phrases) > maxPhrases && (m.value != "" || len(choices(item, false)) == 0):
			return nil, l.file.Errorf(item.start, "the item stands for more than %d phrases", maxPhrases)
		case codec.Tidy(m.value) != "":
			l.model, values = m, append(values, bot.Value{Text: m.value, Synonyms: phrases})
		case len(choices(item, false)) == 0:
			shortest := slices.MinFunc(phrases, func(a, b string) int { return cmp.Or(len(a), maxExpanded) - cmp.Or(len(b), maxExpanded) })
			values = append(values, bot.Value{Text: shortest, Synonyms: phrases})
		default: // with no tag to join them, alternatives are values of their own
			for _, c := range choices(item, false) {
				inner := list{grammar: l.grammar, oneOf: c.oneOf}
				found, err := d.readList(&inner)
				if err != nil {
					return nil, err
				}
				if !c.optional || inner.model.value != "" {
					l.model, values = cmp.Or(inner.model, l.model), append(values, found...)
				}
			}
		}
	}
	return values, nil
}

// expand gives the phrases that an element matches, and none if it needs a rule.
// It stops at more than maxPhrases.
func (d *document) expand(e *element) (phrases []string) {
	switch e.name {
	case "":
		return []string{codec.Tidy(strings.ReplaceAll(e.text, `"`, " "))}
	case "ruleref":
		if special := e.attribute("special"); special == "" || special == "VOID" {
			return nil
		}
		return []string{""}
	case "one-of":
		for _, item := range e.all("item") {
			if phrases = append(phrases, d.expand(item)...); len(phrases) > maxPhrases {
				break
			}
		}
		return phrases
	case "item", "token":
		phrases = []string{""}
		for _, child := range e.children {
			phrases = d.product(phrases, d.expand(child))
		}
		if e.isOptional() {
			phrases = append([]string{""}, phrases...)
		}
		return phrases
	}
	return []string{""}
}

func (d *document) product(starts, ends []string) (phrases []string) {
	for _, start := range starts {
		for _, end := range ends {
			const header = 16 // what even an empty string takes
			if d.expanded += header + len(start) + len(end); d.expanded > maxExpanded {
				return nil
			}
			if phrases = append(phrases, strings.TrimSpace(start+" "+end)); len(phrases) > maxPhrases {
				return phrases
			}
		}
	}
	return phrases
}
