package cli_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slotd/eval"
	"slotd/internal/harness"
	"slotd/internal/shared"
)

func TestRealAPOfThePapersModels(t *testing.T) {
	const floor = 0.65
	for corpus, papersBest := range map[string]float64{"dstc2-asr": 0.762, "dstc2-manual": 0.690} {
		path := shared.Path(t, "corpora/"+corpus+".jsonl")
		report := harness.New(t).JSON[eval.Report]("eval", "--mapping", exampleMapping, "--resamples", "0", path)
		best := 0.0
		for _, outcome := range report.Models {
			ap := outcome.Scores[eval.AP].Value
			if best = max(best, ap); ap < floor {
				t.Errorf("%s on %s: AP %.3f", outcome.Model, corpus, ap)
			}
		}
		if best < papersBest {
			t.Errorf("the best AP on %s is %.3f, under the papers' %.3f", corpus, best, papersBest)
		}
	}
}

func TestRealEvalAgreesWithTheReferenceScorer(t *testing.T) {
	script := shared.Path(t, "tools/score.py")
	corpora, err := filepath.Glob(shared.Path(t, "corpora/*.jsonl"))
	if err != nil || len(corpora) != 12 {
		t.Fatalf("found %d corpora: %v", len(corpora), err)
	}
	for _, corpus := range corpora {
		t.Run(filepath.Base(corpus), func(t *testing.T) {
			t.Parallel()
			u := harness.New(t)
			printed, err := exec.CommandContext(t.Context(), "python3", script, u.Binary, "builtin", corpus).Output()
			u.Check(err)
			line, _, _ := strings.Cut(string(printed), "\n")
			scores := u.JSON[eval.Report]("eval", "--resamples", "0", corpus).Models[0].Scores
			var got []string
			for _, measure := range []string{eval.Fill, eval.Whole, eval.Request, eval.AP} {
				figure := "-"
				if estimate, measured := scores[measure]; measured {
					figure = fmt.Sprintf("%.3f", estimate.Value)
				}
				got = append(got, measure, figure)
			}
			if got, want := strings.Join(got, " "), strings.Join(strings.Fields(line)[1:], " "); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
