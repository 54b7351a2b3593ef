package daemon

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"slotd/ingest"
	"slotd/kv"
	"slotd/model"
)

// A pipeline commits what the watcher reads, and brings the models along.
type pipeline struct {
	*kv.Store
	config   model.Config
	tasks    *taskList
	log      *slog.Logger
	rate     rate
	onDemand onDemand
	curator  *curator
	applying sync.Mutex
	flood    flood

	// mu guards what follows, and is never held over I/O or a search.
	mu     sync.Mutex
	totals kv.Totals
	frames *model.Frames

	view   atomic.Pointer[view]
	chores []*chore
}

// A view is the state at one moment, as queries see it. It never changes.
type view struct {
	totals kv.Totals
	frames *model.Snapshot
}

// newPipeline loads the counts and the cached neighbours, so that the first answer is right.
func newPipeline(store *kv.Store, config model.Config, tasks *taskList, log *slog.Logger) (*pipeline, error) {
	p := &pipeline{Store: store, config: config, tasks: tasks, log: log, frames: model.NewFrames(config.Sets)}
	p.onDemand.turn = make(chan struct{}, 1)
	counts, err := store.Frames(model.FillerSieve())
	if err != nil {
		return nil, err
	}
	if p.totals, err = store.Totals(); err != nil {
		return nil, err
	}
	p.frames.Apply(counts)
	if err := p.loadNeighbors(); err != nil {
		return nil, err
	}
	if p.curator, err = newCurator(store); err != nil {
		return nil, err
	}
	p.change(func() {})
	p.curator.chore = p.newRegrouping()
	p.chores = []*chore{p.curator.chore, newChore("graph neighbours", p.sketchNeighbors), newChore("neighbours", p.settleNeighbors)}
	for _, c := range p.chores {
		c.flood = &p.flood
	}
	p.flood.ebbed = func() { p.curator.chore.hurry(p.curator.chore.goal()) }
	return p, nil
}

// Commit stores a batch. Memory changes only once that has succeeded.
func (p *pipeline) Commit(batch *ingest.Batch) error {
	_, err := p.applyWave(wave{began: batch.Arrived, behind: batch.Behind}, func() (*kv.Update, error) { return p.Store.Commit(batch) })
	return err
}

// apply makes a change that no reading has brought.
func (p *pipeline) apply(write func() (*kv.Update, error)) (*kv.Update, error) {
	return p.applyWave(wave{began: time.Now()}, write)
}

// applyWave is the one way from a change of the stored utterances to the models, which see changes in the store's order.
func (p *pipeline) applyWave(w wave, write func() (*kv.Update, error)) (*kv.Update, error) {
	p.applying.Lock()
	defer p.applying.Unlock()
	update, err := write()
	if err != nil {
		return nil, err
	}
	w.ended, w.stored = time.Now(), update.Totals.Utterances
	if w.added = w.stored - p.view.Load().totals.Utterances; p.flood.rises(w) {
		p.curator.fallBehind()
		p.flood.hold(w.ended.Sub(w.began))
	}
	if update.Edited() {
		p.curator.follow(update)
	}
	p.change(func() {
		p.rate.add(w.began, w.added)
		p.totals = update.Totals
		p.frames.Apply(update.Frames)
	})
	if update.Edited() {
		for _, c := range p.chores {
			c.nudge()
		}
	}
	return update, nil
}

// change is the one way to alter what mu guards. It publishes the outcome.
func (p *pipeline) change(alter func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	alter()
	p.view.Store(&view{p.totals, p.frames.Snapshot()})
}

func (p *pipeline) runChores(ctx context.Context) {
	var running sync.WaitGroup
	for _, c := range p.chores {
		running.Go(func() { c.run(ctx, p.log) })
	}
	running.Go(func() { p.buildGraphs(ctx) })
	running.Wait()
}

// catchUp returns once the models reflect all that is stored now.
func (p *pipeline) catchUp(ctx context.Context) error {
	version := p.view.Load().totals.Version
	p.flood.relent()
	for _, c := range p.chores {
		goal := version
		if c.goal != nil {
			goal = c.goal()
		}
		if err := c.await(ctx, goal); err != nil {
			return err
		}
	}
	return nil
}
