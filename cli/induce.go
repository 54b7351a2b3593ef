package cli

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"slotd/ingest"
	"slotd/model"
)

func induceCommand() *cli.Command {
	return &cli.Command{
		Name:      "induce",
		Usage:     "rank the slots of some files in one go, with no daemon and no state",
		ArgsUsage: "FILE...",
		Description: describe("Gives what `slotd slots` would for the same calls. A FILE may be a folder, or - for standard input.",
			"slotd induce calls/",
			"slotd induce --model fusion --vectors news --vectors glove monday.jsonl",
			"slotd induce --json --mentions mentions.jsonl calls.jsonl"),
		Flags: append(queryFlags(allFlag("slot"), vectorsFlag(),
			&cli.StringFlag{Name: "mentions", Usage: "write each utterance's slots and values to `FILE`, as JSON Lines"}), inputFlags()...),
		Action: induce,
	}
}

func induce(c *cli.Context) (err error) {
	if !c.Args().Present() {
		return usagef(c, "give the files to read, as in `slotd induce calls.jsonl`")
	}
	meter := newMeter()
	defer meter.close()
	config := model.Config{Progress: meter.report}
	if config.Params, err = params(c); err != nil {
		return err
	}
	var input *ingest.Collection
	var loading errgroup.Group
	loading.Go(func() (err error) { config.Sets, err = loadSets(c, meter); return err })
	loading.Go(func() (err error) { input, err = readFiles(c, meter, c.Args().Slice()...); return err })
	err = loading.Wait()
	defer config.Sets.Close()
	if err != nil {
		return err
	}
	spec, err := model.Parse(c.String("model"), config.Sets.Names())
	if err != nil {
		return usagef(c, "%w", err)
	}
	if input.Holds(c.String("mentions")) {
		return usagef(c, "--mentions would overwrite %s, which is an input", c.String("mentions"))
	}
	meter.report("ranking", 0, 0)
	result, err := model.Induce(c.Context, model.InMemory(input.Utterances), spec, config)
	if err == nil && c.IsSet("mentions") {
		err = writeMentions(c.String("mentions"), input, result)
	}
	if meter.close(); err != nil {
		return err
	}
	if noteSkipped(input); len(input.Utterances) == 0 && len(input.Rejected) > 0 {
		return errors.New("no record could be read")
	}
	return printRanking(c, result.Ranking(valuesWanted(c)))
}

func writeMentions(path string, input *ingest.Collection, result *model.Result) error {
	tag, lines := result.NewTagger(), make([]model.Mentions, len(input.Utterances))
	for i := range lines {
		lines[i] = tag.Mentions(input.ID(i), &input.Utterances[i])
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(printJSON(file, lines...), file.Close())
}
