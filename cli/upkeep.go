package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/internal/inert"
)

// withUpkeep makes the action of a command that works with or without a daemon, and shows its stage while it does.
func withUpkeep[T any](stage string, work func(*cli.Context, daemon.Upkeep) (T, error), show func(*cli.Context, T) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		dir, err := stateDir(c)
		if err != nil {
			return err
		}
		meter := newMeter()
		meter.report(stage, 0, 0)
		outcome, err := work(c, daemon.Upkeep{Dir: dir})
		if meter.close(); err != nil {
			return err
		}
		return show(c, outcome)
	}
}

// printOutcome prints a summary or, with --json, the outcome itself.
func printOutcome[T any](c *cli.Context, outcome T, summary string) error {
	if c.Bool("json") {
		return printJSON(c.App.Writer, outcome)
	}
	_, err := fmt.Fprintln(c.App.Writer, inert.Lines(summary))
	return err
}
