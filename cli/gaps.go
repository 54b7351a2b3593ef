package cli

import (
	"time"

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

// fetchOverview asks for the ontology, narrowed by the sinceDayFlag.
func fetchOverview(c *cli.Context, client *api.Client, examples bool) (o ontology.Overview, since time.Time, err error) {
	if since, err = whenFlag(c, "since"); err != nil {
		return o, since, err
	}
	defer watchDaemon(c.Context, client)()
	o, err = client.Overview(c.Context, ontology.GapsQuery{Since: since, Examples: examples})
	return o, since, err
}

func listGaps(c *cli.Context, client *api.Client) error {
	overview, since, err := fetchOverview(c, client, true)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, overview.Gaps)
	}
	return printGaps(c, overview, since)
}
