package cli

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/internal/inert"
	"slotd/speech"
)

// inspected is how many records inspect reads, unless it is to show more.
const inspected = 10_000

func inspectCommand() *cli.Command {
	return &cli.Command{
		Name:      "inspect",
		Usage:     "show a file's format, and its first utterances as they would be stored",
		ArgsUsage: "FILE...",
		Description: describe("Use it to try a log and the flags that it needs before the daemon reads it. It stores nothing.\n"+
			"A FILE may be a folder, or - for standard input.",
			"slotd inspect calls/monday.csv",
			"slotd inspect --column text=Said --caller spk_1 export.tsv.gz",
			"slotd inspect --all --json tracker.json"),
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 10, Usage: "show the first `N` utterances"},
			&cli.BoolFlag{Name: "all", Usage: "read to the end, and show every utterance", DisableDefaultText: true},
			jsonFlag(),
		}, inputFlags()...),
		Action: inspect,
	}
}

// An inspection is what inspect prints.
type inspection struct {
	Format     string            `json:"format"` // of the first file
	Files      []ingest.File     `json:"files"`
	Count      int               `json:"count"`
	Complete   bool              `json:"complete"` // the counts are of all the input
	Utterances []json.RawMessage `json:"utterances"`
	Rejected   []ingest.Rejected `json:"rejected"`
	Passed     []ingest.Passed   `json:"passed"`
}

func inspect(c *cli.Context) error {
	options, err := readOptions(c)
	switch {
	case err != nil:
		return err
	case !c.Args().Present():
		return usagef(c, "give a file, as in `slotd inspect calls.csv`")
	case c.Int("limit") < 0:
		return usagef(c, "--limit must not be negative")
	case !c.Bool("all"):
		options.Most = max(inspected, c.Int("limit"))
	}
	input, err := ingest.ReadFiles(c.Context, c.Args().Slice(), options)
	if err != nil {
		return err
	}
	shown := input.Utterances
	if !c.Bool("all") {
		shown = shown[:min(len(shown), c.Int("limit"))]
	}
	veil := ingest.NewVeil([]byte(rand.Text())) // a state has a key of its own
	for i := range shown {
		veil.Hide(&shown[i])
	}
	if c.Bool("json") {
		err = printJSON(c.App.Writer, newInspection(input, shown))
	} else {
		err = printInspection(c.App.Writer, input, shown)
		noteSkipped(input)
	}
	if err == nil && len(input.Utterances) == 0 && len(input.Rejected) > 0 {
		return errors.New("no record could be read")
	}
	return err
}

func newInspection(input *ingest.Collection, shown []speech.Utterance) inspection {
	answer := inspection{
		Files: append([]ingest.File{}, input.Files...), Count: len(input.Utterances), Complete: !input.Stopped, Utterances: []json.RawMessage{},
		Rejected: append([]ingest.Rejected{}, input.Rejected...), Passed: append([]ingest.Passed{}, input.Passed...),
	}
	if len(input.Files) > 0 {
		answer.Format = input.Files[0].Format
	}
	for i := range shown {
		answer.Utterances = append(answer.Utterances, format.AppendNative(nil, &shown[i]))
	}
	return answer
}

func printInspection(w io.Writer, input *ingest.Collection, shown []speech.Utterance) error {
	var out strings.Builder
	for _, file := range input.Files[:min(len(input.Files), listedProblems)] {
		fmt.Fprintln(&out, inert.Line(file.Path+": "+describeFormat(file.Description)))
	}
	if more := len(input.Files) - listedProblems; more > 0 {
		fmt.Fprintf(&out, "and %s\n", counted(more, "more file"))
	}
	count := counted(len(input.Utterances), "utterance")
	if input.Stopped {
		count = "At least " + count
	}
	fmt.Fprintln(&out, count)
	for i := range shown {
		fmt.Fprint(&out, "\n", utteranceTable(&shown[i]).render(terminalWidth(w)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func describeFormat(d format.Description) string {
	parts := []string{d.Format}
	if d.Gzip {
		parts = append(parts, "gzipped")
	}
	if d.UTF16 {
		parts = append(parts, "UTF-16")
	}
	for _, field := range format.Fields() {
		if heading, has := d.Columns[field]; has {
			parts = append(parts, fmt.Sprintf("%s from %q", field, heading))
		}
	}
	return strings.Join(parts, ", ")
}

// utteranceTable gives a line for each thing that is known of an utterance.
func utteranceTable(u *speech.Utterance) *table {
	t := newTable("", "")
	add := func(name string, values ...string) {
		if text := strings.Join(values, "; "); text != "" {
			t.add(name, text)
		}
	}
	add("call", u.Call)
	add("id", u.ID)
	if !u.Time.IsZero() {
		add("time", u.Time.Format(time.RFC3339))
	}
	add("prompt", u.Prompt)
	if add("text", u.Text); u.Text == "" {
		add("text", "(nothing recognised)")
	}
	var hypotheses, frames []string
	for _, h := range u.NBest {
		hypotheses = append(hypotheses, h.Text)
	}
	for _, frame := range u.Frames {
		frames = append(frames, frame.Name+"="+frame.Filler)
	}
	add("n-best", hypotheses...)
	add("frames", frames...)
	add("understood", describeReading(u.Understood)...)
	return t
}

func describeReading(reading *speech.Reading) (parts []string) {
	if reading == nil {
		return nil
	}
	if reading.Intent != "" {
		parts = append(parts, reading.Intent)
	}
	if reading.Missed {
		parts = append(parts, "missed")
	}
	for _, slot := range reading.Slots {
		parts = append(parts, slot.Slot+"="+slot.Value)
	}
	return parts
}
