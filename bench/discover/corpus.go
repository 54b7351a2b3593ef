package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"slotd/discover"
	"slotd/eval"
	"slotd/model"
	"slotd/speech"
)

// A corpus is labelled calls, and the sample of them that `induce` learns from.
type corpus struct {
	name, family string
	harder       bool
	labels       *eval.Corpus
	utterances   []speech.Utterance
	sample       []speech.Call
}

func readCorpora(ctx context.Context, folder string) ([]*corpus, error) {
	var corpora []*corpus
	for _, pattern := range []string{"*.jsonl", "harder/*.jsonl"} {
		paths, _ := filepath.Glob(filepath.Join(folder, pattern)) // the patterns are well formed
		if len(paths) == 0 {
			return nil, fmt.Errorf("no %s in %q", pattern, folder)
		}
		for _, path := range paths {
			c, err := readCorpus(ctx, path)
			if err != nil {
				return nil, err
			}
			c.harder = strings.HasPrefix(pattern, "harder")
			corpora = append(corpora, c)
		}
	}
	return corpora, nil
}

// readCorpus reads files as one corpus, named for the first.
func readCorpus(ctx context.Context, paths ...string) (*corpus, error) {
	labels, err := eval.Read(paths...)
	if err != nil {
		return nil, err
	}
	c := &corpus{name: strings.TrimSuffix(filepath.Base(paths[0]), ".jsonl"), labels: labels, utterances: labels.Utterances()}
	if c.family, _, _ = strings.Cut(c.name, "-"); c.family == "woz2" {
		c.family = "dstc2" // the same task and ontology
	}
	c.sample, err = model.DefaultSampling().Sample(ctx, func(yield func([]speech.Utterance, error) bool) { yield(c.utterances, nil) })
	return c, err
}

// edited gives a copy of the corpus with each utterance changed.
func (c *corpus) edited(edit func(*speech.Utterance)) *corpus {
	edited := func(utterances []speech.Utterance) []speech.Utterance {
		utterances = slices.Clone(utterances)
		for i := range utterances {
			edit(&utterances[i])
		}
		return utterances
	}
	changed := *c
	changed.utterances, changed.sample = edited(c.utterances), nil
	for _, call := range c.sample {
		changed.sample = append(changed.sample, edited(call))
	}
	return &changed
}

// A trial is one way of running the model.
type trial struct {
	params  discover.Params
	vectors discover.Vectors
	edit    func(*speech.Utterance) // nil leaves the text as it is
	calls   int                     // learn from only so many; 0 for all
}

// An outcome is what a trial made of a corpus.
type outcome struct {
	*corpus
	slots  []discover.Slot
	scores eval.Scores
}

// on learns from the corpus's sample, and then tags and scores all of it.
func (t trial) on(ctx context.Context, c *corpus) (outcome, error) {
	if t.edit != nil {
		c = c.edited(t.edit)
	}
	sample := c.sample
	if t.calls > 0 {
		sample = sample[:min(len(sample), t.calls)]
	}
	m, err := discover.Learn(ctx, sample, t.vectors, t.params)
	if err != nil {
		return outcome{}, err
	}
	induced := eval.Induced{Mentions: make([][]speech.SlotValue, len(c.utterances))}
	for _, slot := range m.Slots() {
		induced.Ranking = append(induced.Ranking, slot.Name)
	}
	tagger := m.NewTagger()
	for i := range c.utterances {
		for _, found := range tagger.Tag(nil, &c.utterances[i]) {
			induced.Mentions[i] = append(induced.Mentions[i], speech.SlotValue{Slot: induced.Ranking[found.Slot], Value: found.Value})
		}
	}
	scores, _ := c.labels.Score(induced)
	return outcome{c, m.Slots(), scores}, nil
}

func (t trial) onAll(ctx context.Context, corpora []*corpus) (outcomes, error) {
	all := make(outcomes, len(corpora))
	for i, c := range corpora {
		var err error
		if all[i], err = t.on(ctx, c); err != nil {
			return nil, err
		}
	}
	return all, nil
}

type outcomes []outcome

func (all outcomes) where(keep func(outcome) bool) outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !keep(o) })
}

func (all outcomes) twelve() outcomes { return all.where(func(o outcome) bool { return !o.harder }) }
func (all outcomes) harder() outcomes { return all.where(func(o outcome) bool { return o.harder }) }

// mean is that of a measure over the corpora that have it.
func (all outcomes) mean(measure string) (mean float64, ok bool) {
	n := 0
	for _, o := range all {
		if score, ok := o.scores[measure]; ok {
			mean, n = mean+score, n+1
		}
	}
	return mean / float64(n), n > 0
}

// row gives a title and the mean of each measure.
func (all outcomes) row(title string, measures ...string) []string {
	cells := []string{title}
	for _, measure := range measures {
		cell := ""
		if mean, ok := all.mean(measure); ok {
			cell = fmt.Sprintf("%.3f", mean)
		}
		cells = append(cells, cell)
	}
	return cells
}
