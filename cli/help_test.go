package cli_test

import (
	"maps"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"slotd/internal/harness"
)

// commandsBelow gives a command and all that its help lists, to any depth.
func commandsBelow(u *harness.User, command string) map[string]string {
	help := u.Run(append(strings.Fields(command)[1:], "--help")...)
	helps := map[string]string{command: help}
	listing, _, _ := strings.Cut(help, "\nFlags:")
	listing, _, _ = strings.Cut(listing, "\nExamples:")
	for _, line := range regexp.MustCompile(`(?m)^  ([a-z-]+) `).FindAllStringSubmatch(listing, -1) {
		maps.Copy(helps, commandsBelow(u, command+" "+line[1]))
	}
	return helps
}

func TestEveryCommandHasExamplesLastAndIsInTheManual(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	helps, page := commandsBelow(u, "slotd"), u.Run("man")
	if helps["slotd vectors pull"] == "" || helps["slotd version"] == "" {
		t.Fatalf("only %d commands were found", len(helps))
	}
	for command, help := range helps {
		if !regexp.MustCompile(`\nExamples:\n(  \S.*\n)+\s*$`).MatchString(help) {
			t.Errorf("the help of %s does not end with examples:\n%s", command, help)
		}
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		wantAll(t, examples, command)
		wantAll(t, page, ".SS "+command)
	}
	wantAll(t, page, `\-\-scan\-interval DURATION`, "SLOTD_SCAN_INTERVAL", `\[u03B1]`)

	if _, err := exec.LookPath("groff"); err != nil {
		t.Skip("put groff on the PATH to check the manual's markup")
	}
	groff := exec.Command("groff", "-man", "-ww", "-Tutf8", "-z")
	groff.Stdin = strings.NewReader(page)
	if warnings, err := groff.CombinedOutput(); err != nil || len(warnings) > 0 {
		t.Errorf("groff: %v: %s", err, warnings)
	}
}

func TestASlipGetsASuggestion(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	for message, args := range map[string][]string{
		"did you mean `slotd status`?":          {"stauts", "--json"},
		"did you mean `slotd gaps`?":            {"GAPS"},
		"did you mean `slotd ontology import`?": {"ontology", "improt", "bot.json"},
		"--modle; did you mean --model?":        {"slots", "--modle", "neisim"},
		"did you mean --scan-interval?":         {"serve", "--scan_interval=1s"},
		`"xyzzy"; the commands are`:             {"xyzzy"},
		"no flag --xyzzy\n":                     {"slots", "--xyzzy"},
	} {
		u.Fails(2, message, args...)
	}
}
