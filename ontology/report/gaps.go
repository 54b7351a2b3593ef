package report

import (
	"slotd/internal/wording"
	"slotd/model"
	"slotd/ontology"
)

const (
	tableRows  = 20 // the other gaps are only named
	slotValues = 6
)

// A stage is a step of the coverage, and its stretch of the bar.
type stage struct {
	Status      model.Status
	Label       string
	Share       float64 // with those before it
	From, Width float64
}

func stages(c ontology.Coverage) (shown []stage) {
	var before float64
	for _, s := range []stage{
		{Status: model.Known, Label: "by the bot as it is", Share: c.Now},
		{Status: model.Accepted, Label: "with what is accepted", Share: c.WithAccepted},
		{Status: model.New, Label: "with all that is proposed", Share: c.WithProposals},
	} {
		if s.From, s.Width = before, s.Share-before; s.Width > 0 || s.Status == model.Known {
			shown, before = append(shown, s), s.Share
		}
	}
	return shown
}

// A gapTable is one sort of gap. A column that no row has is left out.
type gapTable struct {
	Title, Subject, About string // the last two head the first columns
	Total                 int
	Rows                  []gapRow
	Rest                  []string

	Missed, Trend, Confidence bool
}

type gapRow struct {
	Subject, About, Example string
	Missed, Confidence      string
	Calls                   int64
	Bar                     float64 // against the table's longest
	Trend                   model.Trend
}

func gapTables(gaps ontology.Gaps) (tables []gapTable) {
	values := gapTable{Title: "New values", Subject: "Value", About: "Slot"}
	for _, g := range gaps.Values {
		values.add(g.Value, g.Slot, g.Support)
	}
	synonyms := gapTable{Title: "New synonyms", Subject: "Synonym", About: "Means"}
	for _, g := range gaps.Synonyms {
		synonyms.add(g.Text, g.Slot+": "+g.Value, g.Support)
	}
	slots := gapTable{Title: "New slots", Subject: "Slot", About: "Values"}
	for _, g := range gaps.Slots {
		about := wording.Values(g, slotValues)
		if g.Kind == "requested" {
			about = "(callers ask for it)"
		}
		slots.add(g.Name, about, g.Support)
	}
	for _, t := range []gapTable{values, synonyms, slots} {
		if t.Total > 0 {
			t.scale()
			tables = append(tables, t)
		}
	}
	return tables
}

func (t *gapTable) add(subject, about string, s ontology.Support) {
	if t.Total++; t.Total > tableRows {
		t.Rest = append(t.Rest, subject+" ("+about+")")
		return
	}
	t.Rows = append(t.Rows, gapRow{
		Subject: subject, About: about, Example: wording.Example(s, subject),
		Missed: wording.Missed(s), Confidence: wording.Confidence(s), Calls: s.Calls, Trend: s.Trend,
	})
	t.Missed = t.Missed || s.Missed > 0
	t.Trend = t.Trend || s.Trend.Direction != model.Unknown
	t.Confidence = t.Confidence || s.Confidence != nil
}

func (t *gapTable) scale() {
	most := int64(1)
	for _, row := range t.Rows {
		most = max(most, row.Calls)
	}
	for i, row := range t.Rows {
		t.Rows[i].Bar = float64(row.Calls) / float64(most)
	}
}
