package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/daemon/api"
	"slotd/internal/inert"
	"slotd/model"
	"slotd/ontology/bot/botfile"
)

// completionPatience is how long a prompt may hang on a daemon that is busy.
const completionPatience = 2 * time.Second

// completeCommand is what the scripts of `slotd completion` run. Its last argument is the word at the cursor.
func completeCommand() *cli.Command {
	return &cli.Command{Name: "__complete", Hidden: true, Action: complete}
}

// An offer is what may stand at the cursor.
type offer struct {
	files      bool
	lead       string // what all candidates begin with, such as "--model="
	candidates []candidate
}

type candidate struct{ word, note string }

func offerOf[S ~string](words ...S) (o offer) {
	for _, word := range words {
		o.candidates = append(o.candidates, candidate{word: string(word)})
	}
	return o
}

func complete(c *cli.Context) error {
	words := c.Args().Slice()
	if len(words) == 0 {
		words = []string{""}
	}
	var cancel func()
	c.Context, cancel = context.WithTimeout(c.Context, completionPatience)
	defer cancel()
	before, word := words[:len(words)-1], words[len(words)-1]
	if len(before) > 0 && before[0] == "help" {
		before = before[1:]
	}
	line := splitLine(newApp().Commands, before)
	o := line.offer(line.context(c), word)
	out := []string{"words"}
	if o.files {
		out[0] = "files"
	}
	for _, one := range o.candidates {
		if whole := o.lead + one.word; strings.HasPrefix(whole, word) && whole == inert.Line(whole) {
			out = append(out, strings.TrimSuffix(whole+"\t"+inert.Line(one.note), "\t"))
		}
	}
	_, err := fmt.Fprintln(c.App.Writer, strings.Join(out, "\n"))
	return err
}

// context gives the command's context with the flags typed so far. It skips what is wrong, as such a line may well be.
func (l commandLine) context(parent *cli.Context) *cli.Context {
	set := flag.NewFlagSet(l.command.Name, flag.ContinueOnError)
	set.SetOutput(io.Discard)
	for _, f := range l.command.Flags {
		_ = f.Apply(set)
	}
	for i, word := range l.flags {
		l.flags[i] = expandHome(word)
	}
	_ = set.Parse(l.flags)
	return cli.NewContext(parent.App, set, parent)
}

func (l commandLine) offer(c *cli.Context, word string) (o offer) {
	name, value, joined := strings.Cut(word, "=")
	switch {
	case l.waiting != "":
		return l.flagValues(c, l.waiting, word)
	case strings.HasPrefix(word, "-") && joined:
		o = l.flagValues(c, name, value)
		o.lead = name + "=" + o.lead
	case strings.HasPrefix(word, "-"):
		for _, f := range append(l.command.VisibleFlags(), cli.HelpFlag) {
			o.candidates = append(o.candidates, candidate{dashed(f.Names()[0]), flagUsage(f.(cli.DocGenerationFlag))})
		}
	case len(l.command.Subcommands) > 0:
		for _, sub := range l.command.VisibleCommands() {
			o.candidates = append(o.candidates, candidate{sub.Name, sub.Usage})
		}
	default:
		return l.arguments(c)
	}
	return o
}

func (l commandLine) flagValues(c *cli.Context, arg, value string) (o offer) {
	f := findFlag(l.command, arg)
	if f == nil {
		return o
	}
	switch name := f.Names()[0]; {
	case name == "model":
		return offerModels(c, value)
	case name == "vectors":
		o = offerVectors(c)
		o.files = true
	case name == "format" && l.command.Name == "export":
		return offerOf(botfile.Formats()...)
	default:
		return offerFor(c, placeholder(f))
	}
	return o
}

// arguments reads from a command's ArgsUsage what its next argument is.
func (l commandLine) arguments(c *cli.Context) offer {
	if slices.Equal(l.path, []string{"vectors", "remove"}) {
		return offerVectors(c)
	}
	names := strings.Fields(l.command.ArgsUsage)
	if len(names) == 0 {
		return offer{}
	}
	name := names[min(len(l.rest), len(names)-1)]
	if slices.Contains(names, "|") { // of two forms, only the last can be completed
		name = names[len(names)-1]
	} else if len(l.rest) >= len(names) && !strings.Contains(name, "...") {
		return offer{}
	}
	return offerFor(c, strings.Trim(name, "[]."))
}

// offerFor gives what a placeholder of the help stands for.
func offerFor(c *cli.Context, placeholder string) offer {
	switch {
	case slices.Contains([]string{"SLOT", "INTO", "TO"}, placeholder):
		return offerSlots(c)
	case strings.Contains(placeholder, "|"):
		return offerOf(strings.Split(placeholder, "|")...)
	}
	return offer{files: namesPath(placeholder)}
}

// offerModels completes the last of a list of models, or the vectors after its colon.
func offerModels(c *cli.Context, value string) offer {
	o, lead := offerOf(model.Kinds()...), value[:strings.LastIndexAny(value, ",:")+1]
	if strings.HasSuffix(lead, ":") {
		o = offerVectors(c)
	}
	o.lead = lead
	return o
}

// offerSlots gives nothing if no daemon answers.
func offerSlots(c *cli.Context) (o offer) {
	dir, err := stateDir(c)
	if err != nil {
		return o
	}
	ranking, _ := api.NewClient(dir).Slots(c.Context, api.Query{Model: cmp.Or(c.String("model"), c.String("m")), Values: 1})
	for _, slot := range ranking.Slots {
		o.candidates = append(o.candidates, candidate{slot.Name, counted(slot.Count, "mention")})
	}
	return o
}

func offerVectors(c *cli.Context) (o offer) {
	dir, err := stateDir(c)
	if err != nil {
		return o
	}
	names, _ := daemon.Library(dir).Names()
	return offerOf(names...)
}
