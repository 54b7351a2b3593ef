// Papers runs the experiments of both papers on DSTC2, and writes their tables
// and plots beside the published figures. `make reproduce` runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"slotd/eval"
	"slotd/index"
	"slotd/model"
	"slotd/rank"
)

// dstc2Development is the size of DSTC2's training and development parts. Its
// test part follows them.
const dstc2Development = 15_611

// A study is all that is measured on one corpus.
type study struct {
	title     string
	published published

	whole, development, test *eval.Corpus

	table1 *eval.Report // the rows of the 2014 paper's Table 1, on the whole corpus
	fixed  *eval.Report // the six models on the test part, with the default parameters
	tuned  *eval.Report // the same, with parameters searched for on the development part
}

// A job is the command line.
type job struct {
	corpora, mapping, news, freebase, out, page string
	developmentTurns, resamples                 int
}

func main() {
	log.SetFlags(0)
	j := job{resamples: eval.DefaultResamples}
	flag.StringVar(&j.corpora, "corpora", "", "the folder that has dstc2-asr.jsonl and dstc2-manual.jsonl")
	flag.StringVar(&j.mapping, "mapping", "", "the 2013 paper's mapping")
	flag.StringVar(&j.news, "news", index.Builtin, "the vectors that stand in for Google News")
	flag.StringVar(&j.freebase, "freebase", "", "the vectors that stand in for Freebase")
	flag.StringVar(&j.out, "out", "", "the folder for tables.md and the plots")
	flag.StringVar(&j.page, "page", "", "a page whose marked tables are to be renewed, instead of writing tables.md")
	flag.IntVar(&j.developmentTurns, "dev-turns", dstc2Development, "how many turns come before the test part")
	flag.Parse()
	if err := j.run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func (j job) run(ctx context.Context) error {
	mapping, err := eval.ReadMapping(j.mapping)
	if err != nil {
		return err
	}
	sets, err := model.OpenSets(ctx, index.Library{}.Load, []string{j.news, j.freebase}, nil)
	if err != nil {
		return err
	}
	defer sets.Close()
	o := eval.Options{Config: model.Config{Sets: sets, Params: rank.Defaults()}, Mapping: mapping, Resamples: j.resamples}

	studies := []*study{{title: "Recognised speech", published: publishedASR}, {title: "Transcripts", published: publishedManual}}
	for i, name := range []string{"dstc2-asr.jsonl", "dstc2-manual.jsonl"} {
		log.Printf("measuring %s", name)
		if err := studies[i].measure(ctx, filepath.Join(j.corpora, name), j.developmentTurns, o); err != nil {
			return err
		}
	}
	log.Print("trying other readings of coherence")
	readings, err := readingTables(ctx, studies, o)
	if err != nil {
		return err
	}
	return write(j.out, j.page, studies, append(paperTables(studies), readings...))
}

func (s *study) measure(ctx context.Context, path string, developmentTurns int, o eval.Options) (err error) {
	if s.whole, err = eval.Read(path); err != nil {
		return err
	}
	if s.development, s.test, err = s.whole.Split(developmentTurns); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	evaluate := func(c *eval.Corpus, names []string, search *eval.Search) (*eval.Report, error) {
		o.Models, o.Search = nil, search
		for _, name := range names {
			spec, err := model.Parse(name, o.Config.Sets.Names())
			if err != nil {
				return nil, err
			}
			o.Models = append(o.Models, spec)
		}
		return eval.Evaluate(ctx, c, o)
	}
	if s.table1, err = evaluate(s.whole, rowModels(o.Config.Sets.Names()), nil); err != nil {
		return err
	}
	if s.fixed, err = evaluate(s.test, eval.PapersModels(), nil); err != nil {
		return err
	}
	s.tuned, err = evaluate(s.test, eval.PapersModels(), eval.NewSearch(s.development))
	return err
}

// rowModels names the models of rows (a) to (j).
func rowModels(sets []string) []string {
	d, e, f, g := "repsim:"+sets[0], "neisim:"+sets[0], "repsim:"+sets[1], "neisim:"+sets[1]
	return []string{"frequency", "kmeans", "spectral", d, e, f, g, d + "," + f, e + "," + g, "fusion"}
}

func write(out, page string, studies []*study, tables []table) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	if err := drawPlots(out, studies); err != nil {
		return err
	}
	if page != "" {
		return renew(page, tables)
	}
	var text string
	for _, t := range tables {
		text += "## " + t.title + "\n\n" + t.markdown() + "\n"
	}
	fmt.Print(text)
	log.Printf("tables.md and the plots are in %s", out)
	return os.WriteFile(filepath.Join(out, "tables.md"), []byte(text), 0o644)
}
