package cli_test

import (
	"slices"
	"strings"
	"testing"

	"slotd/daemon/api"
	"slotd/internal/harness"
)

func TestEachDecisionHasACommand(t *testing.T) {
	u := maintaining(t)
	area := newSlotWith(u, "south")
	for _, step := range []struct{ command, summary, gone, come string }{
		{"accept cuisine thai", "accept in cuisine: thai", "cuisine thai", ""},
		{"reject cuisine greek korean", "reject in cuisine: greek, korean", "cuisine korean", ""},
		{"undo", "undo decision 3", "", "cuisine korean"},
		{"rename " + area.ID + " quarter", "to quarter", "", "quarter south"},
		{"split cuisine asian japanese korean", "from cuisine to asian", "cuisine korean", "asian korean"},
		{"move asian quarter korean", "from asian to quarter", "asian korean", "quarter korean"},
		{"merge asian cuisine", "merge asian into cuisine", "asian japanese", "cuisine japanese"},
		{"synonym cuisine french greek", "greek for french", "cuisine greek", ""},
		{"add cuisine peruvian", "add in cuisine: peruvian", "", ""},
		{"add --new seating indoors", "add the slot seating: indoors", "", ""},
		{"mark quarter sensitive", "mark quarter as sensitive", "quarter south", ""},
		{"mark quarter not-sensitive", "as not sensitive", "", "quarter south"},
		{"undo 2", "undo decision 2", "", "cuisine thai"},
	} {
		wantAll(t, u.Run(strings.Fields(step.command)...), step.summary)
		if lines := proposed(u); slices.Contains(lines, step.gone) || step.come != "" && !slices.Contains(lines, step.come) {
			t.Errorf("after %s: %q", step.command, lines)
		}
	}
	if d := u.JSON[api.Decided]("accept", "quarter"); d.Number != 15 || !d.Whole || !slices.Contains(d.Values, "south") {
		t.Errorf("%+v", d)
	}
	wantAll(t, u.Run("decisions"), "undone  accept in cuisine: thai", "accept the slot quarter")
	if log := u.JSON[struct{ Decisions []api.Decided }]("decisions").Decisions; len(log) != 15 || !log[1].Undone {
		t.Errorf("%+v", log)
	}
	u.Fails(1, `no value "lunar"`, "accept", "cuisine", "lunar")
	u.Fails(1, "does not stand", "undo", "2")
}

func TestAMisshapenDecisionIsWrongUsage(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	for command, message := range map[string]string{
		"accept": "takes SLOT [VALUE...]", "rename a": "given 1 argument", "rename a b c": "given 3 arguments", "split a b": "VALUE...",
		"mark a secret": `not "secret"`, "undo 0": "decision's number", "undo last": "decision's number", "undo 1 2": "[NUMBER]",
	} {
		u.Fails(2, message, strings.Fields(command)...)
	}
}
