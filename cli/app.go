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
	"syscall"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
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
		group("Without a daemon", inspectCommand(), induceCommand(), evalCommand(), neighborsCommand(), vectorsCommand()),
		group("Set up", demoCommand(), configCommand(), completionCommand(), manCommand(), versionCommand(), completeCommand()),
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

	err := execute(ctx, args)
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	return report(err)
}

// execute runs one command line.
func execute(ctx context.Context, args []string) error {
	app := newApp()
	args, err := flagsFirst(app.Commands, args)
	if err != nil {
		return err
	}
	return app.RunContext(ctx, args)
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "slotd",
		Usage:     "find the slots and values that a dialogue system's callers really use",
		UsageText: "slotd COMMAND [FLAGS] [ARGUMENTS]",
		Description: describe("Start with `slotd serve calls/`, then run `slotd slots` in another terminal.\n"+
			"`slotd COMMAND --help` gives a command's flags and examples.",
			"slotd demo", "slotd serve calls/", "slotd slots"),
		Commands:                  commands(),
		HideHelpCommand:           true, // flagsFirst turns it into --help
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
			command.Description = describe(command.Description, firstExamples(command.Subcommands)...)
		} else if usesState(command) {
			command.Flags = append(command.Flags, stateFlags()...)
		}
	}
}

func usesState(command *cli.Command) bool {
	return !slices.Contains([]string{"demo", "completion", "man", "version", "__complete"}, command.Name)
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

// An exitStatus ends slotd with that status. The command has already said why.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// report prints an error with its advice, and gives the exit status.
func report(err error) int {
	var (
		told     exitStatus
		usage    usageError
		refused  *api.Error
		noDaemon *api.NoDaemonError
	)
	status, advice := exitFailed, ""
	switch {
	case err == nil:
		return exitDone
	case errors.As(err, &told):
		return int(told)
	case errors.As(err, &usage):
		status, advice = exitUsage, fmt.Sprintf("\nSee `%s --help`.", usage.command)
	case errors.As(err, &refused) && refused.Usage:
		status = exitUsage
	case errors.As(err, &noDaemon):
		advice = "\nStart one with `slotd serve " + dirArgument(noDaemon.Dir) + "FOLDER`, or rank files once with `slotd induce FILE`."
	}
	fmt.Fprintf(os.Stderr, "slotd: %s%s\n", inert.Lines(err.Error()), advice)
	return status
}
