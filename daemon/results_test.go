package daemon

import (
	"log/slog"
	"path/filepath"
	"testing"

	"slotd/daemon/api"
	"slotd/index"
	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/kv"
	"slotd/model"
	"slotd/rank"
	"slotd/speech"
)

func TestAResultOnDemandIsKeptUntilTheCallsChange(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	store, err := kv.Open(filepath.Join(t.TempDir(), "calls.db"))
	check(err)
	defer store.Close()
	sets, err := model.OpenSets(t.Context(), index.Library{}.Load, nil, nil)
	check(err)
	defer sets.Close()
	p, err := newPipeline(store, model.Config{Sets: sets, Params: rank.Defaults()}, &taskList{}, slog.New(slog.DiscardHandler))
	check(err)

	say := func(number int, text string) {
		record := format.Record{Number: number, Utterance: speech.Utterance{Text: text}}
		check(p.Commit(&ingest.Batch{
			Entries: []ingest.Entry{{Record: record, Source: 1}},
			Sources: map[uint64]*ingest.Source{1: {ID: 1, Records: number}},
		}))
	}
	ask := func() answerer {
		result, err := p.result(t.Context(), api.Query{Model: "spectral"})
		check(err)
		return result
	}
	say(1, "a restaurant")
	first := ask()
	if ask() != first {
		t.Error("the result was computed again for the same calls")
	}
	p.onDemand.turn <- struct{}{} // as while a model is being computed, which must not hold up a commit
	say(2, "some food")
	<-p.onDemand.turn
	if slots := ask().Ranking(0).Slots; len(slots) != 2 {
		t.Errorf("after a new call, the slots are %v", slots)
	}
}
