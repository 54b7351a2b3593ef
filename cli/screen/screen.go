// Package screen has the two commands that take over the terminal: Review and Top.
//
// Both show only the daemon's Overview, which has nothing that is withheld. All
// text reaches the terminal through paint, so a caller's words cannot steer it.
package screen

import (
	"context"
	"errors"
	"os"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"
)

// ErrNoTerminal says that there is nothing to draw on, or no keyboard.
var ErrNoTerminal = errors.New("it needs a terminal")

// run shows a screen until it quits or ctx ends, and leaves the terminal as it was.
func run(ctx context.Context, screen tea.Model) error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("TERM") == "dumb" {
		return ErrNoTerminal
	}
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler()}
	if os.Getenv("NO_COLOR") != "" { // Bubble Tea heeds only a value that reads as true
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	_, err := tea.NewProgram(screen, options...).Run()
	return err
}

// A window is the size of the terminal.
type window struct{ width, height int }

// update handles what is the same on every screen. It gives nil for all else.
func (w *window) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		w.width, w.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return map[string]tea.Cmd{"ctrl+c": tea.Quit, "ctrl+z": tea.Suspend}[msg.String()]
	}
	return nil
}

// view fills the window with a body, and keeps its last lines for the footer.
func (w window) view(body []string, footer ...string) tea.View {
	lines := append(block(body, w.width, w.height-len(footer)), block(latest(footer, w.height), w.width, min(len(footer), w.height))...)
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen = true
	return view
}
