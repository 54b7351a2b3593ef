package cli_test

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/mattn/go-runewidth"

	"slotd/internal/harness"
)

func TestTablesFitTheTerminal(t *testing.T) {
	u := serving(t, syntheticCalls(1, 50)+strings.Repeat(`{"text":"x","frames":[{"frame":"Food","filler":"日本料理の店"}]}`+"\n", 99))
	for _, args := range [][]string{{"slots", "--model", "neisim"}, {"fill", u.Calls + "/calls"}} {
		command := u.Command(args...)
		terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 48, Rows: 24})
		u.Check(err)
		screen, _ := io.ReadAll(terminal) // a terminal ends with an error, not with EOF
		u.Check(command.Wait())
		terminal.Close()
		wantAll(t, string(screen), "…")
		for line := range strings.FieldsFuncSeq(strings.ReplaceAll(string(screen), "\x1b[K", ""), func(r rune) bool { return r == '\r' || r == '\n' }) {
			if runewidth.StringWidth(line) > 48 {
				t.Errorf("too wide: %q", line)
			}
		}
		if piped := u.Run(args...); strings.Contains(piped, "…") {
			t.Errorf("cut in a pipe: %s", piped)
		}
	}
}

func TestProgressShowsOnATerminalAndNotInAPipe(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	terminal, line, err := pty.Open()
	u.Check(err)
	defer terminal.Close()
	defer line.Close()
	var piped strings.Builder
	var inputs []io.WriteCloser
	var waits []func() error
	for _, stderr := range []io.Writer{&piped, line} {
		command := u.Command("induce", "-", "--model", "frequency")
		command.Stderr = stderr
		input, err := command.StdinPipe()
		u.Check(err)
		u.Check(command.Start())
		_, err = io.WriteString(input, strings.Repeat("cheap food\n", 20000)) // and then a slow writer keeps it waiting
		u.Check(err)
		inputs, waits = append(inputs, input), append(waits, command.Wait)
	}
	defer time.AfterFunc(time.Minute, func() { line.Close() }).Stop()
	drawn, err := bufio.NewReader(terminal).ReadString(',')
	u.Check(err)
	wantAll(t, drawn, "reading")
	for i := range inputs {
		u.Check(inputs[i].Close())
		u.Check(waits[i]())
	}
	if piped.Len() > 0 {
		t.Errorf("in a pipe: %q", piped.String())
	}
}
