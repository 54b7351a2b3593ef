package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

func dumpCommand() *cli.Command {
	return &cli.Command{
		Name:  "dump",
		Usage: "print the stored utterances, as native input",
		Description: describe("They are as stored: normalised, masked, and each with a time. The output is always JSON Lines.",
			"slotd dump > stored.jsonl", "slotd dump | slotd induce --model fusion -"),
		Flags:  []cli.Flag{jsonFlag()},
		Before: noArguments,
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			return client.Dump(c.Context, c.App.Writer)
		}),
	}
}
