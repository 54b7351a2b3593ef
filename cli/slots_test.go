package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheTableOfSlotsIsTheStartOfTheWholeOne(t *testing.T) {
	u := serving(t, syntheticCalls(1, 200))
	for _, model := range []string{"discover", "frequency"} {
		table, whole := u.Try("", "slots", "-m", model), u.Run("slots", "-m", model, "--all")
		left := strings.Count(whole, "\n") - strings.Count(table.Stdout, "\n")
		wantAll(t, table.Stderr, fmt.Sprintf("%d more with --all", left))
		if words := func(text string) string { return strings.Join(strings.Fields(text), " ") }; !strings.HasPrefix(words(whole), words(table.Stdout)) {
			t.Errorf("%s: got\n%s\nof\n%s", model, table.Stdout, whole)
		}
	}
}
