package ontology

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"slotd/internal/must"
)

func TestAStillAnswersAsItsCatalogDid(t *testing.T) {
	w := newWorld(t)
	w.say(4, wants("barbecue"))
	w.load(cuisine("barbeque"))
	area := w.slotOf("north").ID
	w.do(Request{Action: Merge, Slot: area, To: w.slotOf("cheap").ID})
	var stored bytes.Buffer
	var still Still
	must.Get(0, gob.NewEncoder(&stored).Encode(w.Still()))
	must.Get(0, gob.NewDecoder(&stored).Decode(&still))

	w.do(Request{Action: Accept, Slot: "Cuisine", Values: values("thai")})
	answers := func(c *Catalog) []string {
		return strings.Split(string(bytes.Join([][]byte{
			must.Get(json.Marshal(c.Ranking(0))), must.Get(json.Marshal(must.Get(c.Show(area, 0)))), must.Get(json.Marshal(c.Alignments())),
			must.Get(json.Marshal(c.Overview(GapsQuery{Examples: true}))), must.Get(json.Marshal(c.Export(ExportQuery{Proposed: true, Examples: true}))),
		}, nil)), "{")
	}
	if diff := cmp.Diff(answers(w.Catalog), answers(still.Catalog(w.book, w.kept))); diff != "" {
		t.Error(diff)
	}
	if w.do(Request{Action: Add, Slot: "Cuisine", Values: values("martian")}); still.Catalog(w.book, w.kept) != nil {
		t.Error("the still has not counted the added value, and must not be used")
	}
}
