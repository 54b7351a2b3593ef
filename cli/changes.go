package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/internal/wording"
	"slotd/ontology"
)

func changesCommand() *cli.Command {
	return &cli.Command{
		Name:  "changes",
		Usage: "list new slots, new values and surges, or follow them",
		Description: describe("With --follow and --json, each change is an object on a line of its own.\n"+
			"`slotd serve --on-change COMMAND` runs a command for each.",
			"slotd changes --since 24h", "slotd changes --follow", "slotd changes --follow --json --after 120"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "list what was noticed from `WHEN` on: a date, a time or an age such as 12h"},
			&cli.IntFlag{Name: "after", Usage: "list the changes after number `N`"},
			&cli.BoolFlag{Name: "follow", Aliases: []string{"f"}, Usage: "go on until Ctrl-C, or until the daemon stops", DisableDefaultText: true},
			jsonFlag(),
		},
		Before: noArguments,
		Action: withClient(listChanges),
	}
}

func listChanges(c *cli.Context, client *api.Client) error {
	since, err := whenFlag(c, "since")
	if err != nil {
		return err
	}
	q := api.ChangesQuery{After: c.Int("after")}
	if q.After < 0 {
		return usagef(c, "--after takes a change's number, or 0 for all")
	}
	done := watchDaemon(c.Context, client)
	changes, err := client.Changes(c.Context, q)
	if done(); err != nil {
		return err
	}
	if c.Bool("follow") {
		return followChanges(c, client, changes, since)
	}
	if changes = noticedSince(changes, since); c.Bool("json") {
		return printJSON(c.App.Writer, struct {
			Changes []ontology.Change `json:"changes"`
		}{changes})
	}
	if len(changes) == 0 {
		notef("No changes.")
	}
	return printChanges(c.App.Writer, changes)
}

// followChanges prints the changes so far, and then each new one.
func followChanges(c *cli.Context, client *api.Client, changes []ontology.Change, since time.Time) (err error) {
	write := printChanges
	if c.Bool("json") {
		write = func(w io.Writer, changes []ontology.Change) error { return printJSON(w, changes...) }
	}
	for q := (api.ChangesQuery{After: c.Int("after"), Wait: true}); err == nil; changes, err = client.Changes(c.Context, q) {
		if len(changes) > 0 {
			q.After = changes[len(changes)-1].Number
		}
		if err := write(c.App.Writer, noticedSince(changes, since)); err != nil {
			return err
		}
	}
	switch _, unanswered := client.Status(c.Context); {
	case unanswered == nil:
		return err
	case c.Err() == nil:
		notef("The daemon has stopped.")
	}
	return nil
}

func noticedSince(changes []ontology.Change, since time.Time) []ontology.Change {
	return slices.DeleteFunc(changes, func(change ontology.Change) bool { return change.Time.Before(since) })
}

// printChanges is no table, so that lines printed hours apart are aligned.
func printChanges(w io.Writer, changes []ontology.Change) error {
	var out strings.Builder
	for _, change := range changes {
		kind, news := wording.Change(change)
		fmt.Fprintf(&out, "%4d  %s  %-9s  %s\n", change.Number, change.Time.Local().Format(minutes), kind, inert.Line(news))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
