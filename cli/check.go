package cli

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "verify the state's file and recount everything",
		Description: describe("It works with or without a daemon, changes nothing, and exits with status 1 if it finds a problem.",
			"slotd check", "slotd check --dir backups/monday"),
		Flags:  []cli.Flag{jsonFlag()},
		Before: noArguments,
		Action: withUpkeep("checking",
			func(c *cli.Context, u daemon.Upkeep) (api.Checked, error) { return u.Check(c.Context) }, printChecked),
	}
}

func printChecked(c *cli.Context, checked api.Checked) error {
	if len(checked.Problems) == 0 {
		return printOutcome(c, checked, "The state is sound: "+counted(checked.Utterances, "utterance")+" in "+counted(checked.Calls, "call")+".")
	}
	failure := errors.New(strings.Join(checked.Problems, "\n") +
		"\nStop the daemon, if one runs, and try `slotd rebuild`. If that cannot mend it, restore a backup.")
	if c.Bool("json") {
		return errors.Join(printJSON(c.App.Writer, checked), failure)
	}
	return failure
}
