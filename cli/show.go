package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/internal/wording"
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
	var out strings.Builder
	out.WriteString(inert.Lines(heading(d)))
	width := terminalWidth(w)
	for _, t := range []*table{valueTable(d), evidenceTable("CONTEXT", d.Contexts), evidenceTable("PROMPT", d.Prompts), evidenceTable("FRAME", d.Frames)} {
		if len(t.rows) > 1 {
			out.WriteString("\n" + t.render(width))
		}
	}
	if len(d.Terms) > 0 {
		terms := newTable("TERM", ">VALUE", ">ADDS", "MEANING")
		for _, term := range d.Terms {
			terms.add(term.Name, fmt.Sprintf("%.4g", term.Value), fmt.Sprintf("%+.3f", term.Adds), term.Note)
		}
		fmt.Fprintf(&out, "\nScore %.3f = %s\n%s", d.Score, d.Formula, terms.render(width))
	}
	_, err := io.WriteString(w, out.String())
	if more := d.Distinct - len(d.Values); more > 0 {
		notef("%s with --all", counted(more, "more value"))
	}
	return err
}

func heading(d model.Detail) string {
	name := d.Name
	if about := slices.DeleteFunc([]string{d.ID, slotKind(d.Slot), string(d.Status)}, func(s string) bool { return s == "" }); len(about) > 0 {
		name += " (" + strings.Join(about, ", ") + ")"
	}
	switch {
	case d.Status == model.Dormant:
		return name + ": not found in the stored calls at present. It has its id and name back if it returns.\n"
	case d.Rank == 0:
		return name + ": nobody has mentioned it.\n"
	}
	text := fmt.Sprintf("%s: %d of %s under %s, with %s of %s\n",
		name, d.Rank, number(d.Of), d.Model, counted(d.Count, "mention"), counted(d.Distinct, "value"))
	if a := d.Activity; a != nil && a.Calls > 0 {
		text += fmt.Sprintf("In %s, from %s to %s", counted(a.Calls, "call"), day(a.First), day(a.Last))
		if a.Trend.Direction != model.Unknown {
			text += "; " + string(a.Trend.Direction)
		}
		text += "\n"
	}
	return text
}

func valueTable(d model.Detail) *table {
	t := newTable("VALUE", ">COUNT", ">CALLS", "LAST SEEN", "TREND", "STATUS", "ALSO SAID")
	for _, v := range d.Values {
		var calls, last, direction, status, forms string
		if v.Activity != nil {
			calls, last, direction = number(v.Calls), day(v.Last), wording.Trend(v.Trend)
		}
		if v.Status != model.New || d.Status != model.New {
			status = string(v.Status)
		}
		if at := slices.IndexFunc(d.Variants, func(other model.Variant) bool { return other.Value == v.Value }); at >= 0 {
			forms = strings.Join(d.Variants[at].Forms, ", ")
		}
		t.add(v.Value, number(v.Count), calls, last, direction, status, forms)
	}
	return t
}

func evidenceTable(heading string, evidence []model.Evidence) *table {
	t := newTable(heading, ">SEEN")
	for _, e := range evidence {
		t.add(e.Text, number(e.Count))
	}
	return t
}
