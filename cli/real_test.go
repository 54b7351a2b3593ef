package cli_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/internal/shared"
	"slotd/model"
)

func TestRealCallsInAnyOrderWithKills(t *testing.T) {
	corpus := shared.Path(t, "corpora/dstc2-asr.jsonl")
	for name, kills := range map[string]int{"steady": 0, "killed": 7} {
		t.Run(name, func(t *testing.T) {
			u := harness.New(t)
			text, err := os.ReadFile(corpus)
			u.Check(err)
			calls := make(map[string]string)
			for line := range strings.Lines(string(text)) {
				var turn struct{ Call string }
				u.Check(json.Unmarshal([]byte(line), &turn))
				calls[turn.Call] += line
			}
			dropWithKills(u, slices.Sorted(maps.Values(calls)), kills)
			if status := u.Sync(); status.Utterances != 25501 || status.Calls != 3235 || status.Rejected+status.Replaced != 0 {
				t.Errorf("%+v", status)
			}
			checkLiveEqualsBatch(u, corpus)

			top := u.JSON[model.Ranking]("slots", "--model", "neisim").Slots[:15]
			for _, frame := range []string{"Food", "Origin", "Expensiveness", "Locale_by_use", "Contacting", "Speak_on_topic"} {
				if !slices.ContainsFunc(top, func(s model.Slot) bool { return s.Name == frame }) {
					t.Errorf("%s is not in the top 15", frame)
				}
			}
		})
	}
}

func TestRealSemaforLines(t *testing.T) {
	checkSemaforCounts(t, shared.Path(t, "formats/semafor-json/ark-example-kbest.jsonl"))
}
