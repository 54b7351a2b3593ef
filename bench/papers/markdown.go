package main

import (
	"fmt"
	"os"
	"strings"

	"slotd/eval"
)

// A table has a heading row, and a title by which a page can ask for it.
type table struct {
	title string
	rows  [][]string
}

func newTable(title string, headings ...string) table { return table{title, [][]string{headings}} }

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

func (t table) markdown() string {
	var text string
	for i, row := range t.rows {
		if text += "| " + strings.Join(row, " | ") + " |\n"; i == 0 {
			text += strings.Repeat("| --- ", len(row)) + "|\n"
		}
	}
	return text
}

// renew replaces what stands between "<!-- TITLE -->" and "<!-- end -->" in a page.
func renew(page string, tables []table) error {
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	text := string(old)
	for _, t := range tables {
		begin, end := "<!-- "+t.title+" -->\n", "<!-- end -->"
		before, rest, _ := strings.Cut(text, begin)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return fmt.Errorf("%s has no place for %q", page, t.title)
		}
		text = before + begin + "\n" + t.markdown() + "\n" + end + after
	}
	return os.WriteFile(page, []byte(text), 0o644)
}

func percent(x float64) string { return fmt.Sprintf("%.1f", 100*x) }

func printed(x float64) string { return fmt.Sprintf("%.2f", x) }

func score(e eval.Estimate) string {
	return fmt.Sprintf("%.1f (%.1f to %.1f)", 100*e.Value, 100*e.Interval.Low, 100*e.Interval.High)
}

func gain(e eval.Estimate) string {
	return fmt.Sprintf("%+.1f (%+.1f to %+.1f)", 100*e.Value, 100*e.Interval.Low, 100*e.Interval.High)
}
