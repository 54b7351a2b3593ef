package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/index"
)

func vectorsCommand() *cli.Command {
	return &cli.Command{
		Name:        "vectors",
		Usage:       "import, list and remove sets of word vectors",
		Description: "None of these needs a daemon. `--vectors NAME` then uses a set.",
		Subcommands: []*cli.Command{vectorsImportCommand(), vectorsPullCommand(), vectorsListCommand(), vectorsRemoveCommand()},
	}
}

// withLibrary makes the action of a command that works on the state folder's sets.
func withLibrary(action func(*cli.Context, index.Library) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		dir, err := stateDir(c)
		if err != nil {
			return err
		}
		return action(c, daemon.Library(dir))
	}
}

func vectorsListCommand() *cli.Command {
	return &cli.Command{
		Name:        "list",
		Usage:       "list the sets with the recall of their graphs, and check their files",
		Description: describe("", "slotd vectors list", "slotd vectors list --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Before:      noArguments,
		Action: withLibrary(func(c *cli.Context, library index.Library) error {
			infos, err := library.List(c.Context)
			if err != nil {
				return err
			}
			if c.Bool("json") {
				return printJSON(c.App.Writer, struct {
					Vectors []index.Info `json:"vectors"`
					Kernel  string       `json:"kernel"`
				}{infos, index.Kernel()})
			}
			return printSets(c.App.Writer, infos...)
		}),
	}
}

func printSets(w io.Writer, infos ...index.Info) error {
	t := newTable("NAME", ">WORDS", ">DIMENSIONS", ">SIZE", "SEARCH", ">RECALL@100", "SOURCE")
	var problems []string
	for _, info := range infos {
		size, search := humanize.Bytes(uint64(info.Bytes)), "scan"
		switch {
		case info.Name == index.Builtin:
			size, info.Source = "", "embedded"
		case info.Width > 0:
			search = fmt.Sprintf("graph, width %g", info.Width)
		case !info.Graph:
			search = "scan, no graph yet"
		}
		if info.Problem != "" {
			problems = append(problems, info.Problem)
		}
		if info.Words == 0 {
			t.add(info.Name, "", "", size, "unusable", "", "")
		} else {
			t.add(info.Name, number(info.Words), number(info.Dim), size, search, fmt.Sprintf("%.3f", info.Recall), info.Source)
		}
	}
	_, err := io.WriteString(w, t.render(terminalWidth(w))+section("Problems", problems, len(problems)))
	return err
}

func vectorsRemoveCommand() *cli.Command {
	return &cli.Command{
		Name:        "remove",
		Usage:       "delete imported sets; the files that they came from stay",
		ArgsUsage:   "NAME...",
		Description: describe("A daemon that has a set open keeps it until it stops.", "slotd vectors remove news"),
		Flags:       []cli.Flag{jsonFlag()},
		Action: withLibrary(func(c *cli.Context, library index.Library) error {
			if !c.Args().Present() {
				return usagef(c, "name a set; `slotd vectors list` lists them")
			}
			var failures []error
			for _, name := range c.Args().Slice() {
				failures = append(failures, library.Remove(name))
			}
			if err := errors.Join(failures...); err != nil {
				return err
			}
			return printOutcome(c, struct {
				Removed []string `json:"removed"`
			}{c.Args().Slice()}, "Removed "+strings.Join(c.Args().Slice(), ", ")+".")
		}),
	}
}
