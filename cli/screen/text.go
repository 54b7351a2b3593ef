package screen

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"slotd/internal/inert"
	"slotd/internal/wording"
	"slotd/model"
	"slotd/ontology"
)

// A style is the parameters of an SGR sequence. The colours are the terminal's
// own, so they suit a light one and a dark one.
type style string

const (
	plain    style = ""
	bold     style = "1"
	faint    style = "2"
	selected style = "7"
	bad      style = "31"
	good     style = "32"
	warm     style = "33"
	accent   style = "36"
	heading  style = "1;36"
)

// paint is the one way for text to reach the terminal.
func (s style) paint(text string) string {
	if s == plain {
		return inert.Line(text)
	}
	return ansi.Style{string(s)}.Styled(inert.Line(text))
}

// wrap paints text on as many lines as it needs.
func (s style) wrap(text string, width int) (lines []string) {
	for line := range strings.SplitSeq(ansi.Wrap(inert.Line(text), max(1, width), ""), "\n") {
		lines = append(lines, s.paint(line))
	}
	return lines
}

// left cuts or pads painted text to a width.
func left(painted string, width int) string {
	painted = ansi.Truncate(painted, max(0, width), "…")
	return painted + strings.Repeat(" ", max(0, width-ansi.StringWidth(painted)))
}

// right pads painted text on its left. It never cuts, since it is for numbers.
func right(painted string, width int) string {
	return strings.Repeat(" ", max(0, width-ansi.StringWidth(painted))) + painted
}

// apart puts two painted texts at the ends of a line.
func apart(first, last string, width int) string {
	return left(first, width-ansi.StringWidth(last)-1) + " " + last
}

// block cuts or pads painted lines to a rectangle.
func block(lines []string, width, height int) []string {
	fitted := make([]string, max(0, height))
	copy(fitted, lines)
	for i, line := range fitted {
		fitted[i] = left(line, width)
	}
	return fitted
}

func rule(width int) string { return faint.paint(strings.Repeat("─", max(0, width))) }

// hints paints keys, each followed by what it does.
func hints(pairs ...string) string {
	var parts []string
	for pair := range slices.Chunk(pairs, 2) {
		parts = append(parts, heading.paint(pair[0])+" "+faint.paint(pair[1]))
	}
	return strings.Join(parts, "  ")
}

// sparkline draws a bar for each count. Only zero is blank.
func sparkline(counts []int) string {
	bars, most := []rune(" ▁▂▃▄▅▆▇█"), 1
	for _, n := range counts {
		most = max(most, n)
	}
	line := make([]rune, len(counts))
	for i, n := range counts {
		line[i] = bars[(max(0, n)*(len(bars)-1)+most-1)/most]
	}
	return accent.paint(string(line))
}

// lastDays draws a slot's calls on so many of the latest days.
func lastDays(o *ontology.Overview, slot *ontology.SlotOverview, days int) string {
	return sparkline(ontology.Daily(slot.Days, o.LastDay.AddDate(0, 0, 1-days), days))
}

func trendStyle(t model.Trend) style {
	return map[model.Direction]style{model.Rising: warm, model.Falling: accent, model.Steady: faint}[t.Direction]
}

func statusStyle(s model.Status) style {
	return map[model.Status]style{model.New: warm, model.Accepted: good, model.Known: faint}[s]
}

// coverage paints the shares of mentions that the bot handles, and could.
func coverage(c ontology.Coverage) string {
	if c.Mentions == 0 {
		return faint.paint("unknown")
	}
	text := bold.paint(wording.Share(c.Now))
	if c.WithAccepted > c.Now {
		text += faint.paint(" → ") + good.paint(wording.Share(c.WithAccepted)) + faint.paint(" accepted")
	}
	if c.WithProposals > c.WithAccepted {
		text += faint.paint(" → ") + warm.paint(wording.Share(c.WithProposals)) + faint.paint(" with proposals")
	}
	return text
}
