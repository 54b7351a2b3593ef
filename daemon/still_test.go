package daemon

import (
	"bytes"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slotd/discover"
	"slotd/internal/must"
	"slotd/ontology"
	"slotd/ontology/bot"
	"slotd/tally"
)

func TestOnlyAWholeStillOfTheSameCallsAndVectorsIsUsed(t *testing.T) {
	file := stillFile{filepath.Join(t.TempDir(), stillName), "ours", "builtin"}
	saved := &ontology.Still{Slots: []ontology.StillSlot{{ID: "s1", Given: "food"}}}
	file.save(7, saved.Catalog(nil, nil))
	if got := file.load(7); got == nil || got.Slots[0].Given != "food" {
		t.Fatalf("got %+v", got)
	}
	whole, err := os.ReadFile(file.path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := append([]byte(nil), whole...)
	flipped[len(flipped)-9] ^= 1
	for what, c := range map[string]struct {
		bytes          []byte
		state, vectors string
		version        uint64
	}{
		"other calls": {whole, "ours", "builtin", 8}, "other vectors": {whole, "ours", "glove", 7}, "another state": {whole, "theirs", "builtin", 7},
		"cut short": {whole[:len(whole)-1], "ours", "builtin", 7}, "damaged": {flipped, "ours", "builtin", 7},
	} {
		if err := os.WriteFile(file.path, c.bytes, 0o600); err != nil {
			t.Fatal(err)
		}
		got := stillFile{file.path, c.state, c.vectors}.load(c.version)
		if _, err := os.Stat(file.path); got != nil || err == nil {
			t.Errorf("%s: got %+v, and the file gives %v", what, got, err)
		}
	}
}

// smallStill has a little of everything, and an example of a text with one span.
func smallStill(span tally.Span) *ontology.Still {
	used := func(slot, value string) tally.Row {
		example := tally.Example{Text: "thai food", Spans: []tally.Span{span}}
		use := &tally.Use{Calls: 9, Days: []tally.DayCount{{Day: 20000, Calls: 4}, {Day: 20009, Calls: 5}}, Examples: []tally.Packed{example.Pack()}}
		return tally.Row{Slot: slot, Value: value, Count: 9, Use: use}
	}
	return &ontology.Still{
		Roster: ontology.Roster{Issued: 2, Identities: []ontology.Identity{{ID: "s1"}, {ID: "s2", Absent: true, Into: "s1"}}},
		Slots: []ontology.StillSlot{
			{ID: "s1", IDs: []string{"s1"}, Lead: &discover.Slot{Name: "food", Real: true, Prompts: []discover.Evidence{{Text: "which", Count: 9}}}},
			{ID: "bot:area", IDs: []string{"bot:area"}, Bot: &bot.Slot{Name: "area", Informable: true, Values: []bot.Value{{Text: "north"}}}},
		},
		Values:   []tally.Row{used("s1", "thai"), used("bot:area", "south")},
		Synonyms: []tally.Row{used("s1", "thai\x01tie")},
		Calls:    []tally.Row{used("", ""), used("", "s1"), used("", "bot:area")},
	}
}

var thai = tally.Span{Slot: "s1", Value: "thai", End: 4}

func TestAStillThatDoesNotHoldTogetherGivesNoCatalog(t *testing.T) {
	if smallStill(thai).Catalog(nil, nil) == nil {
		t.Fatal("a sound still is refused")
	}
	for what, spoil := range map[string]func(*ontology.Still){
		"decisions below zero": func(s *ontology.Still) { s.Decisions = -1 },
		"a slot from nowhere":  func(s *ontology.Still) { s.Slots[0].Lead = nil },
		"a slot with no name":  func(s *ontology.Still) { s.Slots[0].Lead.Name = "" },
		"a span of no slot":    func(s *ontology.Still) { s.Slots[0].IDs = nil },
		"a value with no use":  func(s *ontology.Still) { s.Values[1].Use = nil },
		"an example cut short": func(s *ontology.Still) { s.Values[0].Use.Examples[0] = "thai" },
		"a span past its text": func(s *ontology.Still) { *s = *smallStill(tally.Span{Key: thai.Key, End: 10}) },
	} {
		still := smallStill(thai)
		if spoil(still); still.Catalog(nil, nil) != nil {
			t.Errorf("%s: it gave a catalog", what)
		}
	}
}

// FuzzStill works beneath the file's checksums. A still that is taken must answer every query.
func FuzzStill(f *testing.F) {
	var seed bytes.Buffer
	encoder := gob.NewEncoder(&seed)
	must.Get(0, errors.Join(encoder.Encode(stillHeader{Version: 7}), encoder.Encode(smallStill(thai))))
	f.Add(seed.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		still := decodeStill(bytes.NewReader(data), stillHeader{Version: 7})
		if still == nil {
			return
		}
		catalog := still.Catalog(nil, nil)
		if catalog == nil {
			return
		}
		for _, slot := range catalog.Ranking(0).Slots {
			if detail, err := catalog.Show(slot.Name, 0); err != nil || !strings.EqualFold(detail.Name, slot.Name) {
				t.Errorf("showing %q gives %q (error: %v)", slot.Name, detail.Name, err)
			}
		}
		catalog.Overview(ontology.GapsQuery{Examples: true})
		catalog.Export(ontology.ExportQuery{Proposed: true, Examples: true})
	})
}
