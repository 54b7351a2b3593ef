package screen

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"slotd/internal/wording"
	"slotd/model"
)

const (
	// besideWidth is the least width at which the evidence stands beside the list, and not under it.
	besideWidth = 72
	// widestList leaves the rest of a wide window to the evidence.
	widestList = 64
)

func (r *review) View() tea.View {
	footer := r.footer()
	if r.snapshot == nil {
		return r.view([]string{bold.paint("slotd review"), "", faint.paint("Waiting for the daemon…")}, footer...)
	}
	body := []string{bold.paint("slotd review") + faint.paint("   Coverage ") + coverage(r.Gaps.Coverage), r.tabLine(), rule(r.width)}
	switch height := r.height - len(body) - len(footer); {
	case r.helping:
		body = append(body, help()...)
	case r.width < besideWidth:
		body = slices.Concat(body, r.listPane(r.width, height/2), []string{rule(r.width)}, r.sidePane(r.width))
	default:
		listWidth := min(r.width/2, widestList)
		sideWidth := r.width - listWidth - 3
		side := block(r.sidePane(sideWidth), sideWidth, height)
		for i, line := range r.listPane(listWidth, height) {
			body = append(body, line+faint.paint(" │ ")+side[i])
		}
	}
	return r.view(body, footer...)
}

func (r *review) tabLine() string {
	counts := [tabs]int{len(r.Gaps.Values) + len(r.Gaps.Synonyms) + len(r.Gaps.Slots), len(r.Slots), len(r.log)}
	var line string
	for t, name := range [tabs]string{"Proposals", "Slots", "Decisions"} {
		look := faint
		if tab(t) == r.tab {
			look = selected
		}
		line += look.paint(fmt.Sprintf(" %d %s (%s) ", t+1, name, wording.Number(counts[t]))) + " "
	}
	if r.search != "" {
		line += warm.paint(" /" + r.search)
	}
	return line
}

// footer has a rule, a message or question, and the keys that are of most use now.
func (r *review) footer() []string {
	said := []string{good.paint(r.message)}
	keys := hints("a", "accept", "r", "reject", "s", "synonym", "m", "move", "space", "tick", "u", "undo", "?", "keys", "q", "quit")
	switch at := r.current(); {
	case r.question != nil:
		if said, keys = []string{r.question.line(r.width)}, hints("enter", "done", "esc", "cancel"); len(r.question.choices) > 0 {
			keys += "  " + hints("tab", "complete")
		}
	case r.helping:
		keys = hints("any key", "back")
	case len(r.ticked) > 0:
		keys = warm.paint(fmt.Sprint(len(r.ticked), " ticked: ")) + hints("a", "accept", "r", "reject", "s", "synonym", "m", "move", "x", "split", "esc", "untick")
	case at.slot == nil:
		keys = hints("u", "undo", "tab", "next list", "?", "keys", "q", "quit")
	case at.text == "":
		keys = hints("a", "accept", "r", "reject", "enter", "values", "n", "rename", "M", "merge", "u", "undo", "?", "keys", "q", "quit")
	}
	if r.busy {
		said = []string{faint.paint("Working…")}
	} else if r.problem != "" {
		said = bad.wrap(r.problem, r.width)
	}
	return slices.Concat([]string{rule(r.width)}, said, []string{keys})
}

// listPane keeps the cursor in the middle of a list that is too long.
func (r *review) listPane(width, height int) []string {
	if len(r.list) == 0 {
		return block(faint.wrap(r.emptyList(), width), width, height)
	}
	var lines []string
	var cursor int
	for i, row := range r.list {
		if i == 0 || row.section != r.list[i-1].section {
			if i > 0 {
				lines = append(lines, "")
			}
			lines = append(lines, sectionLine(row, width))
		}
		if i == r.cursor {
			cursor = len(lines)
		}
		var line string
		if max(i-r.cursor, r.cursor-i) <= height { // the others are out of sight
			line = r.rowLine(row, i == r.cursor, width)
		}
		lines = append(lines, line)
	}
	first := max(0, min(cursor-height/2, len(lines)-height, len(lines)))
	return block(lines[first:], width, height)
}

func (r *review) emptyList() string {
	switch {
	case r.search != "":
		return "Nothing matches. Press esc for the whole list."
	case r.tab == decisionsTab:
		return "Nothing is decided yet."
	case len(r.Slots) == 0:
		return "No slot stands out yet. Press R to look again."
	}
	return "Nothing is proposed. `slotd export --into PATH` puts what you have accepted into the bot."
}

func sectionLine(first row, width int) string {
	if first.decision != nil {
		return heading.paint(first.section)
	}
	return apart(heading.paint(first.section), faint.paint("calls  "), width)
}

func (r *review) rowLine(at row, current bool, width int) string {
	paint := func(s style, text string) string {
		if current {
			s = plain // the whole line is turned over, below
		}
		return s.paint(text)
	}
	mark, look := "  ", plain
	switch {
	case r.isTicked(at):
		mark, look = "* ", warm
	case at.decision != nil:
	case at.text == "" && r.open[at.slot.ID]:
		mark = "▾ "
	case at.text == "" && len(at.slot.Values) > 0:
		mark = "▸ "
	}
	if at.nested {
		mark = "  " + mark
	}
	var tail string
	if at.decision == nil {
		if r.tab == slotsTab && at.status != model.Known {
			tail = paint(statusStyle(at.status), string(at.status))
		}
		arrow := map[model.Direction]string{model.Rising: "↑", model.Falling: "↓"}[at.support.Trend.Direction]
		tail += right(wording.Number(at.support.Calls), 7) + " " + left(paint(trendStyle(at.support.Trend), arrow), 1)
	} else if at.decision.Undone {
		tail, look = paint(faint, "undone"), faint
	}
	line := apart(paint(look, mark+at.label()), tail, width)
	if current {
		return selected.paint(line)
	}
	return line
}

func help() []string {
	const column = 40
	key := func(key, help string) string { return " " + left(heading.paint(key), 7) + plain.paint(help) }
	decide := []string{bold.paint(" Decide")}
	for _, c := range commands() {
		decide = append(decide, key(c.key, c.help))
	}
	lines := []string{
		bold.paint(" Get about"),
		key("↑ ↓", "move; also k, j, PgUp, PgDn"),
		key("g G", "the first row, the last"),
		key("tab", "the next list; also 1, 2, 3"),
		key("enter", "list a slot's values, or not"),
		key("space", "tick values, to decide at once"),
		key("/", "find"),
		key("esc", "end the search, and untick"),
		key("R", "reload"),
		key("q", "quit"),
	}
	lines = block(lines, column, len(decide))
	for i := range lines {
		lines[i] = left(decide[i], column) + lines[i]
	}
	return append(lines, "", faint.paint(" On a slot's own row, a and r cover all that is proposed in it."),
		faint.paint(" Every decision is stored at once, and can be undone."))
}
