package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/internal/wording"
	"slotd/ontology"
)

// tableGaps is how many rows each part of the table has without --all.
const tableGaps = 15

// A gapsPage is the table of gaps, as it is being written.
type gapsPage struct {
	strings.Builder
	width, rows, values int
	cut                 bool // some part has more rows
}

func printGaps(c *cli.Context, g ontology.Gaps, since time.Time) error {
	if g.Calls == 0 {
		notef("No calls are stored yet; `slotd status` says what has been read.")
		return nil
	}
	page := &gapsPage{width: terminalWidth(c.App.Writer), rows: tableGaps, values: tableValues}
	if c.Bool("all") {
		page.rows, page.values = noLimit, noLimit
	}
	page.WriteString(coverage(g))
	unsaid := "In the bot, but never said"
	if !since.IsZero() {
		fmt.Fprintf(page, "Below, calls are counted from %s on.\n", day(since))
		unsaid = "In the bot, but not said since then"
	}
	page.part("New values", valueGaps(g.Values), g.Unlisted)
	page.part("New synonyms", synonymGaps(g.Synonyms), 0)
	page.part("New slots", slotGaps(g.Slots, page.values), 0)
	page.part(unsaid, unsaidValues(g.Unsaid, page.values), 0)
	if _, err := io.WriteString(c.App.Writer, page.String()); err != nil {
		return err
	}
	notef("")
	if page.cut {
		notef("--all lists the rest.")
	}
	adviseOnGaps(c, g)
	return nil
}

func coverage(g ontology.Gaps) string {
	c := g.Coverage
	text := fmt.Sprintf("Coverage of %s in %s\n", counted(c.Mentions, "mention"), counted(g.Calls, "call"))
	if c.Mentions == 0 {
		return "No slot stands out yet in " + counted(g.Calls, "call") + ".\n"
	}
	text += fmt.Sprintf("%8s  by the bot as it is\n", wording.Share(c.Now))
	if c.WithAccepted > c.Now {
		text += fmt.Sprintf("%8s  with what you have accepted\n", wording.Share(c.WithAccepted))
	}
	if c.WithProposals > c.WithAccepted {
		text += fmt.Sprintf("%8s  with all that is proposed\n", wording.Share(c.WithProposals))
	}
	return text
}

// part adds a table under its title, unless it has only its headings. A table that is full may have unlisted rows.
func (p *gapsPage) part(title string, t *table, unlisted int) {
	rows := len(t.rows) - 1 + unlisted
	if rows == 0 {
		return
	}
	if rows > p.rows {
		title += fmt.Sprintf(" (%d of %s)", p.rows, number(rows))
		t.rows, p.cut = t.rows[:1+p.rows], true
	}
	p.WriteString("\n" + title + "\n" + t.render(p.width))
}

// supportTable makes a table that has the evidence after its own columns.
func supportTable(last string, first ...string) *table {
	return newTable(append(first, ">CALLS", ">MISSED", "TREND", ">CONF", last)...)
}

func supportRow(s ontology.Support, last string, first ...string) []string {
	return append(first, number(s.Calls), wording.Missed(s), wording.Trend(s.Trend), wording.Confidence(s), last)
}

func valueGaps(gaps []ontology.ValueGap) *table {
	t := supportTable("EXAMPLE", "SLOT", "VALUE")
	for _, g := range gaps {
		t.add(supportRow(g.Support, wording.Example(g.Support, g.Value), g.Slot, g.Value)...)
	}
	return t
}

func synonymGaps(gaps []ontology.SynonymGap) *table {
	t := supportTable("EXAMPLE", "SLOT", "SYNONYM", "FOR")
	for _, g := range gaps {
		t.add(supportRow(g.Support, wording.Example(g.Support, g.Text), g.Slot, g.Text, g.Value)...)
	}
	return t
}

// slotGaps shows a slot by its values or, if callers only ask for it, by an example.
func slotGaps(gaps []ontology.SlotGap, most int) *table {
	t := supportTable("VALUES OR EXAMPLE", "SLOT", "KIND")
	for _, g := range gaps {
		values := wording.Values(g, most)
		if said := wording.Example(g.Support, g.Name); said != "" && (values == "" || g.Kind == "requested") {
			values = "“" + said + "”"
		}
		t.add(supportRow(g.Support, values, g.Name, wording.Kind(g.Kind, g.Type, g.Sensitive))...)
	}
	return t
}

func unsaidValues(unsaid []ontology.Unsaid, most int) *table {
	t := newTable("SLOT", ">COUNT", "VALUES")
	for _, slot := range wording.UnsaidBySlot(unsaid) {
		t.add(slot.Name, number(len(slot.Values)), wording.List(slot.Values, most))
	}
	return t
}

// adviseOnGaps gives the next commands to type.
func adviseOnGaps(c *cli.Context, g ontology.Gaps) {
	if !g.Baseline {
		notef("No ontology is imported, so every slot is new: `%s`", suggest(c, "ontology import", "PATH"))
	}
	var first []string
	switch {
	case len(g.Values) > 0:
		first = []string{g.Values[0].Slot, g.Values[0].Value}
	case len(g.Synonyms) > 0:
		first = []string{g.Synonyms[0].Slot, g.Synonyms[0].Text}
	case len(g.Slots) > 0:
		first = []string{g.Slots[0].Name}
	default:
		notef("Nothing is proposed.")
	}
	if first != nil {
		notef("Next: `%s`, or one at a time: `%s`", suggest(c, "review"), suggest(c, "accept", first...))
	}
	if g.Coverage.WithAccepted > g.Coverage.Now {
		notef("To put what you have accepted into the bot: `%s`", suggest(c, "export --into PATH"))
	}
}
