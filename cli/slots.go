package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/model"
)

const (
	tableSlots  = 20
	tableValues = 8 // for each slot
)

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
			q.Values = valuesWanted(c)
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
	if len(ranking.Slots) == 0 {
		notef("%s has found no slots yet.", ranking.Model)
		return nil
	}
	slots := ranking.Slots
	if !c.Bool("all") {
		slots = slots[:min(len(slots), tableSlots)]
	}
	t := newTable(">#", "SLOT", ">SCORE", ">COUNT", "VALUES")
	for i, slot := range slots {
		t.add(strconv.Itoa(i+1), slot.Name, fmt.Sprintf("%.2f", slot.Score), number(slot.Count), listValues(slot))
	}
	if err := t.print(c.App.Writer); err != nil {
		return err
	}
	if more := len(ranking.Slots) - len(slots); more > 0 {
		notef("%s more with --all", number(more))
	}
	return nil
}

func listValues(slot model.Slot) string {
	var values []string
	for _, v := range slot.Values {
		values = append(values, v.Value)
	}
	if more := slot.Distinct - len(values); more > 0 {
		values = append(values, "+"+number(more))
	}
	return strings.Join(values, ", ")
}
