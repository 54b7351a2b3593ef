package daemon

import (
	"context"
	"fmt"

	"slotd/model"
)

// cacheName says all that a set's cached neighbours depend on.
func (p *pipeline) cacheName(set int) string {
	return fmt.Sprintf("%s n=%d", p.config.Sets[set].Checksum(), p.config.Params.N)
}

// loadNeighbors takes in the cached neighbours, and drops those of other vectors.
func (p *pipeline) loadNeighbors() error {
	var caches []string
	for set := range p.config.Sets {
		cached, err := p.Neighbors(p.cacheName(set), p.frames.Wanted(set, model.Exactly))
		if err != nil {
			return err
		}
		p.frames.SetNeighbors(set, model.Exactly, cached)
		caches = append(caches, p.cacheName(set))
	}
	return p.KeepNeighbors(caches)
}

// settleNeighbors gives every filler its exact neighbours, and caches them.
func (p *pipeline) settleNeighbors(ctx context.Context) (uint64, error) {
	return p.findNeighbors(ctx, model.Exactly)
}

func (p *pipeline) findNeighbors(ctx context.Context, search model.Search) (version uint64, err error) {
	version = p.view.Load().totals.Version
	for set, vectors := range p.config.Sets {
		p.mu.Lock()
		wanted := p.frames.Wanted(set, search)
		p.mu.Unlock()
		if len(wanted) == 0 || (search == model.ByGraph && !vectors.HasGraph()) {
			continue
		}
		found, err := model.FindNeighbors(ctx, vectors, search, wanted, p.config.Params.N)
		if err != nil {
			return 0, err
		}
		p.change(func() { p.frames.SetNeighbors(set, search, found) })
		if search == model.Exactly {
			if err := p.PutNeighbors(p.cacheName(set), found); err != nil {
				return 0, err
			}
		}
	}
	return version, nil
}
