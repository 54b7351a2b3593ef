package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func manCommand() *cli.Command {
	return &cli.Command{
		Name:        "man",
		Usage:       "print the manual page",
		Description: describe("It is made from the commands' own help.", "slotd man > slotd.1 && man ./slotd.1"),
		Before:      noArguments,
		Action: func(c *cli.Context) error {
			_, err := io.WriteString(c.App.Writer, manPage(newApp()))
			return err
		},
	}
}

// A manual is a page in roff's man macros.
type manual struct{ strings.Builder }

func manPage(app *cli.App) string {
	var m manual
	fmt.Fprintf(&m, ".TH SLOTD 1 \"%.10s\" \"slotd %s\"\n.nr HY 0\n.nh\n.ad l\n", thisBuild().Date, release)
	fmt.Fprintf(&m, ".SH NAME\nslotd \\- %s\n.SH SYNOPSIS\n%s\n.SH DESCRIPTION\n", roff(app.Usage), roff(app.UsageText))
	m.description(app.Description)
	m.WriteString(".PP\nEvery command that uses a state folder has these flags:\n")
	m.flags(stateFlags())

	heading := ""
	for _, command := range app.VisibleCommands() {
		if command.Category != heading {
			heading = command.Category
			fmt.Fprintf(&m, ".SH %s\n", roff(strings.ToUpper(heading)))
		}
		m.command("slotd", command)
	}

	m.WriteString(".SH ENVIRONMENT\n")
	m.entry(configVariable, "The configuration file.")
	for _, s := range settings() {
		if s.repeats() {
			m.entry(s.variable(), "The setting "+s.name()+", with one value on each line.")
		} else {
			m.entry(s.variable(), "The setting "+s.name()+".")
		}
	}
	m.entry("NO_COLOR", "If it is not empty, nothing is drawn in colour.")
	m.WriteString(".SH FILES\n")
	m.entry("~/.config/slotd/config.toml", "The user's settings; XDG_CONFIG_HOME moves it.")
	m.entry(systemConfig, "The service's settings, for those who can see the file and have none of their own.")
	m.entry("~/.local/state/slotd", "The state folder, with the socket; XDG_STATE_HOME moves it.")
	m.WriteString(".SH EXIT STATUS\n0 for success, 1 for a failure, and 2 for a wrong command line or setting.\n")
	return m.String()
}

func (m *manual) command(parent string, command *cli.Command) {
	name := parent + " " + command.Name
	if len(command.Subcommands) > 0 {
		for _, sub := range command.VisibleCommands() {
			m.command(name, sub)
		}
		return
	}
	fmt.Fprintf(m, ".SS %s\n%s.\n", roff(strings.TrimSpace(name+" "+command.ArgsUsage)), roff(strings.ToUpper(command.Usage[:1])+command.Usage[1:]))
	flags := command.VisibleFlags()
	if usesState(command) {
		flags = flags[:len(flags)-len(stateFlags())]
	}
	m.flags(flags)
	m.description(command.Description)
}

func (m *manual) flags(flags []cli.Flag) {
	for _, flag := range flags {
		f := flag.(cli.DocGenerationFlag)
		var names []string
		for _, name := range f.Names() {
			names = append(names, dashed(name))
		}
		term, text := strings.Join(names, ", "), flagUsage(f)
		if f.TakesValue() {
			term += " " + cmp.Or(placeholder(f), "VALUE")
		}
		if usual := defaultText(f); usual != "" {
			text += " (default: " + usual + ")"
		}
		m.entry(term, text)
	}
}

func (m *manual) entry(term, text string) {
	fmt.Fprintf(m, ".TP\n\\fB%s\\fR\n%s\n", roff(term), roff(text))
}

func (m *manual) description(description string) {
	text, examples := splitDescription(description)
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if paragraph != "" {
			fmt.Fprintf(m, ".PP\n%s\n", roff(paragraph))
		}
	}
	fmt.Fprintf(m, ".PP\n.RS 4\n.EX\n%s\n.EE\n.RE\n", roff(strings.Join(examples, "\n")))
}

// roff writes text so that it is printed as it is, and an example can be pasted.
func roff(text string) string {
	var out strings.Builder
	escapes := map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '~': `\(ti`, '^': `\(ha`}
	for i, r := range text {
		switch {
		case escapes[r] != "":
			out.WriteString(escapes[r])
		case r == '.' && (i == 0 || text[i-1] == '\n'):
			out.WriteString(`\&.`)
		case r > '~':
			fmt.Fprintf(&out, `\[u%04X]`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
