package daemon

import (
	"context"
	"sync"
	"time"
)

const (
	// leastFlood is the fewest utterances that make a flood, and leastWave the fewest in each of its commits.
	leastFlood, leastWave = 50_000, 500
	// A flood has ebbed when no commit has come for leastEbb, and for ebbCommits times as long as its last one took.
	leastEbb, ebbCommits = 500 * time.Millisecond, 4
)

// A flood is a backlog that doubles the store without a pause. Counting it by
// the slots as they stand would take longer than the regrouping that must follow
// it anyway, so it is left to that. Until it ebbs, the chores run only if somebody looks.
type flood struct {
	ebbed func() // called once it has

	mu         sync.Mutex
	utterances int64         // in large commits, one on the heels of another
	latest     time.Time     // when the last commit ended
	holding    chan struct{} // closed to let the chores go; nil while they are not held
	ebb        *time.Timer
}

// A wave is one commit.
type wave struct {
	began, ended  time.Time // its reading, and the commit
	added, stored int64     // utterances
	behind        int64     // about how many more wait to be read
}

// rises takes note of a commit, and reports whether it belongs to a flood.
func (f *flood) rises(w wave) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if w.added < leastWave || w.began.After(f.latest) {
		f.utterances = 0
	}
	f.utterances, f.latest = f.utterances+w.added, w.ended
	return w.added >= leastWave && f.utterances+w.behind >= max(leastFlood, w.stored-f.utterances)
}

// hold keeps the chores back until the flood has ebbed, given how long its last commit took.
func (f *flood) hold(commit time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.holding == nil {
		f.holding = make(chan struct{})
	}
	if f.ebb != nil {
		f.ebb.Stop()
	}
	f.ebb = time.AfterFunc(max(leastEbb, ebbCommits*commit), func() {
		f.relent()
		f.ebbed()
	})
}

// relent lets each chore that is held take a step.
func (f *flood) relent() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.holding != nil {
		close(f.holding)
		f.holding = nil
	}
}

// lull gives what the chores wait for, or nil. A nil flood never holds them.
func (f *flood) lull() <-chan struct{} {
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.holding
}

// look gives the present edition to a query. If a flood has come before any slots were found, it waits for them.
func (p *pipeline) look(ctx context.Context) (*edition, error) {
	p.flood.relent()
	e, err := p.curator.look(ctx)
	if err != nil || !e.catalog.Empty() {
		return e, err
	}
	if err := p.curator.awaitCounts(ctx); err != nil {
		return nil, err
	}
	return p.curator.look(ctx)
}

// fallBehind leaves the counts as they are until a regrouping has caught up.
func (c *curator) fallBehind() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counter, c.cursor, c.recounting, c.edits = nil, nil, false, nil
}

// following reports whether new mentions count at once.
func (c *curator) following() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.counter != nil
}

// awaitCounts returns once the catalog has counted all that is stored now. That
// is at once, but after a start or a flood.
func (c *curator) awaitCounts(ctx context.Context) error {
	if err := c.chore.await(ctx, 0); err != nil {
		return err
	}
	if c.following() {
		return nil
	}
	return c.chore.await(ctx, c.chore.goal())
}
