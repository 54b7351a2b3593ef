package cli_test

import (
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/model"
)

func TestTheCountsCatchUpWithAFlood(t *testing.T) {
	for name, await := range map[string]func(u *harness.User, caughtUp func() bool){
		"unasked":       func(u *harness.User, caughtUp func() bool) { u.Eventually("caught up", caughtUp) },
		"sync --stored": func(u *harness.User, _ func() bool) { u.Run("sync", "--stored") },
	} {
		t.Run(name, func(t *testing.T) {
			before, flood, after := syntheticCalls(1, 300), syntheticCalls(2, 12_000), syntheticCalls(3, 30)
			u := serving(t, before)
			caughtUp := func(stored string) bool {
				counts := make(map[string]int)
				for _, slot := range u.JSON[model.Ranking]("slots").Slots {
					for _, v := range slot.Values {
						counts[v.Value] += int(v.Count)
					}
				}
				return counts["tomorrow"] == said(stored, "tomorrow")
			}
			u.Write("flood", flood)
			if await(u, func() bool { return caughtUp(before + flood) }); !caughtUp(before + flood) {
				t.Error("the flood is not counted")
			}
			u.Write("after", after)
			if u.Run("sync", "--stored"); !caughtUp(before + flood + after) {
				t.Error("what came after it is not counted")
			}
		})
	}
}

// said counts a word in the callers' side of native input, in which the prompt comes last.
func said(lines, word string) (n int) {
	for line := range strings.Lines(lines) {
		text, _, _ := strings.Cut(line, `"prompt":`)
		n += strings.Count(text, word)
	}
	return n
}
