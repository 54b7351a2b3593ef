package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

func forgetCommand() *cli.Command {
	return &cli.Command{
		Name:      "forget",
		Usage:     "take calls out of every count and out of the state's bytes, for good",
		ArgsUsage: "[MORE IDS...]",
		Description: describe("What is forgotten is not stored again, whichever file brings it. The watched files and\n"+
			"earlier backups are not touched. This cannot be undone.",
			"slotd forget --call 7f3a9c --call +441632960123", "slotd forget --before 2027-01-01", "slotd forget --before 90d"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "call", KeepSpace: true, Usage: "forget the call with this `ID`, as its file or dump has it; more ids may follow"},
			&cli.StringFlag{Name: "before", Usage: "forget all that was said before `WHEN`: a date, a time or an age"},
			jsonFlag(),
		},
		Action: withClient(forget),
	}
}

func forget(c *cli.Context, client *api.Client) (err error) {
	request := api.Forget{Calls: slices.Concat(c.StringSlice("call"), c.Args().Slice())}
	if request.Before, err = whenFlag(c, "before"); err != nil {
		return err
	}
	switch {
	case !c.IsSet("call") && (c.Args().Present() || request.Before.IsZero()):
		return usagef(c, "say what to forget, with --call ID or --before WHEN")
	case c.IsSet("call") && c.IsSet("before"):
		return usagef(c, "give --call or --before, not both")
	case slices.Contains(request.Calls, ""):
		return usagef(c, "a call's id cannot be empty")
	}
	done := watchDaemon(c.Context, client)
	forgotten, err := client.Forget(c.Context, request)
	if done(); err != nil {
		return err
	}
	if forgotten.Unknown > 0 {
		notef("Nothing was stored for %s; whatever comes with such an id is left out.", counted(forgotten.Unknown, "id"))
	}
	if !forgotten.Erased {
		notef("The text is being erased from the state's file; `slotd sync` waits for that.")
	}
	return printOutcome(c, forgotten, fmt.Sprintf("Forgot %s; %s gone whole.", counted(forgotten.Utterances, "utterance"), counted(forgotten.Calls, "call")))
}

func retainFlag() cli.Flag {
	return &cli.StringFlag{Name: "retain", DefaultText: "for ever", Usage: "forget each utterance once it is older than `AGE`, such as 90d"}
}

// retention reads --retain.
func retention(c *cli.Context) (time.Duration, error) {
	if !c.IsSet("retain") {
		return 0, nil
	}
	age, err := parseAge(c.String("retain"))
	if err != nil {
		return 0, usagef(c, "--retain %q: %w", c.String("retain"), err)
	}
	return age, nil
}
