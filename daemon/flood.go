package daemon

import (
	"context"
	"time"
)

const (
	// leastFlood is the fewest utterances that make a flood, and leastWave the fewest in each of its commits.
	leastFlood, leastWave = 50_000, 500
	// A flood has ebbed when no commit has come for leastEbb, and for ebbCommits times as long as its last one took.
	leastEbb, ebbCommits = time.Second, 4
)

// A flood is a backlog that has doubled the store without a pause. Counting it by
// the slots as they stand would take longer than the regrouping that must follow
// it anyway, so it is left to that.
type flood struct {
	utterances int64     // in large commits, one on the heels of another
	latest     time.Time // when the last commit ended
}

// rises takes note of a commit whose reading began at some time, and reports whether it belongs to a flood.
func (f *flood) rises(began, ended time.Time, added, stored int64) bool {
	if added < leastWave || began.After(f.latest) {
		f.utterances = 0
	}
	f.utterances, f.latest = f.utterances+added, ended
	return f.utterances >= max(leastFlood, stored-f.utterances)
}

// fallBehind leaves the counts as they are until a regrouping has caught up, which it does once the flood has ebbed.
func (c *curator) fallBehind(commit time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counter, c.cursor, c.recounting, c.updates = nil, nil, false, nil
	if c.ebb == nil {
		c.ebb = time.AfterFunc(leastEbb, c.chore.hurry)
	}
	c.ebb.Reset(max(leastEbb, ebbCommits*commit))
}

// awaitCounts returns once the catalog has counted all that is stored now. That
// is at once, but after a start or a flood.
func (c *curator) awaitCounts(ctx context.Context) error {
	if err := c.chore.await(ctx, 0); err != nil {
		return err
	}
	c.mu.Lock()
	following := c.counter != nil
	c.mu.Unlock()
	if following {
		return nil
	}
	return c.chore.await(ctx, c.chore.goal())
}
