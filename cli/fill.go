package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/ingest"
	"slotd/ingest/scrub"
	"slotd/model"
	"slotd/speech"
)

func fillCommand() *cli.Command {
	return &cli.Command{
		Name:      "fill",
		Usage:     "give the slots and values of new utterances, without storing them",
		ArgsUsage: "TEXT... | FILE",
		Description: describe("A single argument that names a file, or is -, is read as input. Anything else is one utterance.",
			`slotd fill "a cheap thai place in the north"`,
			`slotd fill --prompt "Where are you leaving from?" boston`,
			"slotd fill new-calls.jsonl --json"),
		Flags: append(queryFlags(
			allFlag("slot"),
			&cli.StringFlag{Name: "prompt", Usage: "take the utterance as the answer to `TEXT`"},
			&cli.StringFlag{Name: "file", Aliases: []string{"f"}, Usage: "read the utterances from `FILE`"},
		), inputFlags()...),
		Action: withClient(fill),
	}
}

func fill(c *cli.Context, client *api.Client) error {
	utterances, id, err := fillInput(c)
	if err != nil {
		return err
	}
	done := watchDaemon(c.Context, client)
	answers, err := client.Fill(c.Context, utterances, query(c))
	if done(); err != nil {
		return err
	}
	for i := range answers {
		answers[i].ID, answers[i].Text = id(i), utterances[i].Text
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, answers...)
	}
	if !c.Bool("all") {
		q := query(c)
		q.Values, q.Brief = 1, true
		ranking, err := client.Slots(c.Context, q)
		if err != nil {
			return err
		}
		leaveOutMinor(answers, ranking)
	}
	if len(answers) == 1 && len(answers[0].Slots) == 0 {
		notef("No slot is mentioned.")
		return nil
	}
	return mentionTable(answers).print(c.App.Writer)
}

// leaveOutMinor keeps to the slots that `slotd slots` shows, unless it shows none.
func leaveOutMinor(answers []model.Mentions, ranking model.Ranking) {
	shown := make(map[string]bool)
	for _, slot := range ranking.Slots {
		if slot.Kind != "" && !slot.Minor {
			shown[slot.Name] = true
		}
	}
	for i := 0; i < len(answers) && len(shown) > 0; i++ {
		answers[i].Slots = slices.DeleteFunc(answers[i].Slots, func(m speech.SlotValue) bool { return !shown[m.Slot] })
	}
}

// fillInput gives the utterances to tag, and the id of each.
func fillInput(c *cli.Context) ([]speech.Utterance, func(int) string, error) {
	path := c.String("file")
	switch {
	case path != "" && c.Args().Present():
		return nil, nil, usagef(c, "give either --file or a text")
	case path == "" && !c.Args().Present():
		return nil, nil, usagef(c, "give a text, a file, or - for standard input")
	case c.NArg() == 1 && namesFile(c.Args().First()):
		path = c.Args().First()
	case path == "":
		u := speech.Utterance{Text: strings.Join(c.Args().Slice(), " "), Prompt: c.String("prompt")}
		scrub.Utterance(&u)
		return []speech.Utterance{u}, func(i int) string { return strconv.Itoa(i + 1) }, nil
	}
	if c.IsSet("prompt") {
		return nil, nil, usagef(c, "--prompt goes with a text; a file's records have their own")
	}
	meter := newMeter()
	input, err := readFiles(c, meter, path)
	if meter.close(); err != nil {
		return nil, nil, err
	}
	noteSkipped(input)
	return input.Utterances, input.ID, nil
}

// namesFile also holds for a mistyped path, which must not be tagged as if somebody had said it.
// A folder needs a slash, since "calls" is a word too.
func namesFile(arg string) bool {
	if info, err := os.Stat(arg); arg == ingest.Stdin || err == nil && (!info.IsDir() || strings.Contains(arg, "/")) {
		return true
	}
	return !strings.Contains(arg, " ") && slices.Contains([]string{".jsonl", ".json", ".txt", ".log", ".csv", ".tsv", ".xml", ".conll", ".gz"}, filepath.Ext(arg))
}

func mentionTable(answers []model.Mentions) *table {
	if len(answers) == 1 {
		t := newTable("SLOT", "VALUE")
		for _, m := range answers[0].Slots {
			t.add(m.Slot, m.Value)
		}
		return t
	}
	t := newTable("ID", "TEXT", "SLOTS")
	for _, answer := range answers {
		var mentions []string
		for _, m := range answer.Slots {
			mentions = append(mentions, m.Slot+"="+m.Value)
		}
		t.add(answer.ID, answer.Text, strings.Join(mentions, ", "))
	}
	return t
}
