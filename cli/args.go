package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"
)

// A commandLine is a process's arguments, sorted. Users may put a flag anywhere before a "--".
type commandLine struct {
	command           *cli.Command
	path, flags, rest []string
	waiting           string // a last flag whose value is missing
}

func splitLine(commands []*cli.Command, args []string) commandLine {
	line := commandLine{command: &cli.Command{Subcommands: commands}}
	for i := 0; i < len(args); i++ {
		switch arg, sub := args[i], line.command.Command(args[i]); {
		case sub != nil && line.rest == nil:
			line.path, line.command = append(line.path, sub.Name), sub
		case arg == "--":
			line.rest, i = append(line.rest, args[i+1:]...), len(args)
		case len(arg) < 2 || arg[0] != '-' || unicode.IsDigit(rune(arg[1])): // no flag is called -5
			line.rest = append(line.rest, arg)
		case !takesValue(line.command, arg):
			line.flags = append(line.flags, arg)
		case i+1 == len(args):
			line.waiting = arg
		default:
			line.flags, i = append(line.flags, arg, args[i+1]), i+1
		}
	}
	return line
}

// flagsFirst reorders a command line as urfave/cli needs it: the command, all its flags, and then its arguments.
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	words := args[1:]
	if len(words) > 0 && words[0] == "help" {
		words = slices.Concat(words[1:], []string{"--help"})
	}
	line := splitLine(commands, words)
	switch {
	case len(line.rest) > 0 && len(line.command.Subcommands) > 0:
		line.flags = nil // they are for a command that is mistyped, which is the thing to report
	case slices.Contains(line.flags, "--help") || slices.Contains(line.flags, "-h"):
		line.rest = nil // urfave/cli would look for help on them
	case line.waiting != "":
		return nil, usageError{strings.Join(slices.Concat([]string{"slotd"}, line.path), " "), fmt.Errorf("%s needs a value", line.waiting)}
	}
	if len(line.rest) > 0 {
		line.flags = append(line.flags, "--")
	}
	return slices.Concat(args[:1], line.path, line.flags, line.rest), nil
}

func takesValue(command *cli.Command, arg string) bool {
	f := findFlag(command, arg)
	return f != nil && f.TakesValue()
}

// findFlag gives the flag that an argument names, of a command or of one below it; nil if there is none.
func findFlag(command *cli.Command, arg string) cli.DocGenerationFlag {
	for _, f := range command.Flags {
		if documented, ok := f.(cli.DocGenerationFlag); ok && slices.Contains(f.Names(), strings.TrimLeft(arg, "-")) {
			return documented
		}
	}
	for _, sub := range command.Subcommands {
		if f := findFlag(sub, arg); f != nil {
			return f
		}
	}
	return nil
}

// noArguments is the check of a command that takes none.
func noArguments(c *cli.Context) error {
	if c.Args().Present() {
		return usagef(c, "%s takes no arguments, and was given %q", c.Command.Name, c.Args().First())
	}
	return nil
}
