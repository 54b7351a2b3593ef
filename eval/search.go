package eval

import (
	"context"
	"fmt"
	"slices"

	"slotd/model"
	"slotd/rank"
)

// A Search looks for the parameters that give the highest AP on calls that are
// kept apart from the test.
type Search struct {
	Development *Corpus
	Alphas      []float64
	Ns, Ks      []int
}

// NewSearch gives a Search over the usual values.
func NewSearch(development *Corpus) *Search {
	return &Search{
		Development: development,
		Alphas:      []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1},
		Ns:          []int{10, 30, 100, 300, 1000},
		Ks:          []int{5, 10, 20, 50, 100},
	}
}

// parameters leaves out those that the model does not use.
func (s setting) parameters() (p Parameters) {
	if s.spec.Has(model.RepSim, model.NeiSim, model.KMeans, model.Spectral) {
		p.Alpha = &s.params.Alpha
	}
	if s.spec.Has(model.NeiSim) {
		p.N = s.params.N
	}
	if s.spec.Has(model.KMeans, model.Spectral) {
		p.K = s.params.K
	}
	return p
}

// grid gives every combination of the parameters that a model uses.
func (s *Search) grid(start setting) (grid []setting) {
	used, ns, ks := start.parameters(), []int{start.params.N}, []int{start.params.K}
	if used.Alpha == nil {
		return nil
	}
	if used.N > 0 {
		ns = s.Ns
	}
	if used.K > 0 {
		ks = s.Ks
	}
	for _, n := range ns {
		for _, k := range ks {
			for _, alpha := range s.Alphas {
				start.params.Alpha, start.params.N, start.params.K = alpha, n, k
				grid = append(grid, start)
			}
		}
	}
	return grid
}

// tune gives each run the best parameters of its grid. It is never shown the test part.
func (s *Search) tune(ctx context.Context, runs []*run, o Options) error {
	var settings []setting
	var owners []*run
	for _, r := range runs {
		grid := s.grid(r.setting)
		settings, owners = append(settings, grid...), append(owners, slices.Repeat([]*run{r}, len(grid))...)
	}
	replay, err := newReplay(ctx, s.Development, o.Config.Sets, settings)
	if err != nil {
		return err
	}
	measure, err := s.objective(ctx, o)
	if err != nil {
		return err
	}
	best := map[*run]float64{}
	for i, ranking := range replay.player().rankings(nil) {
		r, ap := owners[i], measure(ranking)
		// AP has many ties, which go to whatever changes least.
		nearer := changes(settings[i].params, o.Config.Params) < changes(r.params, o.Config.Params)
		if r.trials == nil || ap > best[r] || ap == best[r] && nearer {
			r.params, best[r] = settings[i].params, ap
		}
		r.trials = append(r.trials, Trial{settings[i].parameters(), ap})
		if o.progress("searching", i, len(settings)); ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

// changes measures how far parameters are from the given ones: the difference in α,
// plus one for each of N and K that differs.
func changes(p, given rank.Params) float64 {
	distance := max(p.Alpha-given.Alpha, given.Alpha-p.Alpha)
	for _, differs := range []bool{p.N != given.N, p.K != given.K} {
		if differs {
			distance++
		}
	}
	return distance
}

// objective gives the AP of a ranking of frames on the development part.
func (s *Search) objective(ctx context.Context, o Options) (func(ranking []string) float64, error) {
	if o.Mapping != nil {
		return o.Mapping.AP, nil
	}
	spec, err := model.Parse(string(model.Frequency), o.Config.Sets.Names())
	if err != nil {
		return nil, err
	}
	// All the papers' models have the same mentions.
	induced, err := induce(ctx, s.Development.Utterances(), setting{spec, o.Config.Params}, o.Config)
	if err != nil {
		return nil, err
	}
	yardstick := s.Development.yardstick()
	if len(yardstick.references) == 0 {
		return nil, fmt.Errorf("in the development part, %w", errNoReferences)
	}
	return func(ranking []string) float64 {
		return summarise(yardstick.matcher(Induced{ranking, induced.Mentions}).match(nil))[AP]
	}, nil
}
