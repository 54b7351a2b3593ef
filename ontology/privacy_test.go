package ontology

import (
	"encoding/json"
	"strings"
	"testing"

	"slotd/internal/must"
	"slotd/speech"
)

// shared gives all that the catalog would show to anybody but the data's owner.
func (w *world) shared() string {
	w.news()
	q := GapsQuery{Examples: true}
	return strings.Join([]string{
		string(must.Get(json.Marshal(w.Overview(q)))),
		string(must.Get(json.Marshal(w.Export(ExportQuery{Proposed: true, Examples: true})))),
		string(must.Get(json.Marshal(w.Changes(w.notices, 0)))),
	}, "\n")
}

func TestPersonalValuesAreWithheld(t *testing.T) {
	w := newWorld(t)
	names := strings.Fields("Olivia Kevin Rachel Diego Amir Hannah Lucas Priya")
	for _, name := range names {
		w.say(5, speech.Utterance{Prompt: "And what is your first name?", Text: "it is " + name}, speech.Utterance{Prompt: "Thank you, " + name + ".", Text: "thanks"})
		w.say(1, speech.Utterance{Text: "thai food for " + name})
	}
	w.say(2, wants("hungarian"), wants("hungarian"), speech.Utterance{Text: "greek food or hungarian food"})
	shared := strings.ToLower(w.shared())
	for _, private := range append(names, "hungarian") {
		if strings.Contains(shared, strings.ToLower(private)) {
			t.Errorf("%s is shown", private)
		}
	}
	slot := w.slotOf("olivia")
	if !slot.Sensitive || w.slotOf("thai").Sensitive || w.slotOf("address").Sensitive || !strings.Contains(shared, "thai") {
		t.Errorf("the names' slot is %+v", slot)
	}

	w.do(Request{Action: Mark, Slot: slot.ID, Sensitive: false})
	w.do(Request{Action: Accept, Slot: slot.ID})
	w.do(Request{Action: Mark, Slot: w.slotOf("thai").ID, Sensitive: true})
	if shared = w.shared(); !strings.Contains(shared, "olivia") || strings.Contains(shared, "thai") {
		t.Errorf("after the marks were changed: %s", shared)
	}
}

func TestExamplesAreGivenOnlyWhenAskedFor(t *testing.T) {
	w := newWorld(t)
	for _, answer := range [][]byte{must.Get(json.Marshal(w.Overview(GapsQuery{}))), must.Get(json.Marshal(w.Export(ExportQuery{Proposed: true})))} {
		if text := string(answer); strings.Contains(text, "examples") || !strings.Contains(text, "thai") {
			t.Errorf("%s", text)
		}
	}
}
