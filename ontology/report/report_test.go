package report

import (
	"html"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"slotd/model"
	"slotd/ontology"
)

var lastDay = time.Date(2027, 3, 31, 0, 0, 0, 0, time.UTC)

// hostile is text that would do something, were it not kept as text.
var hostile = []string{
	"<script>document.title='run'</script>", `"><img src=/leak>`, "</title></svg></style>", "=cmd()", "${HOME}", "null", "{{.Made}}",
	"\x1b[2J\u202ered", strings.Repeat("long", 50),
}

// sample has ten calls on each of so many days, and each text in every place that shows any.
func sample(days int, texts ...string) Report {
	r := Report{Made: lastDay, Calls: int64(10 * days), LastDay: lastDay, Baseline: true}
	r.Gaps.Coverage = ontology.Coverage{Mentions: 1000, Now: 0.5, WithAccepted: 0.6, WithProposals: 0.9}
	var slotDays []ontology.DayCalls
	for i := range days {
		day := lastDay.AddDate(0, 0, 1+i-days)
		r.Days, slotDays = append(r.Days, ontology.DayCalls{Day: day, Calls: 10}), append(slotDays, ontology.DayCalls{Day: day, Calls: 3})
	}
	activity := &model.Activity{Calls: 30, Trend: model.Trend{Direction: model.Rising, Recent: 20, Expected: 5}}
	for _, text := range texts {
		support := ontology.Support{Activity: *activity, Missed: 7, Confidence: new(0.5), Examples: []string{text}}
		value := ontology.ValueGap{Slot: text, Value: text, Support: support}
		r.Gaps.Values = append(r.Gaps.Values, value)
		r.Gaps.Synonyms = append(r.Gaps.Synonyms, ontology.SynonymGap{Slot: text, Text: text, Value: text, Support: support})
		r.Gaps.Slots = append(r.Gaps.Slots, ontology.SlotGap{Name: text, Support: support, Values: []ontology.ValueGap{value}})
		r.Gaps.Unsaid = append(r.Gaps.Unsaid, ontology.Unsaid{Slot: text, Value: text})
		r.Slots = append(r.Slots, ontology.SlotOverview{
			Name: text, Kind: "informed", Status: model.New, Count: 40, Distinct: 2, Activity: activity, Days: slotDays,
			Values: []model.Value{{Value: text, Count: 30, Status: model.New, Activity: activity}},
		})
	}
	return r
}

func render(t *testing.T, r Report) string {
	t.Helper()
	page, err := r.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestCallersTextAddsNoMarkup(t *testing.T) {
	tame := render(t, sample(10, "x"))
	for _, text := range hostile {
		page := render(t, sample(10, text))
		for _, special := range []string{"<", ">", `"`, "\x1b", "\u202e"} {
			if got, want := strings.Count(page, special), strings.Count(tame, special); got != want {
				t.Errorf("%q: %d of %q, want %d", text, got, special, want)
			}
		}
		if shown := strings.NewReplacer("\x1b", "\ufffd", "\u202e", "\ufffd").Replace(text); !strings.Contains(html.UnescapeString(page), `"row">`+shown+"</th>") {
			t.Errorf("%q is not shown", text)
		}
	}
}

func TestAnyLengthOfHistoryIsDrawnToScale(t *testing.T) {
	for _, want := range []struct {
		days, bars  int
		period, top string
		lastBar     float64
	}{{2, 2, "day", "10", 1}, {120, 120, "day", "10", 1}, {121, 18, "week", "80", 70.0 / 80}, {2000, 120, "week", "80", 70.0 / 80}} {
		line := sample(want.days, "food").timeline()
		if bars := line.Calls.Bars; len(bars) != want.bars || line.Period != want.period || line.Calls.Top != want.top || bars[len(bars)-1].Height != want.lastBar {
			t.Errorf("%d days: %d bars a %s up to %s, the last %+v", want.days, len(bars), line.Period, line.Calls.Top, bars[len(bars)-1])
		}
		if food := line.Slots[0]; food.Top != "40%" || math.Abs(food.Bars[0].Height-0.75) > 1e-9 {
			t.Errorf("%d days: three calls in ten are %+v of %s", want.days, food.Bars[0], food.Top)
		}
	}
	r := sample(30, "food")
	r.Days = append([]ontology.DayCalls{{Day: time.Unix(0, 0), Calls: 1}}, r.Days...)
	if bars := r.timeline().bars; bars != 30 {
		t.Errorf("a call from 1970 makes it %d bars", bars)
	}
	if r.Since = lastDay.Add(-36 * time.Hour); r.timeline().bars != 3 {
		t.Errorf("since %v: %d bars", r.Since, r.timeline().bars)
	}
}

func TestAThinReportSaysWhy(t *testing.T) {
	for want, r := range map[string]Report{"No calls are stored": {}, "more than one day": sample(1, "food"), "Nothing is proposed": sample(5)} {
		if page := render(t, r); !strings.Contains(page, want) || strings.Contains(page, "NaN") {
			t.Errorf("no %q in:\n%s", want, page)
		}
	}
}

func TestSaveIsPrivateAndReplacesOnlyAReport(t *testing.T) {
	dir := t.TempDir()
	for name, replaced := range map[string]bool{"old.html": true, "domain.yml": false} {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
			t.Fatal(err)
		}
		err := Save(path, []byte("new"))
		text, _ := os.ReadFile(path)
		if info, _ := os.Stat(path); (err == nil) != replaced || (string(text) == "new") != replaced || (info.Mode() == 0o600) != replaced {
			t.Errorf("%s: %v, %q, %v", name, err, text, info.Mode())
		}
	}
	for _, path := range []string{dir, filepath.Join(dir, "none", "r.html")} {
		if err := Save(path, nil); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("left behind: %v", files)
	}
}
