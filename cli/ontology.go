package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/ontology"
	"slotd/ontology/bot"
	"slotd/ontology/bot/botfile"
)

func ontologyCommand() *cli.Command {
	return &cli.Command{
		Name:  "ontology",
		Usage: "import the bot's present ontology, or show it",
		Subcommands: []*cli.Command{{
			Name:      "import",
			Usage:     "take the bot's present ontology as the baseline",
			ArgsUsage: "PATH...",
			Description: describe(
				"Each PATH is a file, folder or zip: "+strings.Join(botfile.Formats(), ", ")+".\n"+
					"Together they replace the baseline. Decisions are kept.",
				"slotd ontology import mybot/", "slotd ontology import domain.yml data/", "slotd ontology import OrderBot-LexJson.zip"),
			Flags:  []cli.Flag{jsonFlag()},
			Action: withClient(importOntology),
		}, {
			Name:      "show",
			Usage:     "list the baseline, or what some files hold",
			ArgsUsage: "[PATH...]",
			Description: describe("With a PATH it shows what `import` would read there, and needs no daemon.",
				"slotd ontology show", "slotd ontology show mybot/ --json"),
			Flags:  []cli.Flag{jsonFlag()},
			Action: showOntology,
		}},
	}
}

// readOntology reads the paths in the arguments.
func readOntology(c *cli.Context) (bot.Ontology, error) {
	b, err := botfile.Open(c.Args().Slice()...)
	if err != nil {
		return bot.Ontology{}, err
	}
	notef("Read %s as %s.", counted(len(b.Files), "file"), strings.Join(b.Formats(), " and "))
	printNotes(b.Notes)
	return b.Ontology, nil
}

func printNotes(notes []string) {
	for _, note := range notes {
		notef("Note: %s.", note)
	}
}

// imported is the answer of `ontology import --json`.
type imported struct {
	Format     string               `json:"format"`
	Slots      int                  `json:"slots"`
	Values     int                  `json:"values"`
	Alignments []ontology.Alignment `json:"alignments"`
}

func importOntology(c *cli.Context, client *api.Client) error {
	if !c.Args().Present() {
		return usagef(c, "name the bot's files, folder or zip")
	}
	o, err := readOntology(c)
	if err != nil {
		return err
	}
	done := watchDaemon(c.Context, client)
	_, err = client.Decide(c.Context, ontology.Request{Action: ontology.Import, Baseline: &o})
	if done(); err != nil {
		return err
	}
	baseline, err := client.Baseline(c.Context)
	if err != nil {
		return err
	}
	result := imported{Format: baseline.Format, Slots: len(baseline.Slots), Alignments: baseline.Alignments}
	for _, s := range baseline.Slots {
		result.Values += len(s.Values)
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, result)
	}
	return printImported(c.App.Writer, result)
}

func printImported(w io.Writer, result imported) error {
	slots := newTable("SLOT", ">VALUES", ">CALLS", "FOUND AS")
	for _, a := range result.Alignments {
		if a.Requested {
			a.Name += " (asked for)"
		}
		slots.add(a.Name, number(a.Values), number(a.Calls), a.FoundAs)
	}
	_, err := fmt.Fprintf(w, "The baseline has %s and %s.\n\n%s", counted(result.Slots, "slot"), counted(result.Values, "value"), slots.render(terminalWidth(w)))
	notef("`slotd gaps` lists what callers say that it lacks.")
	return err
}

func showOntology(c *cli.Context) error {
	if !c.Args().Present() {
		return withClient(showBaseline)(c)
	}
	o, err := readOntology(c)
	if err != nil {
		return err
	}
	return printOntology(c, o)
}

func showBaseline(c *cli.Context, client *api.Client) error {
	baseline, err := client.Baseline(c.Context)
	if err != nil {
		return err
	}
	if len(baseline.Slots) == 0 {
		baseline.Slots = []bot.Slot{}
		notef("There is no ontology yet. Give the bot's with `slotd ontology import PATH`.")
	}
	return printOntology(c, baseline.Ontology)
}

func printOntology(c *cli.Context, o bot.Ontology) error {
	if c.Bool("json") {
		return printJSON(c.App.Writer, o)
	}
	if len(o.Slots) == 0 {
		return nil
	}
	slots := newTable("SLOT", "KIND", ">COUNT", "VALUES")
	for _, s := range o.Slots {
		values := make([]string, len(s.Values))
		for i, v := range s.Values {
			values[i] = withOthers(v.Text, v.Synonyms)
		}
		slots.add(withOthers(s.Name, s.Aliases), botSlotKind(s), number(len(values)), strings.Join(values, ", "))
	}
	return slots.print(c.App.Writer)
}

func withOthers(name string, others []string) string {
	if len(others) == 0 {
		return name
	}
	return name + " (" + strings.Join(others, ", ") + ")"
}

func botSlotKind(s bot.Slot) string {
	var kinds []string
	switch {
	case s.Type != "" && s.Builtin != "":
		kinds = append(kinds, string(s.Type)+" ("+s.Builtin+")")
	case s.Type != "":
		kinds = append(kinds, string(s.Type))
	case len(s.Values) > 0:
		kinds = append(kinds, "list")
	case s.Informable:
		kinds = append(kinds, "text")
	}
	if s.Requestable {
		kinds = append(kinds, "asked for")
	}
	return strings.Join(kinds, ", ")
}
