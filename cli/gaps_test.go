package cli_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/ontology"
)

const smallBot = `{"informable": {"cuisine": ["italian", "chinese", "indian", "french", "martian"], "budget": ["cheap", "expensive"]}}`

// maintaining gives a user with synthetic calls, and a bot that lacks thai food and the area.
func maintaining(t *testing.T) *harness.User {
	u := serving(t, syntheticCalls(1, 120))
	u.Run("ontology", "import", botFile(u, "bot.json", smallBot))
	return u
}

// ordering gives calls on one day that each ask for a cuisine. more is put into each record.
func ordering(cuisine, day string, calls int, more string) string {
	var text strings.Builder
	for i := range calls {
		fmt.Fprintf(&text, `{"call":"%s-%s-%d","time":"%[2]sT12:00:00Z","prompt":"What kind of food would you like?","text":"i would like %[1]s food"%[4]s}`+"\n", cuisine, day, i, more)
	}
	return text.String()
}

// proposed gives the gaps as lines of "slot value".
func proposed(u *harness.User, flags ...string) (lines []string) {
	gaps := u.JSON[ontology.Gaps](append([]string{"gaps"}, flags...)...)
	for _, slot := range gaps.Slots {
		gaps.Values = append(gaps.Values, slot.Values...)
	}
	for _, v := range gaps.Values {
		lines = append(lines, v.Slot+" "+v.Value)
	}
	return lines
}

// newSlotWith finds a proposed slot by one of its values.
func newSlotWith(u *harness.User, value string) ontology.SlotGap {
	u.T.Helper()
	for _, slot := range u.JSON[ontology.Gaps]("gaps").Slots {
		if slices.ContainsFunc(slot.Values, func(v ontology.ValueGap) bool { return v.Value == value }) {
			return slot
		}
	}
	u.T.Fatalf("no new slot has %q", value)
	return ontology.SlotGap{}
}

func TestGapsGivesEvidenceAndTheNextCommand(t *testing.T) {
	u := maintaining(t)
	u.Write("later", ordering("modern european", "2027-01-02", 40, `,"understood":{"intent":"inform","slots":[]}`))
	u.Sync()
	out := u.Try("", "gaps")
	wantAll(t, out.Stdout, "by the bot as it is", "New values", "New slots", "south", "never said", "martian")
	wantAll(t, strings.Join(strings.Fields(out.Stdout), " "), "CALLS MISSED TREND EXAMPLE cuisine modern european 4", " 40 ↑ new ")

	lines := proposed(u, "--since", "2027-01-02T23:00")
	if !slices.Contains(lines, "cuisine modern european") || slices.Contains(lines, "cuisine thai") {
		t.Errorf("since the second day: %q", lines)
	}
	u.Fails(2, "give a date", "gaps", "--since", "lately")

	_, next, _ := strings.Cut(out.Stderr, "one at a time: `slotd")
	pasted := exec.Command("sh", "-c", u.Binary+strings.Split(next, "`")[0])
	pasted.Env = u.Command().Env
	said, err := pasted.Output()
	u.Check(err)
	wantAll(t, string(said), "accept in cuisine: modern european")
	wantAll(t, u.Try("", "gaps").Stderr, "slotd export --into")
}

func TestGapsSaysWhatToDoFirst(t *testing.T) {
	u := serving(t, "")
	wantAll(t, u.Try("", "gaps").Stderr, "No calls are stored")
	wantAll(t, u.Run("gaps", "--json"), `{"values":[],"synonyms":[],"slots":[]`)
	u.Write("more", syntheticCalls(1, 40))
	u.Sync()
	wantAll(t, u.Try("", "gaps").Stderr, "slotd ontology import PATH")
}
