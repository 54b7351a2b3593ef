package daemon

import (
	"cmp"
	"context"
	"net/http"

	"slotd/daemon/api"
	"slotd/index"
	"slotd/model"
)

// buildGraphs builds the graphs that the sets lack, one after another. Nothing
// waits for it: until a set has its graph, the exact scan serves alone.
func (p *pipeline) buildGraphs(ctx context.Context) {
	for _, set := range p.config.Sets {
		if !set.WantsGraph() {
			continue
		}
		if err := set.GraphError(); err != nil {
			p.log.Warn("building the graph again", "vectors", set.Name(), "reason", err)
		}
		task := p.tasks.begin(set.Name())
		err := set.BuildGraph(ctx, task.report)
		if ctx.Err() != nil {
			return
		}
		if task.end(err); err != nil {
			p.log.Warn("no graph; scanning instead", "vectors", set.Name(), "error", err)
			continue
		}
		p.log.Info("graph built", "vectors", set.Name(), "recall", set.Info().Recall)
	}
}

// sketchNeighbors gives new fillers the neighbours that a graph finds, so that
// they count in the ranking before the exact scan has come to them.
func (p *pipeline) sketchNeighbors(ctx context.Context) (uint64, error) {
	return p.findNeighbors(ctx, model.ByGraph)
}

func (d *Daemon) handleNeighbors(w http.ResponseWriter, r *http.Request) error {
	p, q, err := d.asked[api.NeighborQuery](r)
	if err != nil {
		return err
	}
	q.N = cmp.Or(q.N, api.UsualNeighbors)
	if err := index.CheckSimilar(len(q.Words), q.N); err != nil {
		return &api.Error{Message: err.Error(), Usage: true}
	}
	listings, err := p.config.Sets[0].Similar(r.Context(), q.Words, q.N, q.Exact)
	if err != nil {
		return err
	}
	return reply(w, listings)
}
