package cli_test

import (
	"slices"
	"strings"
	"testing"

	"slotd/daemon/api"
	"slotd/ontology"
)

func TestReviewMakesEveryDecisionFromTheKeyboard(t *testing.T) {
	u := maintaining(t)
	u.Run("rename", newSlotWith(u, "south").ID, "quarter")
	first := u.JSON[ontology.Gaps]("gaps").Values
	term := inTerminal(u, `"$SLOTD" review`)
	term.see("New values", "new value of "+first[0].Slot, "Examples", "Contexts of", "q quit")
	if !term.coloured() {
		t.Error("no colour")
	}

	term.press("a", "r", "a", "u") // faster than the daemon answers
	term.see("✓ undo decision 5")
	wantAll(t, u.Run("decisions"), "accept in "+first[0].Slot+": "+first[0].Value, "reject in "+first[1].Slot+": "+first[1].Value,
		"undone  accept in "+first[2].Slot+": "+first[2].Value)

	for _, step := range [][]string{
		{"/", "greek", "Enter", "s", "fr", "Tab", "Enter", "✓ synonym in cuisine: greek for french"},
		{"/", "ese", "Enter", "Space", "Space", "x", "asian", "Enter", "✓ split from cuisine to asian"},
		{"/", "korean", "Enter", "m", "asiax", "BSpace", "n", "Enter", "✓ move from cuisine to asian: korean"},
		{"2", "/", "asian", "Enter", "n", "eastern", "Enter", "✓ rename asian to eastern"},
		{"/", "eastern", "Enter", "+", "malay, laotian", "Enter", "✓ add in eastern: malay, laotian"},
		{"M", "nowhere", "Enter", `"nowhere"`},
		{"M", "cui", "Tab", "Enter", "✓ merge eastern into cuisine"},
		{"N", "seating", "Enter", "indoors", "Enter", "✓ add the slot seating: indoors"},
		{"/", "quarter", "Enter", "Enter", "    south"},
		{"a", "✓ accept the slot quarter"},
		{"p", "withheld, since"},
		{"3", "accept the slot quarter: (withh"},
		{"j", "u", "✓ undo decision 14"},
		{"?", "mark the slot sensitive"},
	} {
		term.press(step[:len(step)-1]...)
		if screen := term.see(step[len(step)-1]); strings.Contains(screen, "withh") {
			wantNone(t, screen, "south")
		}
	}
	term.press("q", "2", "/", "cuisine", "Enter")
	term.see("│ cuisine")
	term.resize(50, 16)
	term.see("\n" + strings.Repeat("─", 50) + "\ncuisine\n")
	term.resize(3, 2)
	term.see("a …")
	term.resize(120, 40)
	term.see(strings.Repeat("─", 120), "│ cuisine")
	term.press("q")
	term.see("Made 14 decisions")
	term.wantRestored()
}

func TestTopFollowsTheDaemonThroughARestart(t *testing.T) {
	u := maintaining(t)
	term := inTerminal(u, `NO_COLOR=yes "$SLOTD" top`)
	term.see("running", "in 120 calls", "cuisine", "italian", "LATEST CHANGES", "q quit")
	if term.coloured() {
		t.Error("colour, despite NO_COLOR")
	}
	announce(u, "swedish")
	term.see("in 124 calls", " +4 ", "cuisine = swedish, in 4 calls")
	term.resize(120, 30)
	term.see("14 DAYS", "█")
	u.Run("stop")
	term.see("waiting for the daemon")
	u.Serve()
	term.see("running, up")
	term.press("C-c")
	term.wantRestored()
}

func TestNoTextSteersTheTerminalAndNoneThatIsWithheldShows(t *testing.T) {
	const steering, shown = `\u001b]2;taken\u0007`, "\ufffd]2;taken\ufffd"
	u := serving(t, syntheticCalls(1, 60)+guests()+ordering("swedish", "2027-01-01", 90, ""))
	u.Run("ontology", "import", botFile(u, "bot.json",
		`{"informable": {"`+steering+`${HOME}": ["italian", "chinese", "indian", "french", "<script>", "=cmd()", "null", "`+steering+`"]}}`))
	announce(u, "cuban")
	overview, err := api.NewClient(u.Dir).Overview(t.Context(), ontology.GapsQuery{Examples: true})
	u.Check(err)
	food := overview.Slots[slices.IndexFunc(overview.Slots, func(s ontology.SlotOverview) bool { return strings.Contains(s.Name, "taken") })]
	if wantAll(t, u.Run("show", food.ID, "--json"), "would you like, "); len(food.Prompts) == 0 {
		t.Error("no prompt is left as evidence")
	}
	for _, prompt := range food.Prompts {
		wantNone(t, prompt.Text, "mary", "john", "susan", "peter")
	}

	tables := u.Try("", "gaps", "--all")
	wantAll(t, tables.Stdout, "<script>, =cmd(), null, "+shown)
	wantAll(t, tables.Stderr, "accept '"+shown+"${HOME}' swedish")
	for _, out := range []string{u.Run("changes"), u.Run("accept", food.ID, "cuban"), u.Run("decisions")} {
		wantAll(t, out, shown+"${HOME}")
	}

	term := inTerminal(u, `"$SLOTD" review && "$SLOTD" top`)
	term.resize(120, 50)
	term.see(shown + "${HOME}: swedish")
	term.press("/", "susan", "Enter")
	term.see("Nothing matches")
	term.press("q")
	wantNone(t, term.see("slotd top", shown+"${HOME}", "(withheld)"), "susan")
	wantNone(t, term.tmux("display", "-p", "#{pane_title}"), "taken")
}

func TestTheScreensNeedATerminal(t *testing.T) {
	u := serving(t, "")
	u.Fails(1, "needs a terminal; in a script or a pipe, use `slotd gaps`", "review")
	u.Fails(1, "needs a terminal", "top")

	term := inTerminal(u, `"$SLOTD" review`)
	term.see("No slot stands out yet")
	term.press("a", "Enter", "Space", "u", "3", "G", "u", "s")
	term.see("needs a value")
	u.Run("stop")
	term.press("R")
	term.see("no daemon is running")
	term.press("q")
	term.wantRestored()
	u.Fails(1, "slotd serve", "top")
}
