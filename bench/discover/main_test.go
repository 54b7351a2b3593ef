package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slotd/discover"
	"slotd/eval"
	"slotd/index"
	"slotd/internal/shared"
	"slotd/speech"
)

// The floors lie just under the figures in docs/discover-quality.md.
func TestRealScores(t *testing.T) {
	corpora, err := readCorpora(t.Context(), shared.Path(t, "corpora"))
	if err != nil {
		t.Fatal(err)
	}
	run := func(vectors string, tr trial) outcomes {
		set, err := index.Library{}.Load(t.Context(), vectors, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		tr.params, tr.vectors = discover.Defaults(), set
		all, err := tr.onAll(t.Context(), corpora)
		if err != nil {
			t.Fatal(err)
		}
		return all
	}
	check := func(title string, all outcomes, floors eval.Scores) {
		t.Log(all.row(title, measures...))
		for measure, floor := range floors {
			if got, ok := all.mean(measure); !ok || got < floor {
				t.Errorf("%s: %s is %.3f, below %.3f", title, measure, got, floor)
			}
		}
	}
	all := run(shared.Vectors(t), trial{})
	check("the twelve", all.twelve(), eval.Scores{eval.Fill: 0.87, eval.Whole: 0.86, eval.Request: 0.92, eval.AP: 0.885})
	check("the harder six", all.harder(), eval.Scores{eval.Fill: 0.68, eval.Whole: 0.60, eval.AP: 0.735})
	check("dstc2-asr", all.where(func(o outcome) bool { return o.name == "dstc2-asr" }), eval.Scores{eval.Fill: 0.83})
	check("builtin", run(index.Builtin, trial{}).twelve(), eval.Scores{eval.Fill: 0.87, eval.Whole: 0.86, eval.AP: 0.885})
	check("stripped", run(shared.Vectors(t), trial{edit: func(u *speech.Utterance) { u.Text = strip(u.Text) }}).twelve(), eval.Scores{eval.Fill: 0.855, eval.Whole: 0.845, eval.Request: 0.915})
	check("100 calls", run(shared.Vectors(t), trial{calls: 100}).twelve(), eval.Scores{eval.Fill: 0.80, eval.AP: 0.775})
}

func TestParametersAreChosenWithoutTheFamilyLeftOut(t *testing.T) {
	drawn := func(glue, onA, onB float64) draw {
		d := draw{discover.Defaults(), outcomes{
			{corpus: &corpus{family: "a"}, scores: eval.Scores{eval.Fill: onA}},
			{corpus: &corpus{family: "b"}, scores: eval.Scores{eval.Fill: onB}},
		}}
		d.params.Glue = glue
		return d
	}
	draws := []draw{drawn(0.3, 1, 0.5), drawn(0.7, 0, 0.6)}
	if got := choose(draws, func(o outcome) bool { return o.family != "a" }).Glue; got != 0.7 {
		t.Errorf("chose %v, which only the family left out favours", got)
	}
}

func TestStripLeavesNumbersWhole(t *testing.T) {
	if got := strings.Fields(strip("Yes, send $1,180.50. Thanks!")); strings.Join(got, " ") != "yes send $1,180.50 thanks" {
		t.Errorf("got %q", got)
	}
}

func TestPlaceRenewsOnlyItsOwnTable(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(page, []byte("<!-- a -->old<!-- end -->\n<!-- b -->kept<!-- end -->"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := place(page, "a", markdown([][]string{{"x"}, {"$1"}})); err != nil {
		t.Fatal(err)
	}
	const want = "<!-- a -->\n\n| x |\n| --- |\n| $1 |\n\n<!-- end -->\n<!-- b -->kept<!-- end -->"
	if got, _ := os.ReadFile(page); string(got) != want {
		t.Errorf("got %q", got)
	}
	if place(page, "c", "") == nil {
		t.Error("a missing place is no error")
	}
}
