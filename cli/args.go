package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst reorders a command line as urfave/cli needs it: the command, all
// its flags, and then its arguments. Users may put a flag anywhere before a "--".
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	path, flags, rest := slices.Clone(args[:1]), []string(nil), []string(nil)
	command := &cli.Command{Subcommands: commands}
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			rest, i = append(rest, args[i+1:]...), len(args)
		case len(arg) > 1 && arg[0] == '-':
			if flags = append(flags, arg); takesValue(command, strings.TrimLeft(arg, "-")) {
				if i++; i == len(args) {
					return nil, usageError{strings.Join(slices.Concat([]string{"slotd"}, path[1:]), " "), fmt.Errorf("%s needs a value", arg)}
				}
				flags = append(flags, args[i])
			}
		default:
			if sub := command.Command(arg); sub != nil && rest == nil {
				path, command = append(path, arg), sub
			} else {
				rest = append(rest, arg)
			}
		}
	}
	if len(rest) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(path, flags, rest), nil
}

// takesValue reports whether a flag of a command, or of one below it, has a value after it.
func takesValue(command *cli.Command, name string) bool {
	for _, flag := range command.Flags {
		if valued, ok := flag.(cli.DocGenerationFlag); ok && slices.Contains(flag.Names(), name) {
			return valued.TakesValue()
		}
	}
	return slices.ContainsFunc(command.Subcommands, func(sub *cli.Command) bool { return takesValue(sub, name) })
}

// noArguments is the check of a command that takes none.
func noArguments(c *cli.Context) error {
	if c.Args().Present() {
		return usagef(c, "%s takes no arguments, and was given %q", c.Command.Name, c.Args().First())
	}
	return nil
}
