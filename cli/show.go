package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/model"
)

const shownValues = 20

func showCommand() *cli.Command {
	return &cli.Command{
		Name:        "show",
		Usage:       "give a slot's values, and why it ranks where it does",
		ArgsUsage:   "SLOT",
		Description: describe("", "slotd show food", "slotd show Expensiveness --model fusion --json"),
		Flags:       queryFlags(allFlag("value")),
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			if !c.Args().Present() {
				return usagef(c, "name a slot; `slotd slots` lists them")
			}
			q := query(c)
			if !c.Bool("json") && !c.Bool("all") {
				q.Values = shownValues
			}
			done := watchDaemon(c.Context, client)
			detail, err := client.Show(c.Context, strings.Join(c.Args().Slice(), " "), q)
			if done(); err != nil {
				return err
			}
			if c.Bool("json") {
				return printJSON(c.App.Writer, detail)
			}
			return printDetail(c.App.Writer, detail)
		}),
	}
}

func printDetail(w io.Writer, d model.Detail) error {
	terms := newTable("TERM", ">VALUE", ">ADDS", "MEANING")
	for _, term := range d.Terms {
		terms.add(term.Name, fmt.Sprintf("%.4g", term.Value), fmt.Sprintf("%+.3f", term.Adds), term.Note)
	}
	values := newTable("VALUE", ">COUNT")
	for _, v := range d.Values {
		values.add(v.Value, number(v.Count))
	}
	width := terminalWidth(w)
	_, err := fmt.Fprintf(w, "%s: %d of %s under %s, with %s of %s\n\nScore %.3f = %s\n%s\n%s",
		printable(d.Name), d.Rank, number(d.Of), printable(d.Model), counted(d.Count, "mention"), counted(d.Distinct, "value"),
		d.Score, d.Formula, terms.render(width), values.render(width))
	if more := d.Distinct - len(d.Values); more > 0 {
		notef("%s more with --all", number(more))
	}
	return err
}
