package cli

import (
	"strconv"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
)

// minutes is the layout of the times in a log, which are local.
const minutes = "2006-01-02 15:04"

func decisionsCommand() *cli.Command {
	return &cli.Command{
		Name:        "decisions",
		Usage:       "list the decisions, oldest first",
		Description: describe("", "slotd decisions", "slotd decisions --json | jq '.decisions[-1]'"),
		Flags:       []cli.Flag{jsonFlag()},
		Before:      noArguments,
		Action:      withClient(listDecisions),
	}
}

func listDecisions(c *cli.Context, client *api.Client) error {
	done := watchDaemon(c.Context, client)
	log, err := client.Decisions(c.Context)
	if done(); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, struct {
			Decisions []api.Decided `json:"decisions"`
		}{log})
	}
	if len(log) == 0 {
		notef("Nothing is decided yet; `slotd gaps` lists the proposals.")
		return nil
	}
	t := newTable(">#", "WHEN", "STATUS", "DECISION")
	for _, d := range log {
		var status string
		if d.Undone {
			status = "undone"
		}
		t.add(strconv.Itoa(d.Number), d.Time.Local().Format(minutes), status, d.Summary)
	}
	return t.print(c.App.Writer)
}
