package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"slotd/eval"
)

var measures = [...]string{eval.AP, eval.APFHard, eval.APFSoft}

func paperTables(studies []*study) (tables []table) {
	for _, s := range studies {
		tables = append(tables, table1(s))
	}
	tables = append(tables, table2(studies), table3(studies), table4(studies))
	for _, s := range studies {
		tables = append(tables, heldOut(s))
	}
	return tables
}

func (s *study) name() string { return strings.ToLower(s.title) }

// gainOf is a model's gain in AP over frequency, which is first in every report.
func gainOf(report *eval.Report, model int) string {
	if model == 0 {
		return ""
	}
	return gain(report.Differences[model-1].Scores[eval.AP])
}

func table1(s *study) table {
	t := newTable("2014, Table 1, "+s.name(), "Row", "AP", "Paper", "AP-F hard", "Paper", "AP-F soft", "Paper", "Gain in AP")
	var best figures
	for row, outcome := range s.table1.Models {
		cells := []string{rowTitles[row]}
		for i, measure := range measures {
			cells = append(cells, score(outcome.Scores[measure]), printed(s.published.table1[row][i]))
			best[i] = max(best[i], outcome.Scores[measure].Value)
		}
		t.add(append(cells, gainOf(s.table1, row))...)
	}
	cells := []string{"Most relative gain"}
	for i, measure := range measures {
		ours := 100 * (best[i]/s.table1.Models[0].Scores[measure].Value - 1)
		cells = append(cells, fmt.Sprintf("%+.1f%%", ours), fmt.Sprintf("%+.1f%%", s.published.improvement[i]))
	}
	t.add(append(cells, "")...)
	return t
}

// of2013 lays out some measures of the tuned models as that paper does.
func of2013(title string, studies []*study, columns ...int) table {
	headings := []string{"Model"}
	for _, i := range columns {
		for _, s := range studies {
			headings = append(headings, measures[i]+", "+s.name(), "Paper")
		}
	}
	t := newTable(title, headings...)
	for row := range studies[0].published.tables2And4 {
		cells := []string{"`" + studies[0].tuned.Models[row].Model + "`"}
		for _, i := range columns {
			for _, s := range studies {
				cells = append(cells, score(s.tuned.Models[row].Scores[measures[i]]), printed(s.published.tables2And4[row][i]))
			}
		}
		t.add(cells...)
	}
	return t
}

func table2(studies []*study) table { return of2013("2013, Table 2", studies, 0) }
func table4(studies []*study) table { return of2013("2013, Table 4", studies, 1, 2) }

// table3 goes on past the paper's top five, to the last slot that it lists.
func table3(studies []*study) table {
	t := newTable("2013, Table 3", "Frame", "Slot", "F1 hard", "Paper", "F1 soft", "Paper", "Hard, transcripts", "Soft, transcripts")
	recognised, transcribed := slices.Clone(studies[0].table1.Models[0].Fillings), studies[1].table1.Models[0].Fillings
	slices.SortStableFunc(recognised, func(a, b eval.Filling) int { return cmp.Compare(b.Hard, a.Hard) })
	missing := len(publishedF1)
	for _, f := range recognised {
		hard, soft := "", ""
		if paper, listed := publishedF1[f.Slot]; listed {
			hard, soft, missing = printed(paper[0]), printed(paper[1]), missing-1
		}
		same := transcribed[slices.IndexFunc(transcribed, func(g eval.Filling) bool { return g.Slot == f.Slot })]
		if t.add(f.Slot, f.Reference, percent(f.Hard), hard, percent(f.Soft), soft, percent(same.Hard), percent(same.Soft)); missing == 0 {
			break
		}
	}
	return t
}

func heldOut(s *study) table {
	t := newTable("The test part, "+s.name(), "Model", "AP, defaults", "Gain", "The search chose", "AP, searched", "Gain")
	for i, tuned := range s.tuned.Models {
		t.add("`"+tuned.Model+"`", score(s.fixed.Models[i].Scores[eval.AP]), gainOf(s.fixed, i),
			tuned.Settings(), score(tuned.Scores[eval.AP]), gainOf(s.tuned, i))
	}
	return t
}
