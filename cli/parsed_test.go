package cli_test

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/model"
)

// checkSemaforCounts puts a file of SEMAFOR 3 lines in the folder under several
// names, and compares the counts with its frames, counted without slotd's reader.
func checkSemaforCounts(t *testing.T, path string) {
	u := harness.New(t)
	text, err := os.ReadFile(path)
	u.Check(err)
	want, sentences, failures := make(map[string]int64), int64(0), int64(0)
	for _, name := range []string{"parse.jsonl", "parse.txt", "no ending", "parse.csv"} {
		u.Write(name, string(text))
		for line := range strings.Lines(string(text)) {
			var parse struct {
				Error  string
				Frames []struct{ Target struct{ Name string } }
			}
			if u.Check(json.Unmarshal([]byte(line), &parse)); parse.Error != "" {
				failures++
				continue
			}
			sentences++
			for _, frame := range parse.Frames {
				want[frame.Target.Name]++
			}
		}
	}
	u.Serve()
	status, got := u.Sync(), make(map[string]int64)
	for _, slot := range u.JSON[model.Ranking]("slots", "--model", "frequency").Slots {
		got[slot.Name] = slot.Count
	}
	if len(want) == 0 || !maps.Equal(got, want) || status.Utterances != sentences || status.Rejected != failures {
		t.Errorf("got %v in %d sentences with %d rejected\nwant %v in %d with %d", got, status.Utterances, status.Rejected, want, sentences, failures)
	}
}

// The synthetic fixture has frames out of order, k-best sets, a sentence with no
// frames, an error line, Penn tokens, targets of two words, and a line of 10 KB.
func TestSemaforQuirks(t *testing.T) {
	t.Parallel()
	checkSemaforCounts(t, "testdata/semafor-quirks.jsonl")
}
