package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"slotd/internal/bell"
)

// choreRetry is how soon a chore that failed is tried again.
const choreRetry = time.Second

// A chore is background work that chases the store's version.
type chore struct {
	name string
	// step catches up with the store as it is when called, and gives that version.
	step func(context.Context) (uint64, error)
	// rest says how long to wait after a step of some length, unless a sync is waiting. Nil means not at all.
	rest func(took time.Duration) time.Duration
	// goal gives what step would, were it to begin now. Nil means the store's version.
	goal func() uint64
	// flood holds the next step back, unless a sync is waiting. It may be nil.
	flood *flood

	nudged, hurried bell.Bell

	mu       sync.Mutex
	progress *progress
	awaited  uint64 // the chore does not rest short of this version
}

// A progress is how far a chore has come. next is closed when there is a newer one.
type progress struct {
	begun   bool
	version uint64
	err     error
	next    chan struct{}
}

func newChore(name string, step func(context.Context) (uint64, error)) *chore {
	return &chore{
		name: name, step: step, nudged: bell.New(), hurried: bell.New(),
		progress: &progress{next: make(chan struct{})},
	}
}

// await waits for a ring, or for a channel to close.
func await(ctx context.Context, c <-chan struct{}) error {
	select {
	case <-c:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// nudge says that the store has moved on.
func (c *chore) nudge() { c.nudged.Ring() }

// hurry keeps the chore from resting until it has reached a version, or has failed.
func (c *chore) hurry(version uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.awaited = max(c.awaited, version)
	c.hurried.Ring()
}

func (c *chore) isHurried() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.awaited > c.progress.version
}

// pause waits for a channel to close, unless the chore is hurried.
func (c *chore) pause(ctx context.Context, until <-chan struct{}) {
	for !c.isHurried() {
		select {
		case <-c.hurried:
		case <-until:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (c *chore) latest() *progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.progress
}

func (c *chore) run(ctx context.Context, log *slog.Logger) {
	for ctx.Err() == nil {
		began := time.Now()
		version, err := c.step(ctx)
		if ctx.Err() != nil {
			return
		}
		before, rest := c.post(version, err), time.Duration(0)
		if err != nil {
			if before.err == nil {
				log.Warn("failed; trying again", "task", c.name, "error", err)
			}
			c.nudge()
			rest = choreRetry
		} else if c.rest != nil {
			rest = c.rest(time.Since(began))
		}
		rested := make(chan struct{})
		time.AfterFunc(rest, func() { close(rested) })
		c.pause(ctx, rested)
		if await(ctx, c.nudged) != nil {
			return
		}
		if lull := c.flood.lull(); lull != nil {
			c.pause(ctx, lull)
		}
	}
}

// post publishes the outcome of a step, and gives the one before.
func (c *chore) post(version uint64, err error) *progress {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.progress
	c.progress = &progress{begun: true, version: version, next: make(chan struct{})}
	if err != nil {
		c.progress.begun, c.progress.version, c.progress.err = before.begun, before.version, err
		c.awaited = 0
	}
	close(before.next)
	return before
}

// await returns once the chore has caught up with a version, or has failed in trying.
func (c *chore) await(ctx context.Context, version uint64) error {
	for at := c.latest(); !at.begun || at.version < version; {
		c.hurry(version)
		if err := await(ctx, at.next); err != nil {
			return err
		}
		if at = c.latest(); at.err != nil {
			return fmt.Errorf("%s: %w", c.name, at.err)
		}
	}
	return nil
}
