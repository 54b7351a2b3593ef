package screen

import (
	"slices"
	"strings"
	"time"

	"slotd/daemon/api"
	"slotd/internal/wording"
	"slotd/model"
)

const (
	factWidth   = 11 // of a fact's name
	mostChoices = 200
	sparkDays   = 28
	mostQuotes  = 3 // contexts, and prompts
)

// A pane is painted lines of one width, as they are being written.
type pane struct {
	width int
	lines []string
}

func (p *pane) text(s style, text string) { p.lines = append(p.lines, s.wrap(text, p.width)...) }

func (p *pane) title(text string) { p.lines = append(p.lines, "", heading.paint(text)) }

// fact adds a named line, unless there is nothing to say.
func (p *pane) fact(name string, s style, text string) {
	if text == "" {
		return
	}
	for _, line := range s.wrap(text, p.width-factWidth) {
		p.lines, name = append(p.lines, left(faint.paint(name), factWidth)+line), ""
	}
}

func (p *pane) counts(title string, evidence []model.Evidence) {
	for i, e := range evidence[:min(len(evidence), mostQuotes)] {
		if i == 0 {
			p.title(title)
		}
		if e.Text == "_" {
			e.Text = "_ (on its own)"
		}
		p.lines = append(p.lines, apart(plain.paint(e.Text), faint.paint(wording.Number(e.Count)), p.width))
	}
}

// sidePane has the choices of a question, or else what is known of the row under the cursor.
func (r *review) sidePane(width int) []string {
	p := &pane{width: width}
	switch at := r.current(); {
	case r.question != nil && len(r.question.choices) > 0:
		p.text(heading, "Choices")
		p.text(plain, wording.List(r.question.matches(), mostChoices))
	case at.decision != nil:
		p.decision(at.decision)
	case at.slot != nil:
		r.evidence(p, at)
	}
	return p.lines
}

func (p *pane) decision(d *api.Decided) {
	p.text(bold, d.Summary)
	p.text(faint, d.Time.Local().Format(time.DateTime))
	if d.Undone {
		p.text(warm, "It has been undone.")
	}
	said := slices.Clone(d.Values)
	for _, s := range d.Synonyms {
		said = append(said, s.Text+" for "+s.Value)
	}
	if len(said) > 1 {
		p.title("Values")
		p.text(plain, strings.Join(said, ", "))
	}
}

func (r *review) evidence(p *pane, at row) {
	s, slot := at.support, at.slot
	switch {
	case at.text == "":
		p.text(bold, slot.Name)
		p.text(statusStyle(at.status), string(at.status)+" slot ("+wording.Kind(slot.Kind, slot.Type, slot.Sensitive)+"), id "+slot.ID)
	case at.means != "":
		p.text(bold, at.text)
		p.text(warm, "new synonym of "+at.means+", in "+slot.Name)
	default:
		p.text(bold, at.text)
		p.text(statusStyle(at.status), string(at.status)+" value of "+slot.Name)
	}
	calls := wording.Number(s.Calls)
	if s.Missed > 0 {
		calls += "; the bot missed " + wording.Missed(s)
	}
	p.fact("Calls", plain, calls)
	p.fact("Seen", plain, strings.Join(slices.Compact([]string{wording.Day(s.First), wording.Day(s.Last)}), " to "))
	p.fact("Trend", trendStyle(s.Trend), wording.Trend(s.Trend))
	if d := s.Trend.Direction; d == model.Rising || d == model.Falling {
		p.fact("Lately", plain, wording.Lately(s.Trend))
	}
	p.fact("Confidence", plain, wording.Confidence(s))
	if at.text == "" {
		r.slotEvidence(p, at)
	}
	for i, example := range s.Examples {
		if i == 0 {
			p.title("Examples")
		}
		p.text(plain, "“"+example+"”")
	}
	p.counts("Contexts of "+slot.Name, slot.Contexts)
	p.counts("Prompts that it answers", slot.Prompts)
}

func (r *review) slotEvidence(p *pane, at row) {
	if len(r.Days) > 1 {
		p.lines = append(p.lines, left(faint.paint("By day"), factWidth)+lastDays(&r.Overview, at.slot, max(1, min(sparkDays, p.width-factWidth))))
	}
	if at.slot.Sensitive {
		p.fact("Values", warm, "withheld, since they look personal; p changes that")
		return
	}
	p.fact("Values", plain, wording.List(valuesOf(at.slot), p.width/5))
}
