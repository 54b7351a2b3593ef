package eval

import (
	"context"
	"fmt"

	"slotd/internal/parallel"
	"slotd/model"
	"slotd/speech"
)

// Options says what to evaluate, and how.
type Options struct {
	// Models are at least one. Each after the first is also compared with the first.
	Models    []model.Spec
	Config    model.Config
	Mapping   *Mapping // nil: the measures that need none
	Search    *Search  // nil: Config's parameters
	Resamples int      // 0: no intervals
}

func (o Options) progress(stage string, done, total int) {
	if o.Config.Progress != nil {
		o.Config.Progress(stage, int64(done), int64(total))
	}
}

// PapersModels names the six models of the two papers, the baseline first.
func PapersModels() []string {
	return []string{"frequency", "kmeans", "spectral", "repsim", "neisim", "fusion"}
}

// A run is one model on its way through Evaluate.
type run struct {
	setting
	trials  []Trial
	ranking []string
	mapper  *mapper // one of these two is set
	matcher *matcher
	scores  []Scores // by resample
}

// Evaluate runs models on a corpus's utterances and scores them by its labels.
// The same input always gives the same report.
func Evaluate(ctx context.Context, c *Corpus, o Options) (*Report, error) {
	var yardstick *yardstick
	if o.Mapping == nil {
		if yardstick = c.yardstick(); len(yardstick.references) == 0 {
			return nil, errNoReferences
		}
	}
	runs := make([]*run, len(o.Models))
	for i, spec := range o.Models {
		runs[i] = &run{setting: setting{spec, o.Config.Params}, scores: make([]Scores, o.Resamples)}
	}
	if o.Search != nil {
		if err := checkApart(o.Search.Development, c); err != nil {
			return nil, err
		}
		if err := o.Search.tune(ctx, runs, o); err != nil {
			return nil, err
		}
	}
	for _, r := range runs {
		o.progress("inducing with "+r.spec.Name, 0, 0)
		induced, err := induce(ctx, c.Utterances(), r.setting, o.Config)
		if err != nil {
			return nil, err
		}
		if r.ranking = induced.Ranking; o.Mapping != nil {
			r.mapper = c.mapper(o.Mapping, induced)
		} else {
			r.matcher = yardstick.matcher(induced)
		}
	}
	if err := resample(ctx, c, runs, o); err != nil {
		return nil, err
	}
	return report(c, runs, o), nil
}

// induce is the only place where a model is run. It is given utterances alone.
func induce(ctx context.Context, utterances []speech.Utterance, s setting, config model.Config) (Induced, error) {
	config.Params = s.params
	result, err := model.Induce(ctx, model.InMemory(utterances), s.spec, config)
	if err != nil {
		return Induced{}, fmt.Errorf("%s: %w", s.spec.Name, err)
	}
	induced, tag := Induced{Mentions: make([][]speech.SlotValue, len(utterances))}, result.NewTagger()
	for _, slot := range result.Ranking(1).Slots {
		induced.Ranking = append(induced.Ranking, slot.Name)
	}
	for i := range utterances {
		induced.Mentions[i] = tag(nil, &utterances[i])
	}
	return induced, nil
}

func (r *run) score(ranking []string, d draw) Scores {
	if r.mapper != nil {
		return averagePrecisions(r.mapper.fillings(ranking, d))
	}
	return summarise(r.matcher.match(d))
}

// reranks reports whether each resample is ranked anew. The papers' AP depends on
// the ranking alone, so without that it could not vary.
func (r *run) reranks() bool { return r.mapper != nil && !r.spec.Has(model.Discover) }

// resample scores every run on the same resamples, on all cores.
func resample(ctx context.Context, c *Corpus, runs []*run, o Options) error {
	var settings []setting
	for _, r := range runs {
		if r.reranks() && o.Resamples > 0 {
			settings = append(settings, r.setting)
		}
	}
	replay, err := newReplay(ctx, c, o.Config.Sets, settings)
	if err != nil {
		return err
	}
	numbers := func(yield func(int, error) bool) {
		for number := 0; number < o.Resamples && yield(number, nil); number++ {
			o.progress("resampling", number, o.Resamples)
		}
	}
	_, err = parallel.Each(ctx, numbers, replay.player, func(player *player, number int) {
		d := c.draw(number)
		rankings := player.rankings(d)
		for _, r := range runs {
			ranking := r.ranking
			if r.reranks() {
				ranking, rankings = rankings[0], rankings[1:]
			}
			r.scores[number] = r.score(ranking, d)
		}
	})
	return err
}
