package daemon

import (
	"context"
	"fmt"
	"time"

	"slotd/daemon/api"
	"slotd/kv"
)

const (
	// Old utterances are dropped each hundredth of the time for which they are retained, within these bounds.
	expiriesPerRetention = 100
	leastExpiryPeriod    = time.Second
	mostExpiryPeriod     = time.Hour
	// expiryRest keeps retention, which rewrites the file, to a twentieth of the time.
	expiryRest = 19
	// promptErasure is the most utterances with which forget waits for the file to be rewritten.
	promptErasure = 250_000
)

// An eraser forgets, in three steps: it subtracts, lets the models catch up,
// since they keep words too, and rewrites the file. The store notes how far it has come.
type eraser struct {
	pipeline *pipeline
	retain   time.Duration
	chore    *chore // its version is the count of forgettings
}

// newEraser comes before any reading, so that what is too old already is never stored.
func newEraser(p *pipeline, retain time.Duration) *eraser {
	e := &eraser{pipeline: p, retain: retain}
	if e.chore = newChore("erasing", e.erase); retain > 0 {
		e.expire()
	}
	return e
}

func (e *eraser) totals() kv.Totals { return e.pipeline.view.Load().totals }

// run works until stopping is closed and nothing is left to erase.
func (e *eraser) run(ctx context.Context, stopping <-chan struct{}) error {
	ctx, cancel := context.WithCancel(ctx)
	ended := make(chan struct{})
	go func() { e.chore.run(ctx, e.pipeline.log); close(ended) }()
	defer func() { cancel(); <-ended }()

	period := min(max(e.retain/expiriesPerRetention, leastExpiryPeriod), mostExpiryPeriod)
	for wait := period; ; {
		var due <-chan time.Time
		if e.retain > 0 {
			due = time.After(wait)
		}
		select {
		case <-due:
			began := time.Now()
			e.expire()
			_ = e.await(ctx) // the chore has logged it, and tries again
			wait = max(period, expiryRest*time.Since(began))
		case <-stopping:
			if err := e.await(ctx); err != nil {
				return fmt.Errorf("forgotten text is still in the state, until a daemon runs again: %w", err)
			}
			return nil
		}
	}
}

func (e *eraser) expire() {
	p, now := e.pipeline, time.Now()
	if _, err := p.apply(func() (*kv.Update, error) { return p.ForgetBefore(now.Add(-e.retain)) }); err != nil {
		p.log.Warn("cannot drop old utterances; trying again later", "error", err)
	}
}

// await returns once all that has been forgotten is erased.
func (e *eraser) await(ctx context.Context) error {
	if err := e.sweep(ctx); err != nil {
		return err
	}
	t := e.totals()
	if t.Erased == t.Forgettings {
		return nil
	}
	e.chore.nudge()
	return e.chore.await(ctx, t.Forgettings)
}

func (e *eraser) erase(ctx context.Context) (uint64, error) {
	if err := e.sweep(ctx); err != nil {
		return 0, err
	}
	t := e.totals()
	if t.Erased == t.Forgettings {
		return t.Erased, nil
	}
	task := e.pipeline.tasks.begin("erasing")
	defer task.end(nil)
	if err := e.pipeline.catchUp(ctx); err != nil {
		return 0, err
	}
	return t.Forgettings, e.pipeline.compact(ctx, t.Forgettings)
}

// sweep ends a forgetting by time.
func (e *eraser) sweep(ctx context.Context) error {
	for e.totals().Sweep.Unfinished() && ctx.Err() == nil {
		if _, err := e.pipeline.apply(e.pipeline.Sweep); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (e *eraser) forget(ctx context.Context, request api.Forget) (answer api.Forgotten, err error) {
	p := e.pipeline
	defer e.chore.nudge()
	before := e.totals()
	if len(request.Calls) > 0 {
		_, err = p.apply(func() (update *kv.Update, err error) {
			update, answer.Unknown, err = p.ForgetCalls(request.Calls)
			return update, err
		})
	}
	if err == nil && !request.Before.IsZero() {
		_, err = p.apply(func() (*kv.Update, error) { return p.ForgetBefore(request.Before) })
	}
	if err == nil {
		err = e.sweep(ctx)
	}
	if err == nil {
		err = p.curator.awaitCounts(ctx)
	}
	after := e.totals()
	answer.Utterances, answer.Calls = after.Forgotten-before.Forgotten, after.ForgottenCalls-before.ForgottenCalls
	if err == nil && after.Utterances <= promptErasure {
		if err = e.await(ctx); err != nil {
			err = fmt.Errorf("it is forgotten, but its text is still in the state's file: %w", err)
		}
	}
	after = e.totals()
	answer.Erased = after.Erased == after.Forgettings
	return answer, err
}

// compact rewrites the file, and notes that so many forgettings are erased.
func (p *pipeline) compact(ctx context.Context, erased uint64) error {
	_, err := p.apply(func() (*kv.Update, error) { return p.Compact(ctx, erased) })
	return err
}
