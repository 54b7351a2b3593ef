package main

import (
	"fmt"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slotd/eval"
	"slotd/frame"
	"slotd/index"
	"slotd/model"
	"slotd/rank"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// smallJob has twelve synthetic calls, in which Food is commonest and maps,
// Weather comes next and does not, and Origin is last and maps.
func smallJob(t *testing.T) job {
	t.Helper()
	folder := t.TempDir()
	var calls string
	for call := range 12 {
		for _, text := range []string{"soup or tea or rice", "weather, storm", "indian"} {
			calls += fmt.Sprintf(`{"call": %d, "text": %q, "slots": [{"slot": "food", "value": "indian"}]}`+"\n", call, text)
		}
	}
	for name, text := range map[string]string{
		"dstc2-asr.jsonl": calls, "dstc2-manual.jsonl": calls, "second.txt": "3 2\nsoup 1 0\ntea 1 1\nweather 0 1\n",
	} {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return job{
		corpora: folder, mapping: "../../testdata/mapping-2013.csv", news: index.Builtin, freebase: filepath.Join(folder, "second.txt"),
		out: filepath.Join(folder, "out"), developmentTurns: 18, resamples: eval.LeastResamples,
	}
}

func TestEveryTableAndPlotReachesThePage(t *testing.T) {
	j := smallJob(t)
	page, err := os.ReadFile("../../docs/papers.md")
	check(t, err)
	j.page = filepath.Join(j.corpora, "page.md")
	check(t, os.WriteFile(j.page, page, 0o600))
	check(t, j.run(t.Context()))

	renewed, err := os.ReadFile(j.page)
	check(t, err)
	// The frames that map stand first and third: AP is (1 + 2/3)/2.
	for _, row := range []string{"| (a) Frequency | 83.3 (83.3 to 83.3) | 67.31 |", "| (a) Frequency | 83.3 (83.3 to 83.3) | 59.41 |"} {
		if strings.Count(string(renewed), row) != 1 || strings.Count(string(renewed), "(a) Frequency") != 2 {
			t.Errorf("want %q in place of the old row:\n%s", row, renewed)
		}
	}
	for _, name := range []string{"alpha.png", "precision-recall.png"} {
		file, err := os.Open(filepath.Join(j.out, name))
		check(t, err)
		_, err = png.Decode(file)
		check(t, err)
		check(t, file.Close())
	}
}

func TestThePrintedReadingIsTheModel(t *testing.T) {
	c, err := eval.Read(filepath.Join(smallJob(t).corpora, "dstc2-asr.jsonl"))
	check(t, err)
	sets, err := model.OpenSets(t.Context(), index.Library{}.Load, nil, nil)
	check(t, err)
	defer sets.Close()
	config := model.Config{Sets: sets, Params: rank.Defaults()}
	trial, err := newTrial(t.Context(), c, frame.Append, eval.Options{Config: config})
	check(t, err)
	for kind, name := range map[int]string{repSim: "repsim", neiSim: "neisim"} {
		spec, err := model.Parse(name, sets.Names())
		check(t, err)
		result, err := model.Induce(t.Context(), model.InMemory(c.Utterances()), spec, config)
		check(t, err)
		got := trial.rank(variant{readings()[0], kind}, trial.counts(nil))
		for i, want := range result.Ranking(1).Slots {
			if got[i].Name != want.Name || math.Abs(got[i].Score-want.Score) > 1e-5 {
				t.Errorf("%s: %+v, want %+v", name, got[i], want)
			}
		}
	}
}
