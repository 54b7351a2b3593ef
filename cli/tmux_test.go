package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"slotd/internal/harness"
)

// A terminal is a tmux server of the test's own, with one window.
type terminal struct {
	*harness.User
	socket string
}

// inTerminal runs a shell command at 80 by 24, in which $SLOTD is the binary.
func inTerminal(u *harness.User, command string) *terminal {
	if _, err := exec.LookPath("tmux"); err != nil {
		u.T.Skip("put tmux on the PATH to run this")
	}
	dir, err := os.MkdirTemp("", "tmux") // not TempDir: a socket's path must be short
	u.Check(err)
	term := &terminal{u, filepath.Join(dir, "socket")}
	u.T.Cleanup(func() { term.tmux("kill-server"); os.RemoveAll(dir) })
	term.tmux("-f", os.DevNull, "new-session", "-d", "-x", "80", "-y", "24", "sh", "-c",
		`echo before; modes=$(stty -g); `+command+`; status=$?; [ "$modes" = "$(stty -g)" ] && echo "status $status, same modes"; exec cat`)
	return term
}

func (term *terminal) tmux(args ...string) string {
	term.T.Helper()
	command := exec.Command("tmux", append([]string{"-u", "-S", term.socket}, args...)...)
	command.Env = term.Command().Env
	command.Env = append(command.Env, "SLOTD="+term.Binary, "NO_COLOR=", "LC_ALL=C.UTF-8")
	out, err := command.CombinedOutput()
	if err != nil {
		term.T.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return string(out)
}

// press sends keys by tmux's names, all at once. What is no name is typed.
func (term *terminal) press(keys ...string) { term.tmux(append([]string{"send-keys"}, keys...)...) }

func (term *terminal) resize(width, height int) {
	term.tmux("resize-window", "-x", strconv.Itoa(width), "-y", strconv.Itoa(height))
}

// see waits until the screen has all of some texts, and gives it.
func (term *terminal) see(texts ...string) string {
	term.T.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		screen, missing := term.tmux("capture-pane", "-p"), ""
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				missing = text
			}
		}
		if missing == "" {
			return screen
		}
		if time.Now().After(deadline) {
			term.T.Fatalf("no %q on the screen:\n%s", missing, screen)
		}
	}
}

// coloured reports whether anything on the screen has the colour of a heading.
func (term *terminal) coloured() bool {
	return strings.Contains(term.tmux("capture-pane", "-p", "-e"), "36m")
}

func (term *terminal) wantRestored() {
	term.T.Helper()
	term.see("status 0, same modes", "before")
	if state := term.tmux("display", "-p", "#{alternate_on} #{cursor_flag}"); state != "0 1\n" {
		term.T.Errorf("the other screen and the cursor are %q", state)
	}
}
