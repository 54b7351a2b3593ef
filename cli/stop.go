package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

func stopCommand() *cli.Command {
	return &cli.Command{
		Name:        "stop",
		Usage:       "shut the daemon down, and return when it is done",
		Description: describe("", "slotd stop"),
		Flags:       []cli.Flag{jsonFlag()},
		Before:      noArguments,
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			if err := client.Stop(c.Context); err != nil || !c.Bool("json") {
				return err
			}
			return printJSON(c.App.Writer, struct {
				Stopped bool `json:"stopped"`
			}{true})
		}),
	}
}
