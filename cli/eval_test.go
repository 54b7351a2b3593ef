package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"slotd/eval"
	"slotd/internal/harness"
	"slotd/model"
)

const exampleMapping = "../testdata/mapping-2013.csv"

// labelledCalls has Locale_by_use, which maps, twice as often as Weather, which does
// not, and as Expensiveness, which comes before Weather by name.
func labelledCalls(first, calls int) string {
	var lines string
	for call := first; call < first+calls; call++ {
		lines += fmt.Sprintf(`{"call": %d, "text": "a cheap restaurant", "slots": [{"slot": "pricerange", "value": "cheap"}, {"slot": "type", "value": "restaurant"}]}
{"call": %[1]d, "text": "the restaurant in this weather", "slots": [{"slot": "type", "value": "restaurant"}]}
`, call)
	}
	return lines
}

func TestEvalWithTheExampleMapping(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	file := u.Write("labelled.jsonl", labelledCalls(0, 40))
	report := u.JSON[eval.Report]("eval", file, "--mapping", exampleMapping, "--resamples", "40")
	if len(report.Models) != 6 || len(report.Differences) != 5 || report.Size != (eval.Size{Utterances: 80, Calls: 40}) {
		t.Fatalf("%+v", report)
	}
	if hard := report.Models[0].Scores[eval.APFHard]; hard.Value != 1 || hard.Interval == nil {
		t.Errorf("AP-F hard is %+v", hard)
	}
	outcome := u.Try("", "eval", file, "--mapping", exampleMapping, "-m", "frequency", "-m", "neisim", "--dev-turns", "20", "-N", "7")
	wantAll(t, outcome.Stdout, "scored on    60 utterances in 30 calls", "searched on  20 utterances in 10 calls", "α 0.2, N 7",
		"AP-F soft  frequency  100.0  100.0 to 100.0", "+0.0 to +0.0", "2  Expensiveness")
	wantAll(t, outcome.Stderr, "Not induced by frequency", "Buildings", "not in the labels", "postcode")
}

func TestEvalScoresEveryModelWithoutAMapping(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	args := []string{"eval", u.Write("test.jsonl", labelledCalls(0, 40)), "--dev", u.Write("dev.jsonl", labelledCalls(40, 31)), "--all"}
	for _, kind := range model.Kinds() {
		args = append(args, "--model", string(kind))
	}
	table := u.Run(args...)
	wantAll(t, strings.Join(strings.Fields(table), " "), "SLOT OF spectral", "pricerange 40 Expensiveness 2 1.000 1.000")
	if strings.Count(table, "SLOT OF") != len(model.Kinds()) || strings.Contains(table, "request") {
		t.Errorf("want a table for each model, and no measure of requests:\n%s", table)
	}
}

func TestEvalRefuses(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	file := u.Write("labelled.jsonl", labelledCalls(0, 40))
	u.Fails(2, "give the labelled files", "eval")
	u.Fails(2, "there is no model", "eval", file, "--model", "best")
	u.Fails(2, "--resamples is 3", "eval", file, "--resamples", "3")
	u.Fails(2, "not both", "eval", file, "--dev", file, "--dev-turns", "4")
	u.Fails(1, "keep the two apart", "eval", file, "--dev", file)
	u.Fails(1, "leaves one part without a call", "eval", file, "--dev-turns", "80")
	u.Fails(1, "line 1 is not a frame and a slot", "eval", file, "--mapping", file)
	u.Fails(1, "no turn has labels", "eval", u.Write("bare.jsonl", syntheticCalls(1, 3)))
	u.Fails(1, "label more calls, or give a mapping", "eval", u.Write("few.jsonl", labelledCalls(0, 3)))
}
