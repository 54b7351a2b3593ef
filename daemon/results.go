package daemon

import (
	"context"

	"slotd/daemon/api"
	"slotd/model"
	"slotd/rank"
)

// An answerer is what a model has made of the stored calls.
type answerer interface {
	Ranking(values int) model.Ranking
	Show(slot string, values int) (model.Detail, error)
}

// tagger gives a tagger of a query's model.
func (p *pipeline) tagger(ctx context.Context, q api.Query) (model.Tagger, error) {
	result, err := p.result(ctx, q)
	if computed, ok := result.(*model.Result); ok && err == nil {
		return computed.NewTagger(), nil
	}
	if err == nil {
		err = await(ctx, p.curator.learnt) // a catalog restored at the start cannot tag
	}
	if err != nil {
		return nil, err
	}
	return p.curator.edition.Load().catalog.NewTagger(), nil
}

// result gives what a query's model makes of the stored calls. It waits only if
// the pipeline does not keep that model current.
func (p *pipeline) result(ctx context.Context, q api.Query) (answerer, error) {
	spec, err := model.Parse(q.Model, p.config.Sets.Names())
	params := q.Over(p.config.Params)
	if err == nil {
		err = params.Validate()
	}
	if err != nil {
		return nil, &api.Error{Message: err.Error(), Usage: true}
	}
	if spec.Has(model.Discover) && spec.Voters[0].Set == 0 {
		e, err := p.look(ctx)
		if err != nil {
			return nil, err
		}
		return e.catalog, nil
	}
	if params.N == p.config.Params.N && !spec.Has(model.KMeans, model.Spectral, model.Discover) {
		p.flood.relent()
		return p.view.Load().frames.Rank(spec, params.Alpha), nil
	}
	return p.induce(ctx, spec, params)
}

// keptResults bounds the results on demand that are kept, whatever is asked.
const keptResults = 8

// onDemand keeps the results that were computed when asked for, until the calls change.
type onDemand struct {
	turn    chan struct{} // held by the one query that may use what follows; a mutex could not be given up on
	version uint64
	results map[demand]*model.Result
}

type demand struct {
	model  string
	params rank.Params
}

// induce runs a model over the whole store, beside the ingestion.
func (p *pipeline) induce(ctx context.Context, spec model.Spec, params rank.Params) (*model.Result, error) {
	o := &p.onDemand
	select {
	case o.turn <- struct{}{}:
		defer func() { <-o.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	key, version := demand{spec.Name, params}, p.view.Load().totals.Version
	if o.version == version && o.results[key] != nil {
		return o.results[key], nil
	}
	task := p.tasks.begin(spec.Name)
	defer task.end(nil)
	result, err := model.Induce(ctx, p.Utterances(), spec, model.Config{Sets: p.config.Sets, Params: params, Progress: task.report})
	if err != nil {
		return nil, err
	}
	if o.results == nil || o.version != version || len(o.results) == keptResults {
		o.version, o.results = version, make(map[demand]*model.Result)
	}
	o.results[key] = result
	return result, nil
}
