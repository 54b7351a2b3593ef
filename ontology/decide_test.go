package ontology

import (
	"slices"
	"strings"
	"testing"

	"slotd/internal/must"
	"slotd/model"
	"slotd/ontology/bot"
	"slotd/speech"
)

func values(words ...string) []string { return words }

func (w *world) additions() []string { return flatten(w.Export(ExportQuery{}).Additions) }

func TestOnlyWhatWasAcceptedIsExported(t *testing.T) {
	w := newWorld(t)
	w.say(4, wants("barbecue"))
	w.load(cuisine("Barbeque"))
	if got := w.Export(ExportQuery{}); len(got.Additions.Slots) != 0 || !slices.Equal(flatten(got.Whole), flatten(*w.book.Baseline())) {
		t.Errorf("with no decisions: %+v", got)
	}
	w.do(Request{Action: Accept, Slot: "cuisine", Values: values("Thai", "barbecue")})
	w.do(Request{Action: Add, Slot: "cuisine", Values: values("martian")})
	w.do(Request{Action: AddSynonym, Slot: "cuisine", Name: "italian", Values: values("pasta")})
	date := w.slotOf("tomorrow")
	w.do(Request{Action: Accept, Slot: date.ID})
	want := values("Cuisine", "Cuisine:thai", "Cuisine:martian", "Cuisine:Barbeque", "Cuisine:Barbeque=barbecue", "Cuisine:Italian", "Cuisine:Italian=pasta", date.Name)
	if got := w.additions(); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
	if whole := w.Export(ExportQuery{}).Whole; len(whole.Slots) != 2 || len(whole.Slots[0].Values) != 11 || whole.Slots[1].Type != bot.Date || whole.Examples != nil {
		t.Errorf("%+v", whole)
	}
	w.expect(w.proposals(), "Cuisine:greek", "-thai", "-barbecue", "-"+date.Name)
	w.expect(flatten(w.Export(ExportQuery{Proposed: true}).Whole), "Cuisine:greek", "Cuisine:thai", w.slotOf("north").Name+":north")
	if got := w.NewTagger()(nil, &speech.Utterance{Text: "Pasta, or martian?"}); !slices.Equal(got, []speech.SlotValue{{Slot: "Cuisine", Value: "italian"}, {Slot: "Cuisine", Value: "martian"}}) {
		t.Errorf("tagged as %v", got)
	}

	examples := w.Export(ExportQuery{Examples: true}).Additions.Examples
	for _, e := range examples {
		for _, span := range e.Spans {
			if span.Slot == "Cuisine" && spell(e.Text[span.Start:span.End]) != spell(span.Value) || strings.Contains(e.Text, "greek") {
				t.Errorf("%+v", e)
			}
		}
	}
	if len(examples) < 3 {
		t.Errorf("examples: %+v", examples)
	}
}

func TestWhatWasRejectedDoesNotComeBack(t *testing.T) {
	w := newWorld(t)
	area := w.slotOf("north")
	w.do(Request{Action: Reject, Slot: w.slotOf("thai").Name, Values: values("thai")})
	w.do(Request{Action: Reject, Slot: area.Name})
	w.expect(w.proposals(), "-thai", "-north", "-"+area.Name, w.slotOf("greek").Name+":greek")
	w.traffic(100, monday)
	w.roster = Roster{Issued: w.roster.Issued} // the worst case: no slot is known again
	w.load(cuisine())
	w.expect(w.proposals(), "-thai", "-north", "-"+w.slotOf("north").Name, "Cuisine:greek")
	w.expect(flatten(w.Export(ExportQuery{Proposed: true}).Whole), "-thai", "-north")

	w.do(Request{Action: Undo, Number: 1})
	w.expect(w.proposals(), "Cuisine:thai", "-north")
	w.do(Request{Action: Undo})
	w.do(Request{Action: Undo})
	w.expect(w.proposals(), w.slotOf("north").Name+":north", "-Cuisine:thai")
	if _, err := w.Decide(Request{Action: Undo}, monday); err == nil {
		t.Error("there should be nothing left to undo")
	}
}

func TestImportingAgain(t *testing.T) {
	w := newWorld(t)
	w.load(cuisine("greek"))
	w.do(Request{Action: Accept, Slot: "Cuisine", Values: values("thai", "spanish")})
	w.do(Request{Action: Accept, Slot: w.slotOf("north").ID})
	w.load(w.Export(ExportQuery{}).Whole.Slots...)
	if got := w.additions(); len(got) != 0 {
		t.Errorf("after the export has come back, %q is still to add", got)
	}
	w.do(Request{Action: Accept, Slot: "Cuisine", Values: values("vietnamese")})
	w.load(cuisine("thai")) // the maintainer has deleted greek, spanish and the area
	w.expect(w.proposals(), "Cuisine:lebanese", "-greek", "-spanish", "-north")
	if got := w.additions(); !slices.Equal(got, values("Cuisine", "Cuisine:vietnamese")) {
		t.Errorf("got %q", got)
	}
}

