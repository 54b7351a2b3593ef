package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/cli/screen"
	"slotd/daemon/api"
)

func topCommand() *cli.Command {
	return &cli.Command{
		Name:        "top",
		Usage:       "watch the daemon, the slots and the changes, live",
		Description: describe("The slots that gained most calls in the last minute come first. Press q to quit.", "slotd top"),
		Before:      noArguments,
		Action: onScreen("`slotd status` and `slotd changes --follow`", func(c *cli.Context, client *api.Client) error {
			return screen.Top(c.Context, client)
		}),
	}
}
