package codec

import (
	"slices"

	"slotd/ontology/bot"
)

// example gives an example under the project's names, or why it cannot be written.
func (f *fitter) example(e bot.Example) (bot.Example, string) {
	if !f.Examples {
		return e, "examples are written only for Rasa and JSON"
	}
	if why := f.refusal(e.Text); why != "" {
		return e, why
	}
	spans := slices.SortedFunc(slices.Values(e.Spans), func(a, b bot.Span) int { return a.Start - b.Start })
	e.Spans = nil
	end := 0
	for _, span := range spans {
		slot := f.given[span.Slot]
		if slot == nil {
			slot = f.index.Find(span.Slot)
		}
		switch {
		case span.Start < end || span.End <= span.Start || span.End > len(e.Text):
			return e, "its marks overlap or lie outside it"
		case slot != nil && slot.Type != "" && len(slot.values) == 0:
			if !f.AnyType {
				continue // a built-in type learns nothing from a mark
			}
		case slot == nil || !slot.Knows(span.Value):
			return e, "it has a value that is not written"
		case !f.AnyType && !slot.Knows(e.Text[span.Start:span.End]):
			return e, "its mark would add a synonym that is not written"
		default:
			span.Value = slot.meaning[Key(span.Value)]
		}
		span.Slot, end = slot.Name, span.End
		e.Spans = append(e.Spans, span)
	}
	if len(e.Spans) == 0 && len(spans) > 0 {
		return e, "it has only what built-in types find without examples"
	}
	return e, ""
}
