package cli_test

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/creack/pty"

	"slotd/internal/harness"
)

// audience gives a user with settings that would spoil a demo, and checks in the end that nothing is left.
func audience(t *testing.T) *harness.User {
	t.Parallel()
	u, scratch := harness.New(t), t.TempDir()
	u.Env = []string{"TMPDIR=" + scratch, "HOME=" + scratch, "SLOTD_CONFIG=" + u.Write("config.toml", "broken"), "SLOTD_VECTORS=none"}
	t.Cleanup(func() {
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
		if _, err := os.Stat(u.Dir); err == nil {
			t.Error("the user's state folder was made")
		}
	})
	return u
}

func TestDemoShowsTheWholeLoop(t *testing.T) {
	u := audience(t)
	before, after, _ := strings.Cut(u.Run("demo"), "$ slotd gaps")
	if strings.Contains(before, "peruvian") {
		t.Errorf("the new value is not new:\n%s", before)
	}
	wantAll(t, before, "$ slotd slots", "italian", "$ slotd ontology import")
	gaps, export, _ := strings.Cut(after, "$ slotd export")
	wantAll(t, strings.Join(strings.Fields(gaps), " "), "New values", " food peruvian ")
	wantAll(t, export, `+      "peruvian"`)
}

func TestDemoTakesAFile(t *testing.T) {
	u := audience(t)
	wantAll(t, u.Run("demo", u.Write("calls.jsonl", syntheticCalls(2, 60))), "$ slotd slots", "$ slotd show ", "in 60 calls")
	wantAll(t, u.Run("demo", u.Write("one.txt", "hello\n")), "1 utterance ")
	u.Fails(1, "has no utterances", "demo", u.Write("empty.txt", ""))
}

func TestDemoTidiesUpAfterCtrlC(t *testing.T) {
	u := audience(t)
	command := u.Command("demo", "--pause", "1m")
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	u.Check(err)
	defer terminal.Close()
	for lines := bufio.NewScanner(terminal); lines.Scan(); {
		if strings.Contains(lines.Text(), "$ slotd slots") {
			break
		}
	}
	_, err = terminal.WriteString("\x03")
	u.Check(err)
	rest, _ := io.ReadAll(terminal) // a terminal ends with an error, not with EOF
	_ = command.Wait()
	wantAll(t, string(rest), "slotd: interrupted")
}

func TestDemoTidiesUpWhenItsReaderLeaves(t *testing.T) {
	u := audience(t)
	command := u.Command("demo")
	output, err := command.StdoutPipe()
	u.Check(err)
	u.Check(output.Close())
	u.Check(command.Start())
	if err := command.Wait(); command.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", err)
	}
}
