package cli

import (
	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
)

func compactCommand() *cli.Command {
	return &cli.Command{
		Name:  "compact",
		Usage: "give the state's free space back to the file system",
		Description: describe("It needs room for a second copy of the state. Queries go on meanwhile, and new calls wait.",
			"slotd compact"),
		Flags:  []cli.Flag{jsonFlag()},
		Before: noArguments,
		Action: withUpkeep("compacting",
			func(c *cli.Context, u daemon.Upkeep) (api.Compacted, error) { return u.Compact(c.Context) },
			func(c *cli.Context, size api.Compacted) error {
				return printOutcome(c, size, "The state went from "+humanize.Bytes(uint64(size.Before))+" to "+humanize.Bytes(uint64(size.After))+".")
			}),
	}
}
