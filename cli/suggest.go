package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

// alike is the Jaro-Winkler similarity from which a word may be a slip for another.
const alike = 0.8

// nearest gives the name that a word is probably a slip for, or nothing.
func nearest(word string, names []string) (meant string) {
	best := alike
	for _, name := range names {
		if similarity := smetrics.JaroWinkler(strings.ToLower(word), name, 0.7, 4); similarity > best {
			best, meant = similarity, name
		}
	}
	return meant
}

// chooseCommand runs when the arguments name no command that could.
func chooseCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	problem := "give a command"
	if c.Args().Present() {
		problem = fmt.Sprintf("there is no command %q", c.Args().First())
	}
	if meant := nearest(c.Args().First(), names); meant != "" {
		return usagef(c, "%s; did you mean `%s %s`?", problem, c.Command.HelpName, meant)
	}
	return usagef(c, "%s; the commands are %s", problem, strings.Join(names, ", "))
}

// onUsageError words the errors of package flag, which has no types for them.
func onUsageError(c *cli.Context, err error, _ bool) error {
	var value, name string
	if _, unlike := fmt.Sscanf(err.Error(), "invalid value %q for flag %s", &value, &name); unlike == nil {
		if f := findFlag(c.Command, strings.TrimSuffix(name, ":")); f != nil {
			return usagef(c, "%s %s", dashed(f.Names()[0]), misfit(f, value))
		}
	}
	typed, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !unknown {
		return usagef(c, "%w", err)
	}
	var names []string
	for _, flag := range c.Command.VisibleFlags() {
		names = append(names, flag.Names()[0])
	}
	if meant := nearest(typed, names); meant != "" {
		return usagef(c, "there is no flag %s; did you mean %s?", dashed(typed), dashed(meant))
	}
	return usagef(c, "there is no flag %s", dashed(typed))
}

// misfit says what a flag takes instead of a value that it has refused.
func misfit(f cli.DocGenerationFlag, value string) string {
	wanted := "true or false"
	switch f.(type) {
	case *cli.IntFlag:
		wanted = "a whole number"
	case *cli.Float64Flag:
		wanted = "a number such as 0.5"
	case *cli.DurationFlag:
		wanted = "a duration such as 500ms, 30s or 5m"
	}
	return fmt.Sprintf("takes %s, and not %q", wanted, value)
}

// dashed writes a flag's name as it is typed.
func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
