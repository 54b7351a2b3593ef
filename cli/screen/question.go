package screen

import (
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// A question is a line that the maintainer is typing. It is not the textinput of
// Bubbles, whose import searches the PATH for a clipboard at every start of slotd.
type question struct {
	label, text string
	choices     []string
	then        func(text string) tea.Cmd
}

func (r *review) ask(label string, choices []string, then func(text string) tea.Cmd) {
	r.question = &question{label: label, choices: choices, then: then}
}

func (r *review) reply(msg tea.Msg) tea.Cmd {
	q := r.question
	if paste, ok := msg.(tea.PasteMsg); ok {
		q.text += strings.Join(strings.Fields(paste.Content), " ")
		return nil
	}
	switch press := msg.(tea.KeyPressMsg); press.String() {
	case "enter":
		if r.question = nil; strings.TrimSpace(q.text) != "" {
			return q.then(strings.TrimSpace(q.text))
		}
	case "esc":
		r.question = nil
	case "tab":
		if matches := q.matches(); len(matches) > 0 {
			q.text = matches[0]
		}
	case "backspace", "ctrl+h":
		_, size := utf8.DecodeLastRuneInString(q.text)
		q.text = q.text[:len(q.text)-size]
	case "ctrl+u":
		q.text = ""
	default:
		q.text += press.Text
	}
	return nil
}

// matches gives the choices that begin with what is typed.
func (q *question) matches() []string {
	return slices.DeleteFunc(slices.Clone(q.choices), func(choice string) bool {
		return !strings.HasPrefix(strings.ToLower(choice), strings.ToLower(q.text))
	})
}

// line keeps the end of the text in sight, however long it grows.
func (q *question) line(width int) string {
	line := bold.paint(q.label+": ") + plain.paint(q.text) + selected.paint(" ")
	return ansi.TruncateLeft(line, max(0, ansi.StringWidth(line)-width), "")
}
