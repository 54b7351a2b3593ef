package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
)

func rebuildCommand() *cli.Command {
	return &cli.Command{
		Name:  "rebuild",
		Usage: "derive all counts again from the stored utterances",
		Description: describe("Decisions, ids and read positions are kept. With no daemon running it also mends a file\n"+
			"whose counts or index are damaged. If the utterances themselves are, it changes nothing.",
			"slotd check || slotd rebuild"),
		Flags:  []cli.Flag{jsonFlag()},
		Before: noArguments,
		Action: withUpkeep("rebuilding",
			func(c *cli.Context, u daemon.Upkeep) (api.Rebuilt, error) { return u.Rebuild(c.Context) },
			func(c *cli.Context, r api.Rebuilt) error {
				return printOutcome(c, r, "Rebuilt from "+counted(r.Utterances, "utterance")+" in "+counted(r.Calls, "call")+".")
			}),
	}
}
