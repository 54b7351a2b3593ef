package cli

import (
	"github.com/urfave/cli/v2"

	"slotd/eval"
	"slotd/ingest"
	"slotd/model"
)

func evalCommand() *cli.Command {
	return &cli.Command{
		Name:      "eval",
		Usage:     "score models against labelled calls, with no daemon and no state",
		ArgsUsage: "FILE...",
		Description: describe(`A labelled turn is a line of JSON such as
  {"call": "7", "text": "thai food", "slots": [{"slot": "food", "value": "thai"}], "requests": []}
With a mapping, the measures are the papers' AP and AP-F. Without, they are fill, whole, request and AP.
Models never see the labels.`,
			"slotd eval labelled.jsonl",
			"slotd eval --mapping mapping.csv labelled.jsonl",
			"slotd eval --mapping mapping.csv --model frequency --model neisim --dev january.jsonl february.jsonl"),
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{
				Name: "model", Aliases: []string{"m"}, KeepSpace: true,
				Usage:       "score the model `M`; repeat it to compare others with the first",
				DefaultText: string(model.Default) + ", or with a mapping all of the papers'",
			},
			&cli.StringFlag{Name: "mapping", Usage: "map frames to reference slots by `FILE`, with lines such as Origin,food"},
			&cli.StringSliceFlag{Name: "dev", KeepSpace: true, Usage: "search for α, N and K, but for any that are given, on the labelled calls of `FILE`"},
			&cli.IntFlag{Name: "dev-turns", DefaultText: "none", Usage: "search on the calls that begin in the first `T` turns instead, and score the rest"},
			&cli.IntFlag{Name: "resamples", Value: eval.DefaultResamples, Usage: "resample the calls `R` times for the 95% intervals; 0 for none"},
			allFlag("model's slots"), jsonFlag(), vectorsFlag(),
		}, append(inputFlags(), paramFlags()...)...),
		Before: checkEvalFlags,
		Action: evaluate,
	}
}

func checkEvalFlags(c *cli.Context) error {
	switch n := c.Int("resamples"); {
	case !c.Args().Present():
		return usagef(c, "give the labelled files, as in `slotd eval labelled.jsonl`")
	case n != 0 && (n < eval.LeastResamples || n > eval.MostResamples):
		return usagef(c, "--resamples is %d, and must be 0 or from %d to %d", n, eval.LeastResamples, eval.MostResamples)
	case c.IsSet("dev-turns") && c.Int("dev-turns") < 1:
		return usagef(c, "--dev-turns must be 1 or more")
	case c.IsSet("dev") && c.IsSet("dev-turns"):
		return usagef(c, "give --dev or --dev-turns, not both")
	}
	return nil
}

func evaluate(c *cli.Context) (err error) {
	meter := newMeter()
	defer meter.close()
	o := eval.Options{Config: model.Config{Progress: meter.report}, Resamples: c.Int("resamples")}
	if o.Config.Params, err = params(c); err != nil {
		return err
	}
	if c.IsSet("mapping") {
		if o.Mapping, err = eval.ReadMapping(c.String("mapping")); err != nil {
			return err
		}
	}
	if o.Config.Sets, err = loadSets(c, meter); err != nil {
		return err
	}
	defer o.Config.Sets.Close()
	if o.Models, err = evalModels(c, o.Config.Sets); err != nil {
		return err
	}
	meter.report("reading", 0, 0)
	development, test, err := evalParts(c)
	if err != nil {
		return err
	}
	if development != nil {
		o.Search = evalSearch(c, development)
	}
	report, err := eval.Evaluate(c.Context, test, o)
	if meter.close(); err != nil {
		return err
	}
	return printReport(c, report)
}

func evalModels(c *cli.Context, sets model.Sets) ([]model.Spec, error) {
	names := c.StringSlice("model")
	switch {
	case len(names) > 0:
	case c.IsSet("mapping"):
		names = eval.PapersModels()
	default:
		names = []string{string(model.Default)}
	}
	specs := make([]model.Spec, len(names))
	for i, name := range names {
		var err error
		if specs[i], err = model.Parse(name, sets.Names()); err != nil {
			return nil, usagef(c, "%w", err)
		}
	}
	return specs, nil
}

// evalParts reads the calls to score, and those to search on if there are any.
func evalParts(c *cli.Context) (development, test *eval.Corpus, err error) {
	test, err = readCorpus(c, c.Args().Slice())
	switch {
	case err != nil:
	case c.IsSet("dev-turns"):
		return test.Split(c.Int("dev-turns"))
	case c.IsSet("dev"):
		development, err = readCorpus(c, c.StringSlice("dev"))
	}
	return development, test, err
}

func readCorpus(c *cli.Context, paths []string) (*eval.Corpus, error) {
	options, err := readOptions(c)
	if err != nil {
		return nil, err
	}
	corpus, passed, err := eval.ReadWith(c.Context, options, paths...)
	noteSkipped(&ingest.Collection{Passed: passed})
	return corpus, err
}

// evalSearch holds fixed the parameters that have a flag.
func evalSearch(c *cli.Context, development *eval.Corpus) *eval.Search {
	search, given := eval.NewSearch(development), query(c)
	if given.Alpha != nil {
		search.Alphas = []float64{*given.Alpha}
	}
	if given.Neighbors != nil {
		search.Ns = []int{*given.Neighbors}
	}
	if given.Clusters != nil {
		search.Ks = []int{*given.Clusters}
	}
	return search
}
