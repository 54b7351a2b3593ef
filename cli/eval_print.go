package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/eval"
)

func printReport(c *cli.Context, report *eval.Report) error {
	noteUnmapped(report.Models[0])
	if c.Bool("json") {
		return printJSON(c.App.Writer, report)
	}
	// The papers give percentages; the other measures are known as fractions.
	scale := fractions
	if c.IsSet("mapping") {
		scale = percentages
	}
	tables := []*table{settingsTable(report), scoresTable(report, scale)}
	for i, outcome := range report.Models {
		if i == 0 || c.Bool("all") {
			tables = append(tables, slotsTable(outcome, scale))
		}
	}
	var parts []string
	for _, t := range tables {
		parts = append(parts, t.render(terminalWidth(c.App.Writer)))
	}
	_, err := fmt.Fprint(c.App.Writer, strings.Join(parts, "\n"))
	return err
}

// noteUnmapped points out what may be a slip in the mapping.
func noteUnmapped(outcome eval.Outcome) {
	var slots, references []string
	for _, f := range outcome.Fillings {
		if f.Rank == 0 && !slices.Contains(slots, f.Slot) {
			slots = append(slots, f.Slot)
		}
		if f.Mentions == 0 && !slices.Contains(references, f.Reference) {
			references = append(references, f.Reference)
		}
	}
	if slots != nil {
		notef("Not induced by %s, and so left out of AP: %s.", outcome.Model, strings.Join(slots, ", "))
	}
	if references != nil {
		notef("In the mapping and not in the labels, and so with an F1 of 0: %s.", strings.Join(references, ", "))
	}
}

// A scale is a way to write a score.
type scale struct {
	factor   float64
	decimals int
}

var fractions, percentages = scale{1, 3}, scale{100, 1}

func (s scale) plain(x float64) string  { return fmt.Sprintf("%.*f", s.decimals, s.factor*x) }
func (s scale) signed(x float64) string { return fmt.Sprintf("%+.*f", s.decimals, s.factor*x) }

func estimateCells(e eval.Estimate, write func(float64) string) []string {
	if e.Interval == nil {
		return []string{write(e.Value), "-"}
	}
	return []string{write(e.Value), write(e.Interval.Low) + " to " + write(e.Interval.High)}
}

func settingsTable(report *eval.Report) *table {
	size := func(s eval.Size) string {
		return counted(s.Utterances, "utterance") + " in " + counted(s.Calls, "call")
	}
	t := newTable("", "")
	t.add("scored on", size(report.Size))
	if report.Development != nil {
		t.add("searched on", size(*report.Development))
	}
	for _, outcome := range report.Models {
		if parameters := outcome.Settings(); parameters != "" {
			t.add(outcome.Model, parameters)
		}
	}
	return t
}

func scoresTable(report *eval.Report, s scale) *table {
	headings := []string{"MEASURE", "MODEL", ">SCORE", ">95% INTERVAL"}
	if len(report.Differences) > 0 {
		headings = append(headings, ">GAIN", ">95% INTERVAL")
	}
	t := newTable(headings...)
	for _, measure := range report.Measures {
		for i, outcome := range report.Models {
			cells := append([]string{measure, outcome.Model}, estimateCells(outcome.Scores[measure], s.plain)...)
			if i > 0 {
				cells[0] = ""
				cells = append(cells, estimateCells(report.Differences[i-1].Scores[measure], s.signed)...)
			}
			t.add(cells...)
		}
	}
	return t
}

func slotsTable(outcome eval.Outcome, s scale) *table {
	place := func(rank int) string {
		if rank == 0 {
			return "-"
		}
		return strconv.Itoa(rank)
	}
	slotHeading := "SLOT OF " + outcome.Model
	if outcome.Fillings != nil {
		t := newTable(">#", slotHeading, "REFERENCE", ">LABELS", ">F1 HARD", ">F1 SOFT")
		for _, f := range outcome.Fillings {
			t.add(place(f.Rank), f.Slot, f.Reference, number(f.Mentions), s.plain(f.Hard), s.plain(f.Soft))
		}
		return t
	}
	t := newTable("REFERENCE", ">LABELS", slotHeading, ">#", ">F1", ">WHOLE")
	for _, m := range outcome.Matches {
		t.add(m.Reference, number(m.Mentions), m.Slot, place(m.Rank), s.plain(m.F1), s.plain(m.Whole))
	}
	return t
}
