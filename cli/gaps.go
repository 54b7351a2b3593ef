package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/ontology"
)

func gapsCommand() *cli.Command {
	return &cli.Command{
		Name:  "gaps",
		Usage: "list what callers say that the bot lacks",
		Description: describe(
			"First comes what the bot's own reading missed, then what most callers say. A value is listed\n"+
				"from three distinct calls on, and never from a sensitive slot.",
			"slotd gaps", "slotd gaps --since 7d", "slotd gaps --json | jq -r '.values[] | [.slot, .value, .calls] | @tsv'"),
		Flags:  []cli.Flag{sinceDayFlag(), allFlag("gap"), jsonFlag()},
		Before: noArguments,
		Action: withClient(listGaps),
	}
}

func sinceDayFlag() cli.Flag {
	return &cli.StringFlag{Name: "since", Usage: "count calls from `WHEN` on: a date, a time or an age such as 7d; its whole day counts, in UTC"}
}

func listGaps(c *cli.Context, client *api.Client) error {
	since, err := whenFlag(c, "since")
	if err != nil {
		return err
	}
	q := ontology.GapsQuery{Since: since, Examples: true}
	if !c.Bool("json") && !c.Bool("all") {
		q.Values = tableGaps
	}
	done := watchDaemon(c.Context, client)
	gaps, err := client.Gaps(c.Context, q)
	if done(); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, gaps)
	}
	return printGaps(c, gaps, since)
}
