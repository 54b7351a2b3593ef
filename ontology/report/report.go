// Package report writes an ontology.Overview as one HTML file, to send to a
// colleague. The file has no script, and its policy lets it load nothing.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"time"

	"slotd/internal/inert"
	"slotd/internal/wording"
	"slotd/ontology"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed style.css
	styleSheet string
)

// A Report is what to show. It has callers' utterances only if the Overview does.
type Report struct {
	ontology.Overview
	Since time.Time // as in the Overview's query
	Made  time.Time
}

// HTML gives the whole file.
func (r Report) HTML() ([]byte, error) {
	page, err := template.New("page").Funcs(template.FuncMap{
		"number": wording.Number[int64], "count": wording.Number[int], "counted": wording.Counted[int64],
		"share": wording.Share, "trend": wording.Trend, "lately": wording.Lately, "list": wording.List,
		"kind": wording.Kind, "date": date, "percent": percent,
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	if err := page.Execute(&html, r.page()); err != nil {
		return nil, err
	}
	// The template escapes markup, but lets through escape codes and changes of direction.
	return []byte(inert.Lines(html.String())), nil
}

// A page is all that the template is given.
type page struct {
	Report
	Style     template.CSS
	StyleHash string

	Stages   []stage
	Tables   []gapTable
	Unsaid   []wording.UnsaidSlot
	Timeline *timeline // nil if there is just one day
	Movers   []mover
	Map      []territory
}

func (r Report) page() page {
	hash := sha256.Sum256([]byte(styleSheet))
	return page{
		Report: r, Style: template.CSS(styleSheet), StyleHash: base64.StdEncoding.EncodeToString(hash[:]),
		Stages: stages(r.Gaps.Coverage), Tables: gapTables(r.Gaps), Unsaid: wording.UnsaidBySlot(r.Gaps.Unsaid),
		Timeline: r.timeline(), Movers: movers(r.Slots), Map: territories(r.Slots),
	}
}

func date(t time.Time) string { return t.UTC().Format("2 Jan 2006") }
