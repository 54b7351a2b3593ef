package screen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"slotd/daemon/api"
	"slotd/internal/wording"
	"slotd/ontology"
)

const (
	// chartWidth is the least width at which each slot has a chart of so many days.
	chartWidth, chartDays = 100, 14
	fewestChanges         = 4
)

func (t *top) View() tea.View {
	body, footer := append(t.statusLines(), ""), hints("q", "quit")
	if t.overview == nil || len(t.overview.Slots) == 0 {
		return t.view(append(body, faint.paint("No slot stands out yet.")), footer)
	}
	// The slots get the room that they need, but for a few changes. Each list has a heading.
	room := t.height - len(body) - 1
	body = append(body, t.slotLines(room-3-min(len(t.changes), fewestChanges))...)
	if changes := latest(t.changes, t.height-len(body)-3); len(changes) > 0 {
		body = append(body, "", heading.paint("LATEST CHANGES"))
		for _, change := range slices.Backward(changes) {
			body = append(body, changeLine(change))
		}
	}
	return t.view(body, footer)
}

func (t *top) statusLines() []string {
	s, p := t.status, &pane{width: t.width}
	state := good.paint(s.State) + faint.paint(", up "+time.Since(s.Started).Round(time.Second).String())
	if s.PID == 0 || t.trouble != nil {
		state = bad.paint("waiting for the daemon")
	}
	p.lines = append(p.lines, apart(bold.paint("slotd top  ")+faint.paint(strings.Join(s.Folders, " ")), state, t.width))
	stored := wording.Counted(s.Utterances, "utterance") + " in " + wording.Counted(s.Calls, "call")
	if s.Rejected > 0 {
		stored += "; " + wording.Number(s.Rejected) + " rejected"
	}
	p.fact("Stored", plain, stored)
	const rateWidth = 18
	rate := left(faint.paint("Rate"), factWidth) + left(wording.Number(int64(s.Rate+0.5))+" a second", rateWidth)
	p.lines = append(p.lines, rate+sparkline(latest(t.rates, t.width-factWidth-rateWidth)))
	p.lines = append(p.lines, left(faint.paint("Working"), factWidth)+work(s))
	if o := t.overview; o != nil {
		p.lines = append(p.lines, left(faint.paint("Coverage"), factWidth)+coverage(o.Gaps.Coverage))
		p.fact("Proposed", plain, fmt.Sprintf("%s, %s and %s", wording.Counted(len(o.Gaps.Values), "value"),
			wording.Counted(len(o.Gaps.Synonyms), "synonym"), wording.Counted(len(o.Gaps.Slots), "slot")))
	}
	if p.fact("Paused", bad, s.Paused); t.trouble != nil {
		p.fact("Trouble", bad, t.trouble.Error())
	}
	return p.lines
}

// work is always one line, so that what is under it keeps still.
func work(s api.Status) string {
	var parts []string
	if s.Backlog.Files > 0 {
		parts = append(parts, "reading "+wording.Counted(s.Backlog.Files, "file"))
	}
	for _, task := range s.Tasks {
		if task.Error != "" {
			parts = slices.Insert(parts, 0, bad.paint(task.Name+" failed: "+task.Error))
		} else {
			parts = append(parts, plain.paint(task.Name))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), faint.paint("idle"))
}

// slotLines puts first the slots that are gaining calls.
func (t *top) slotLines(most int) []string {
	slots, nameWidth := slices.Clone(t.overview.Slots), len("SLOT")
	slices.SortStableFunc(slots, func(a, b ontology.SlotOverview) int { return cmp.Compare(t.gain(b), t.gain(a)) })
	for _, slot := range slots {
		nameWidth = max(nameWidth, min(len(slot.Name), t.width/5))
	}
	line := func(name, status, calls, gain, trend, chart, values string) string {
		cells := []string{left(name, nameWidth), left(status, 8), right(calls, 7), right(gain, 7), left(trend, 7)}
		if t.width >= chartWidth {
			cells = append(cells, left(chart, chartDays))
		}
		return strings.Join(append(cells, values), "  ")
	}
	lines := []string{heading.paint(line("SLOT", "STATUS", "CALLS", "1 MIN", "TREND", fmt.Sprint(chartDays, " DAYS"), "VALUES"))}
	if most = max(2, most); len(slots) > most {
		slots = slots[:most-1]
	}
	for _, slot := range slots {
		gain, values := "", plain.paint(strings.Join(valuesOf(&slot), ", "))
		if t.gain(slot) > 0 {
			gain = good.paint("+" + wording.Number(t.gain(slot)))
		}
		if slot.Sensitive {
			values = faint.paint("(withheld)")
		}
		lines = append(lines, line(plain.paint(slot.Name), statusStyle(slot.Status).paint(string(slot.Status)), wording.Number(slot.Calls), gain,
			trendStyle(slot.Trend).paint(wording.Trend(slot.Trend)), lastDays(t.overview, &slot, chartDays), values))
	}
	if more := len(t.overview.Slots) - len(slots); more > 0 {
		lines = append(lines, faint.paint("and "+wording.Number(more)+" more"))
	}
	return lines
}

func valuesOf(slot *ontology.SlotOverview) []string {
	values := make([]string, len(slot.Values))
	for i, v := range slot.Values {
		values[i] = v.Value
	}
	return values
}

func changeLine(change ontology.Change) string {
	layout := time.TimeOnly
	if time.Since(change.Time) > 12*time.Hour {
		layout = "Jan 02"
	}
	kind, news := wording.Change(change)
	return left(faint.paint(change.Time.Local().Format(layout)), 10) + left(warm.paint(kind), 11) + plain.paint(news)
}
