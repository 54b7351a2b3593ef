package cli

import (
	"fmt"
	"strings"

	"slotd/internal/inert"
	"slotd/ontology/bot/botfile"
)

// printableDiff is inert.Lines, but keeps the tabs and line endings that `patch` needs.
func printableDiff(diff string) string {
	var out strings.Builder
	for line := range strings.Lines(diff) {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		cells := strings.Split(text, "\t")
		for i, cell := range cells {
			cells[i] = inert.Line(cell)
		}
		out.WriteString(strings.Join(cells, "\t") + line[len(text):])
	}
	return out.String()
}

// summariseLosses gives a line for each cause in each slot, with the first few things that it cost.
func summariseLosses(losses []botfile.Loss) (lines []string) {
	const shown = 20
	var headings []string
	items := map[string][]string{}
	for _, loss := range losses {
		heading, item := "Left out", fmt.Sprintf("%s %q", loss.Part, loss.Text)
		switch {
		case loss.Became != "":
			heading, item = "Changed", item+" to "+loss.Became
		case loss.Text == "":
			item = fmt.Sprintf("%s %q", loss.Part, loss.Slot)
		}
		if loss.Slot != "" && loss.Text != "" && loss.Slot != loss.Became {
			heading += " in " + loss.Slot
		}
		if heading += " (" + loss.Why + "): "; items[heading] == nil {
			headings = append(headings, heading)
		}
		items[heading] = append(items[heading], item)
	}
	for _, heading := range headings {
		all := items[heading]
		if more := len(all) - shown; more > 0 {
			all = append(all[:shown], fmt.Sprintf("and %s more, which --json lists", number(more)))
		}
		lines = append(lines, heading+strings.Join(all, ", "))
	}
	return lines
}
