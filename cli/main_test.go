package cli_test

import (
	"os"
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/internal/synthetic"
)

func TestMain(m *testing.M) { harness.Main(m) }

func syntheticCalls(seed uint64, calls int) string {
	lines, _ := synthetic.NewCaller(seed).Lines(calls)
	return string(lines)
}

// serving gives a user whose daemon has stored one file.
func serving(t *testing.T, text string, flags ...string) *harness.User {
	t.Helper()
	t.Parallel()
	u := harness.New(t)
	u.Write("calls", text)
	u.Serve(flags...)
	u.Sync()
	return u
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in:\n%s", part, output)
		}
	}
}

func wantNone(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(output, part) {
			t.Errorf("%q is in:\n%s", part, output)
		}
	}
}

func read(u *harness.User, path string) string {
	text, err := os.ReadFile(path)
	u.Check(err)
	return string(text)
}
