package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/wording"
	"slotd/model"
)

// tableValues is how many values a table lists for each slot.
const tableValues = 8

func slotsCommand() *cli.Command {
	return &cli.Command{
		Name:  "slots",
		Usage: "rank the slots of the stored calls",
		Description: describe("", "slotd slots", "slotd slots --model fusion --all",
			"slotd slots --model repsim:news,repsim:glove --json"),
		Flags:  queryFlags(allFlag("slot")),
		Before: noArguments,
		Action: withClient(func(c *cli.Context, client *api.Client) error {
			q := query(c)
			q.Values, q.Brief = valuesWanted(c), !c.Bool("json") && !c.Bool("all")
			done := watchDaemon(c.Context, client)
			ranking, err := client.Slots(c.Context, q)
			if done(); err != nil {
				return err
			}
			return printRanking(c, ranking)
		}),
	}
}

func allFlag(noun string) cli.Flag {
	return &cli.BoolFlag{Name: "all", Aliases: []string{"a"}, Usage: "list every " + noun + " in the table", DisableDefaultText: true}
}

// valuesWanted is how many of a slot's values printRanking will use; 0 for all.
func valuesWanted(c *cli.Context) int {
	if c.Bool("json") {
		return 0
	}
	return tableValues
}

func printRanking(c *cli.Context, ranking model.Ranking) error {
	if c.Bool("json") {
		return printJSON(c.App.Writer, ranking)
	}
	if !c.Bool("all") {
		ranking = ranking.Brief()
	}
	if len(ranking.Slots)+ranking.Unlisted == 0 {
		notef("%s has found no slots yet.", ranking.Model)
		return nil
	}
	t, hidden := newTable(">#", "SLOT", "KIND", "STATUS", ">SCORE", ">COUNT", "VALUES"), ranking.Unlisted
	// Where nothing is imported or decided, that every slot is new is no news.
	decided := slices.ContainsFunc(ranking.Slots, func(s model.Slot) bool { return s.Status != model.New })
	for i, slot := range slices.Concat(ranking.Slots, ranking.Dormant) {
		if !c.Bool("all") && slot.Minor {
			hidden++
			continue
		}
		if !decided && slot.Status == model.New {
			slot.Status = ""
		}
		t.add(strconv.Itoa(i+1), slot.Name, slotKind(slot), string(slot.Status), fmt.Sprintf("%.2f", slot.Score), number(slot.Count), listValues(slot))
	}
	if len(t.rows) == 1 {
		notef("No slot stands out yet; --all lists the %s.", counted(hidden, "candidate"))
		return nil
	}
	if err := t.print(c.App.Writer); err != nil {
		return err
	}
	if hidden > 0 {
		notef("%s more with --all", number(hidden))
	}
	return nil
}

func slotKind(slot model.Slot) string { return wording.Kind(slot.Kind, slot.Type, slot.Sensitive) }

func listValues(slot model.Slot) string {
	var values []string
	for _, v := range slot.Values {
		if v.Status != model.Rejected || slot.Status == model.Rejected {
			values = append(values, v.Value)
		}
	}
	if more := slot.Distinct - len(slot.Values); more > 0 {
		values = append(values, "+"+number(more))
	}
	return strings.Join(values, ", ")
}
