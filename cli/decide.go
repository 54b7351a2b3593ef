package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/ontology"
)

// A verb is the command for one kind of decision.
type verb struct {
	action      ontology.Action
	args        string // as in the help; those in brackets are optional, and "..." repeats
	usage       string
	description string
	flags       []cli.Flag
	// request is given as many arguments as args allows. Its error is one of usage.
	request func(c *cli.Context, args []string) (ontology.Request, error)
}

func decideCommands() (commands []*cli.Command) {
	for _, v := range verbs() {
		commands = append(commands, &cli.Command{
			Name: string(v.action), ArgsUsage: v.args, Usage: v.usage, Description: v.description,
			Flags: append(v.flags, jsonFlag()), Action: withClient(v.run),
		})
	}
	return commands
}

func verbs() []verb {
	return []verb{{
		action: ontology.Accept, args: "SLOT [VALUE...]", usage: "accept values or synonyms, or a slot with all that is proposed in it",
		description: describe("A slot goes by its name or id. What is accepted goes into `slotd export`.",
			`slotd accept food thai "modern european"`, "slotd accept area"),
		request: slotAndValues,
	}, {
		action: ontology.Reject, args: "SLOT [VALUE...]", usage: "reject values or synonyms, or a slot with all that is proposed in it",
		description: describe("What is rejected is not proposed again. A slot that the bot has loses only its proposals.",
			"slotd reject food cheap", "slotd reject greeting"),
		request: slotAndValues,
	}, {
		action: ontology.Rename, args: "SLOT NAME", usage: "give a new slot another name",
		description: describe("It keeps its id.", "slotd rename people party_size"),
		request: func(_ *cli.Context, args []string) (ontology.Request, error) {
			return ontology.Request{Slot: args[0], Name: args[1]}, nil
		},
	}, {
		action: ontology.Merge, args: "SLOT INTO", usage: "make one slot part of another",
		description: describe("The id of SLOT then leads to INTO.", "slotd merge cuisine food"),
		request: func(_ *cli.Context, args []string) (ontology.Request, error) {
			return ontology.Request{Slot: args[0], To: args[1]}, nil
		},
	}, {
		action: ontology.Split, args: "SLOT NAME VALUE...", usage: "take values out of a slot, into a new one",
		description: describe("", "slotd split food diet vegetarian vegan halal"),
		request:     slotNameAndValues,
	}, {
		action: ontology.Move, args: "SLOT TO VALUE...", usage: "move values to another slot",
		description: describe("", "slotd move food area downtown"),
		request: func(_ *cli.Context, args []string) (ontology.Request, error) {
			return ontology.Request{Slot: args[0], To: args[1], Values: args[2:]}, nil
		},
	}, {
		action: ontology.AddSynonym, args: "SLOT VALUE SYNONYM...", usage: "count other words as a value",
		description: describe("VALUE is accepted with them, if the bot lacks it.", `slotd synonym price cheap inexpensive "low cost"`),
		request:     slotNameAndValues,
	}, {
		action: ontology.Add, args: "SLOT VALUE...", usage: "add values that are not proposed, or a new slot",
		description: describe("They are accepted, and are counted in the stored calls and in those to come.",
			"slotd add food peruvian", "slotd add --new seating indoors outdoors"),
		flags: []cli.Flag{&cli.BoolFlag{Name: "new", Usage: "make a slot called SLOT", DisableDefaultText: true}},
		request: func(c *cli.Context, args []string) (ontology.Request, error) {
			if c.Bool("new") {
				return ontology.Request{Name: args[0], Values: args[1:]}, nil
			}
			return slotAndValues(c, args)
		},
	}, {
		action: ontology.Mark, args: "SLOT sensitive|not-sensitive", usage: "withhold a slot's values, or stop withholding them",
		description: describe("The values of a sensitive slot stay out of proposals, exports, reports and changes.",
			"slotd mark guest sensitive", "slotd mark name not-sensitive"),
		request: markRequest,
	}, {
		action: ontology.Undo, args: "[NUMBER]", usage: "take back the last decision, or one by its number",
		description: describe("`slotd decisions` gives the numbers. An import is a decision too.", "slotd undo", "slotd undo 12"),
		request:     undoRequest,
	}}
}

func slotAndValues(_ *cli.Context, args []string) (ontology.Request, error) {
	return ontology.Request{Slot: args[0], Values: args[1:]}, nil
}

func slotNameAndValues(_ *cli.Context, args []string) (ontology.Request, error) {
	return ontology.Request{Slot: args[0], Name: args[1], Values: args[2:]}, nil
}

func markRequest(_ *cli.Context, args []string) (ontology.Request, error) {
	if args[1] != "sensitive" && args[1] != "not-sensitive" {
		return ontology.Request{}, fmt.Errorf("a mark is sensitive or not-sensitive, and not %q", args[1])
	}
	return ontology.Request{Slot: args[0], Sensitive: args[1] == "sensitive"}, nil
}

func undoRequest(_ *cli.Context, args []string) (r ontology.Request, err error) {
	if len(args) == 0 {
		return r, nil
	}
	if r.Number, err = strconv.Atoi(args[0]); err != nil || r.Number < 1 {
		return r, errors.New("give a decision's number; `slotd decisions` lists them")
	}
	return r, nil
}

// takes reports whether the verb can have so many arguments.
func (v verb) takes(args int) bool {
	named := len(strings.Fields(v.args))
	return args >= named-strings.Count(v.args, "[") && (args <= named || strings.Contains(v.args, "..."))
}

func (v verb) run(c *cli.Context, client *api.Client) error {
	if !v.takes(c.NArg()) {
		return usagef(c, "%s takes %s, and was given %s", v.action, v.args, counted(c.NArg(), "argument"))
	}
	request, err := v.request(c, c.Args().Slice())
	if err != nil {
		return usagef(c, "%w", err)
	}
	request.Action = v.action
	done := watchDaemon(c.Context, client)
	decided, err := client.Decide(c.Context, request)
	if done(); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, decided)
	}
	_, err = fmt.Fprintf(c.App.Writer, "Decision %d: %s\n", decided.Number, inert.Line(decided.Summary))
	return err
}
