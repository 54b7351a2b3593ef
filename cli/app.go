// Package cli is slotd's command line: flags in, tables and JSON out. Each
// command has a file, and none holds any logic of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

// The exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

func commands() []*cli.Command {
	return slices.Concat(
		group("Run the daemon", serveCommand(), statusCommand(), syncCommand(), stopCommand()),
		group("See what callers say", slotsCommand(), showCommand(), fillCommand(), dumpCommand(), changesCommand(), topCommand()),
		group("Improve the bot", ontologyCommand(), gapsCommand(), reviewCommand(), exportCommand(), reportCommand()),
		group("Decide", append(decideCommands(), decisionsCommand())...),
		group("Look after the state", forgetCommand(), compactCommand(), backupCommand(), checkCommand(), rebuildCommand()),
		group("Without a daemon", induceCommand(), evalCommand(), neighborsCommand(), vectorsCommand()),
	)
}

// group puts commands under one heading of the help.
func group(heading string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = heading
	}
	return commands
}

// Main runs slotd with a process's arguments, and gives its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	app := newApp()
	args, err := flagsFirst(app.Commands, args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return report(err)
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "slotd",
		Usage:     "find the slots and values that a dialogue system's callers really use",
		UsageText: "slotd COMMAND [FLAGS] [ARGUMENTS]",
		Description: "Start with `slotd serve calls/`, then run `slotd slots` in another terminal.\n" +
			"`slotd COMMAND --help` gives a command's flags and examples.",
		Commands:                  commands(),
		CustomAppHelpTemplate:     appHelp,
		DisableSliceFlagSeparator: true, // a path may have a comma
		Action:                    chooseCommand,
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // report does that
	}
	prepare(app.Commands)
	return app
}

// prepare gives every command what all have in common.
func prepare(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError, command.HideHelpCommand = onUsageError, true
		command.CustomHelpTemplate = commandHelp
		if len(command.Subcommands) > 0 {
			command.Action = chooseCommand
			prepare(command.Subcommands)
		} else {
			command.Flags = append(command.Flags, dirFlag())
		}
	}
}

// appHelp keeps the groups in their order, which urfave/cli's own help would sort.
const appHelp = `{{.Name}}: {{.Usage}}

Usage: {{.UsageText}}
{{$group := ""}}{{range .VisibleCommands}}{{if .Category}}{{if ne .Category $group}}{{$group = .Category}}
{{$group}}:
{{end}}  {{printf "%-10s" .Name}} {{.Usage}}
{{end}}{{end}}
{{.Description}}
`

// commandHelp ends with the Description, and so with its examples.
const commandHelp = `{{.HelpName}}: {{.Usage}}

Usage: {{.HelpName}}{{if .VisibleCommands}} COMMAND{{end}} [FLAGS]{{with .ArgsUsage}} {{.}}{{end}}
{{with .VisibleCommands}}
Commands:{{range .}}
  {{.Name}}{{"\t"}}{{.Usage}}{{end}}
{{end}}
Flags:{{range .VisibleFlags}}
  {{.}}{{end}}
{{with .Description}}
{{.}}
{{end}}`

// describe joins a command's description and its examples.
func describe(text string, examples ...string) string {
	return strings.TrimSpace(text + "\n\nExamples:\n  " + strings.Join(examples, "\n  "))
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
	return usagef(c, "%s; the commands are %s", problem, strings.Join(names, ", "))
}

// A usageError is a command line that cannot be right.
type usageError struct {
	command string
	error
}

// usagef gives an error for which slotd exits with status 2, and points to the command's help.
func usagef(c *cli.Context, format string, args ...any) error {
	return usageError{c.Command.HelpName, fmt.Errorf(format, args...)}
}

func onUsageError(c *cli.Context, err error, _ bool) error { return usagef(c, "%w", err) }

// report prints an error with its advice, and gives the exit status.
func report(err error) int {
	var (
		usage    usageError
		refused  *api.Error
		noDaemon *api.NoDaemonError
		noTopic  cli.ExitCoder
	)
	status, advice := exitFailed, ""
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, &usage):
		status, advice = exitUsage, fmt.Sprintf("\nSee `%s --help`.", usage.command)
	case errors.As(err, &refused) && refused.Usage, errors.As(err, &noTopic):
		status = exitUsage
	case errors.As(err, &noDaemon):
		advice = "\nStart one with `slotd serve " + dirArgument(noDaemon.Dir) + "FOLDER`, or rank files once with `slotd induce FILE`."
	}
	fmt.Fprintf(os.Stderr, "slotd: %s%s\n", printableLines(err.Error()), advice)
	return status
}
