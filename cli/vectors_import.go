package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"slotd/daemon"
	"slotd/index"
)

func vectorsImportCommand() *cli.Command {
	return &cli.Command{
		Name:      "import",
		Usage:     "convert a file of word vectors, and build its graph",
		ArgsUsage: "FILE",
		Description: describe("Reads word2vec binary and text, GloVe, fastText .vec and Numberbatch: plain, gzipped or zipped.\n"+
			"The set can be used as soon as it is converted. Run the command again to resume or repair\n"+
			"it; with a --name and no FILE it builds only the graph.",
			"slotd vectors import --name news GoogleNews-vectors-negative300.bin.gz",
			"slotd vectors import --name glove --member glove.6B.100d.txt --limit 100000 glove.6B.zip"),
		Flags:  storeFlags("the file's name"),
		Action: withLibrary(importVectors),
	}
}

func storeFlags(defaultName string, more ...cli.Flag) []cli.Flag {
	return append([]cli.Flag{
		&cli.StringFlag{Name: "name", Usage: "call the set `NAME`, in place of any that has that name", DefaultText: defaultName},
		&cli.IntFlag{Name: "limit", Usage: "keep only the first `N` words", DefaultText: "all"},
		&cli.StringFlag{Name: "member", Usage: "take `FILE` from a zip archive that has several"},
		jsonFlag(),
	}, more...)
}

func importVectors(c *cli.Context, library index.Library) error {
	name, path := c.String("name"), c.Args().First()
	switch {
	case c.NArg() == 0 && library.Has(name) && !c.IsSet("limit") && !c.IsSet("member"):
		return storeSet(c, name, func(p index.Progress) (*index.Set, error) { return library.Open(c.Context, name, p) })
	case c.NArg() != 1:
		return usagef(c, "give one file, as in `slotd vectors import --name glove glove.840B.300d.zip`")
	case !c.IsSet("name"):
		// Replacing a set is never left to a name that nobody typed.
		if name = index.NameOfFile(path); library.Has(name) {
			return usagef(c, "a set is called %s already: give --name %[1]s to replace or finish it, or another name", name)
		}
		if index.CheckName(name) != nil {
			return usagef(c, "a set cannot be called %q, as the file is: give it a --name", name)
		}
	}
	source := index.Source{Path: path, Member: c.String("member"), Limit: c.Int("limit")}
	return storeSet(c, name, func(p index.Progress) (*index.Set, error) { return library.Import(c.Context, name, source, p) })
}

// storeSet opens a set that is to be stored under name, builds its graph and describes it.
func storeSet(c *cli.Context, name string, open func(index.Progress) (*index.Set, error)) error {
	if err := index.CheckName(name); err != nil {
		return usagef(c, "%w", err)
	}
	if c.IsSet("limit") && c.Int("limit") < 1 {
		return usagef(c, "--limit must be 1 or more")
	}
	dir, _ := stateDir(c) // withLibrary has checked it
	if err := daemon.MakeDir(dir); err != nil {
		return err
	}
	meter := newMeter()
	defer meter.close()
	set, err := open(meter.report)
	if err != nil {
		return err
	}
	defer set.Close()
	err = set.BuildGraph(c.Context, meter.report)
	if meter.close(); err != nil {
		notef("%s can be used, but has no graph yet. `slotd vectors import %s--name %[1]s` resumes it.", name, dirArgument(dir))
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, set.Info())
	}
	return printSets(c.App.Writer, set.Info())
}

func vectorsPullCommand() *cli.Command {
	sets := newTable("", "")
	for _, set := range index.Catalog() {
		sets.add("  "+set.Name, set.About)
	}
	return &cli.Command{
		Name:      "pull",
		Usage:     "download a public set and import it; the only command that uses the network",
		ArgsUsage: "SET",
		Description: describe("Run the command again to resume it. Each set has its publisher's licence.\n\nSets:\n"+
			strings.TrimSuffix(sets.render(noLimit), "\n"),
			"slotd vectors pull --name news word2vec-google-news-300"),
		Flags: storeFlags("SET",
			&cli.StringFlag{Name: "url", Usage: "download from the mirror at `URL`", DefaultText: "the publisher's"},
			&cli.StringFlag{Name: "checksum", Usage: "expect the MD5 or SHA-256 `SUM`", DefaultText: "the publisher's"}),
		Action: withLibrary(pullVectors),
	}
}

func pullVectors(c *cli.Context, library index.Library) error {
	catalog := index.Catalog()
	at := slices.IndexFunc(catalog, func(set index.Published) bool { return strings.EqualFold(set.Name, c.Args().First()) })
	if at < 0 || c.NArg() != 1 {
		names := make([]string, len(catalog))
		for i, set := range catalog {
			names[i] = set.Name
		}
		return usagef(c, "name one of the public sets: %s", strings.Join(names, ", "))
	}
	set := catalog[at]
	set.URL, set.Member = cmp.Or(c.String("url"), set.URL), cmp.Or(c.String("member"), set.Member)
	if c.IsSet("checksum") { // another packing of the set has another size too
		set.Checksum, set.Bytes = c.String("checksum"), 0
	}
	name := cmp.Or(c.String("name"), set.Name)
	return storeSet(c, name, func(p index.Progress) (*index.Set, error) {
		return library.Pull(c.Context, name, set, c.Int("limit"), p)
	})
}