func TestReshapingSurvivesRegrouping(t *testing.T) {
	w := newWorld(t)
	food, price, area := w.slotOf("thai"), w.slotOf("cheap"), w.slotOf("north")
	w.do(Request{Action: Rename, Slot: food.ID, Name: "kitchen"})
	w.do(Request{Action: Split, Slot: "kitchen", Name: "asian", Values: values("thai", "chinese")})
	w.do(Request{Action: Move, Slot: "kitchen", To: "asian", Values: values("korean")})
	w.do(Request{Action: Merge, Slot: area.Name, To: price.Name})
	w.do(Request{Action: AddSynonym, Slot: price.ID, Name: "cheap", Values: values("affordable")})
	for range 2 {
		for value, want := range map[string]string{"greek": "kitchen", "thai": "asian", "korean": "asian", "north": price.Name, "cheap": price.Name} {
			if got := w.slotOf(value).Name; got != want {
				t.Errorf("%s is in %s, not %s", value, got, want)
			}
		}
		merged := must.Get(w.Show(area.ID, 0))
		if merged.ID != price.ID || slices.ContainsFunc(merged.Values, func(v model.Value) bool { return v.Value == "affordable" }) || merged.Calls > int64(len(w.calls)) {
			t.Errorf("the old id gives %+v", merged.Slot)
		}
		w.traffic(100, monday)
		w.regroup()
	}
	w.expect(w.proposals(), "asian", "asian:thai", "-kitchen:thai")
	w.expect(w.additions(), "-thai")
}

func TestRequestsThatCannotBeRight(t *testing.T) {
	w := newWorld(t)
	w.load(cuisine(), list("budget", "cheap", "expensive"))
	area, date := w.slotOf("north").Name, w.slotOf("tomorrow").Name
	for want, r := range map[string]Request{
		"did you mean Cuisine?":    {Action: Accept, Slot: "cusine"},
		`has no value "klingon"`:   {Action: Accept, Slot: "Cuisine", Values: values("klingon")},
		"never takes from a bot":   {Action: Reject, Slot: "Cuisine", Values: values("italian")},
		"rename it there":          {Action: Rename, Slot: "Cuisine", Name: "food"},
		"a slot called budget":     {Action: Rename, Slot: area, Name: "Budget"},
		"cannot be a slot's name":  {Action: Rename, Slot: area, Name: "a\x1bb"},
		"both the bot's":           {Action: Merge, Slot: "Cuisine", To: "budget"},
		"the same slot":            {Action: Merge, Slot: area, To: area},
		"callers ask for one":      {Action: Merge, Slot: w.slotOf("address").Name, To: area},
		"has no list of values":    {Action: Accept, Slot: date, Values: values("tomorrow")},
		"needs at least one value": {Action: Split, Slot: area, Name: "other"},
		"cannot be a value":        {Action: Add, Slot: area, Values: values(" - ")},
		"has no slots":             {Action: Import, Baseline: &bot.Ontology{}},
		"does not stand":           {Action: Undo, Number: 9},
		"there is no action":       {Action: "frobnicate"},
		`only "room [number]"`:     {Action: Add, Slot: area, Values: values("room 5550104477")},
	} {
		if _, err := w.Decide(r, monday); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSymbolsInValuesSurvive(t *testing.T) {
	w := newWorld(t)
	w.say(4, wants("fish & chips"))
	w.load(cuisine("Fish & Chips"))
	w.expect(w.proposals(), "-chips", "-fish")
	if s := w.slotOf("fish & chips"); s.Name != "Cuisine" {
		t.Errorf("the bot's own value is counted in %s", s.Name)
	}
	for _, value := range values("b&b", "disney+", "c++", "c#", "£10 menu", "5% off", "${home}", "pan-asian") {
		w.do(Request{Action: Add, Slot: "cuisine", Values: values(value)})
		w.expect(w.additions(), "Cuisine:"+value)
		if spell(plain(value)) != spell(value) {
			t.Errorf("%q is spelt otherwise as %q", value, plain(value))
		}
	}
	w.do(Request{Action: AddSynonym, Slot: "cuisine", Name: "italian", Values: values("mac & cheese", "cacio-e-pepe")})
	w.expect(w.additions(), "Cuisine:Italian=mac & cheese", "Cuisine:Italian=cacio-e-pepe", "-mac cheese", "-pan asian")
	w.do(Request{Action: Reject, Slot: "cuisine", Values: values("mac & cheese", "c++")})
	w.expect(w.additions(), "Cuisine:c#", "-cheese", "-c++")
}
