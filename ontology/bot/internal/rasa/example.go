package rasa

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
)

// marks matches [text](entity), [text](entity:value), [text]{...} and [text][{...}, ...].
var marks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[([^\[\]]+)\](?:\(([^:)]+)(?::([^)]+))?\)|(\{[^}]+\}|\[\s*\{[^\]]+\]))`)
})

// parseExample takes the marks out of an example. Its spans name entities.
func parseExample(marked, intent string) (bot.Example, error) {
	e := bot.Example{Intent: intent}
	var plain strings.Builder
	done := 0
	for _, match := range marks().FindAllStringSubmatchIndex(marked, -1) {
		group := func(n int) string { return marked[max(0, match[2*n]):max(0, match[2*n+1])] }
		plain.WriteString(marked[done:match[0]])
		text, start := group(1), plain.Len()
		plain.WriteString(text)
		done = match[1]
		add := func(entity, value string) {
			e.Spans = append(e.Spans, bot.Span{Start: start, End: plain.Len(), Slot: codec.Tidy(entity), Value: cmp.Or(codec.Tidy(value), codec.Tidy(text))})
		}
		if group(2) != "" {
			add(group(2), group(3))
			continue
		}
		if !gjson.Valid(group(4)) {
			return e, fmt.Errorf("the mark %s is not JSON", group(4))
		}
		for _, object := range gjson.Parse(group(4)).Array() {
			add(object.Get("entity").String(), object.Get("value").String())
		}
	}
	e.Text = plain.String() + marked[done:]
	return e, nil
}

// markUp writes an example whose spans name entities. Rasa has no escapes, so it fails if they would be needed.
func markUp(e bot.Example) (string, bool) {
	var marked strings.Builder
	done := 0
	for _, span := range e.Spans {
		text := e.Text[span.Start:span.End]
		marked.WriteString(e.Text[done:span.Start] + "[" + text + "]")
		switch done = span.End; {
		case strings.ContainsAny(span.Value, "{}") || strings.ContainsAny(span.Slot, ":(){}"):
			return "", false
		case text == span.Value:
			marked.WriteString("(" + span.Slot + ")")
		default:
			fmt.Fprintf(&marked, `{"entity": %s, "value": %s}`, codec.Compact(span.Slot), codec.Compact(span.Value))
		}
	}
	return strings.TrimSpace(marked.String() + e.Text[done:]), !strings.ContainsAny(e.Text, "[]") && strings.TrimSpace(e.Text) != ""
}

// madeUp gives examples of a slot that hold its values and no caller's sentence.
func madeUp(s bot.Slot) (examples []bot.Example) {
	var usable []string
	for _, v := range s.Values {
		if !strings.ContainsAny(v.Text, "[]{}") {
			usable = append(usable, v.Text)
		}
	}
	if len(usable) == 0 {
		return nil
	}
	for i, frame := range [][2]string{{"", ""}, {"", " please"}, {"i would like ", ""}, {"make it ", ""}, {"how about ", ""}} {
		before, value := frame[0], usable[i%len(usable)]
		span := bot.Span{Start: len(before), End: len(before) + len(value), Slot: s.Name, Value: value}
		examples = append(examples, bot.Example{Text: before + value + frame[1], Spans: []bot.Span{span}})
	}
	return examples
}
