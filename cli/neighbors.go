package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/index"
)

func neighborsCommand() *cli.Command {
	return &cli.Command{
		Name:      "neighbors",
		Aliases:   []string{"neighbours"},
		Usage:     "give the words nearest to a word or phrase",
		ArgsUsage: "WORD...",
		Description: describe("Asks the daemon, which uses its first set, unless --vectors is given.",
			`slotd neighbors cheap "north american"`,
			"slotd neighbors --vectors builtin -n 100 --exact --json thai"),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{
				Name: "vectors", KeepSpace: true, DefaultText: "the daemon's",
				Usage: "use the word vectors `V`: an imported name, a file or builtin",
			},
			&cli.IntFlag{Name: "neighbors", Aliases: []string{"n", "N"}, Value: api.UsualNeighbors, Usage: "give `N` words for each"},
			&cli.BoolFlag{Name: "exact", Usage: "scan every word, and do not use the graph", DisableDefaultText: true},
			jsonFlag(),
		},
		Action: withClient(neighbors),
	}
}

func neighbors(c *cli.Context, client *api.Client) error {
	q := api.NeighborQuery{Words: c.Args().Slice(), N: c.Int("neighbors"), Exact: c.Bool("exact")}
	switch {
	case len(q.Words) == 0:
		return usagef(c, "give a word, as in `slotd neighbors cheap`")
	case len(c.StringSlice("vectors")) > 1:
		return usagef(c, "give --vectors once")
	}
	if err := index.CheckSimilar(len(q.Words), q.N); err != nil {
		return usagef(c, "%w", err)
	}
	var listings []index.Listing
	var err error
	if c.IsSet("vectors") {
		listings, err = findNeighbors(c, q)
	} else {
		listings, err = client.Neighbors(c.Context, q)
	}
	if noDaemon := (*api.NoDaemonError)(nil); errors.As(err, &noDaemon) {
		return fmt.Errorf("%s\nStart one with `slotd serve %sFOLDER`, or name a set, as in `--vectors builtin`", noDaemon.Error(), dirArgument(noDaemon.Dir))
	}
	if err != nil {
		return err
	}
	return printListings(c, listings)
}

func findNeighbors(c *cli.Context, q api.NeighborQuery) ([]index.Listing, error) {
	meter := newMeter()
	sets, err := loadSets(c, meter)
	if meter.close(); err != nil {
		return nil, err
	}
	defer sets.Close()
	if err := sets[0].GraphError(); err != nil && !q.Exact {
		notef("Scanning every word, because %v.", err)
	}
	return sets[0].Similar(c.Context, q.Words, q.N, q.Exact)
}

// printListings fails only if no word at all has a vector.
func printListings(c *cli.Context, listings []index.Listing) error {
	t := newTable("WORD", "NEIGHBOUR", ">SIMILARITY")
	var unknown []string
	for _, listing := range listings {
		if len(listing.Neighbors) == 0 {
			unknown = append(unknown, listing.Word)
		}
		for _, neighbor := range listing.Neighbors {
			t.add(listing.Word, neighbor.Word, fmt.Sprintf("%.3f", neighbor.Similarity))
		}
	}
	if len(unknown) == len(listings) {
		return fmt.Errorf("these vectors have nothing for %s", quoted(unknown))
	}
	if len(unknown) > 0 {
		notef("These vectors have nothing for %s.", quoted(unknown))
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, listings...)
	}
	return t.print(c.App.Writer)
}

func quoted(words []string) string {
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = strconv.Quote(word)
	}
	return strings.Join(parts, ", ")
}
