package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"slotd/daemon/api"
	"slotd/kv"
	"slotd/ontology"
)

// hookJournal has one entry: the number of the last change that the hook is done with.
const hookJournal = kv.Journal[int]("hook")

// DefaultHookTimeout is how long a Hook's command may take over one change.
const DefaultHookTimeout = time.Minute

// A change that did not reach the command waits this long at first, and twice as long each time.
const firstHookRetry, lastHookRetry = time.Second, time.Minute

// A Hook is a shell command that is run for each change, with the change as JSON on its standard input.
type Hook struct {
	Command string        // empty means none
	Timeout time.Duration // zero means DefaultHookTimeout
}

// A courier takes changes to a Hook, one at a time and in order. Nothing waits for it.
// Its fields belong to the goroutine of run.
type courier struct {
	Hook
	curator *curator
	tasks   *taskList
	log     *slog.Logger

	done    int   // the number of the last change that needs no other try
	failure *task // stays on the list until the command succeeds again
}

// newCourier must be called before the first regrouping, whose news is no history.
func (p *pipeline) newCourier(hook Hook) (*courier, error) {
	if hook.Timeout == 0 {
		hook.Timeout = DefaultHookTimeout
	}
	c := &courier{Hook: hook, curator: p.curator, tasks: p.tasks, log: p.log}
	marks, err := hookJournal.Read(p.Store)
	if c.done = only(marks); err == nil && len(marks) == 0 {
		c.advance(len(p.curator.edition.Load().notices))
	}
	return c, err
}

// run returns when ctx ends. A change that it was delivering then is delivered at the next start.
func (c *courier) run(ctx context.Context) {
	for rest := firstHookRetry; ; {
		// Asked afresh for each, so that a value withheld meanwhile does not go out.
		changes, err := c.curator.changes(ctx, c.done, true)
		if err != nil {
			return
		}
		change := changes[0]
		if err = c.deliver(ctx, change); err != nil && ctx.Err() != nil {
			return
		}
		if c.post(change, err); !worthRetrying(err) {
			c.advance(change.Number)
			rest = firstHookRetry
			continue
		}
		select {
		case <-time.After(rest):
			rest = min(2*rest, lastHookRetry)
		case <-ctx.Done():
			return
		}
	}
}

var errHookTimeout = errors.New("killed at its time limit")

func (c *courier) deliver(ctx context.Context, change ontology.Change) error {
	event, err := json.Marshal(change)
	if err != nil {
		return err
	}
	task := c.begin(change)
	defer task.end(nil)
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()

	command := exec.CommandContext(ctx, "/bin/sh", "-c", c.Command)
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(append(event, '\n')), os.Stdout, os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second
	if err = command.Run(); err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w of %s", errHookTimeout, c.Timeout)
	}
	return err
}

// worthRetrying reports whether the command never ran, or asked for another try. Any other
// failure may come of the change itself, and must not keep the later ones waiting.
func worthRetrying(err error) bool {
	const tryAgain, notExecutable, notFound = 75, 126, 127 // of sysexits.h and the shell
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return slices.Contains([]int{tryAgain, notExecutable, notFound}, exit.ExitCode())
	}
	return err != nil && !errors.Is(err, errHookTimeout)
}

func (c *courier) begin(change ontology.Change) *task {
	task := c.tasks.begin(api.HookTask)
	task.report(fmt.Sprint("change ", change.Number), 0, 0)
	return task
}

// post shows in the status and the log how a delivery went.
func (c *courier) post(change ontology.Change, err error) {
	if c.failure != nil {
		c.failure.end(nil)
	}
	if c.failure = nil; err == nil {
		return
	}
	if worthRetrying(err) {
		err = fmt.Errorf("%w; it will be tried again", err)
	}
	c.log.Warn("the command of --on-change failed", "change", change.Number, "error", err)
	c.failure = c.begin(change)
	c.failure.end(err)
}

func (c *courier) advance(number int) {
	c.done = number
	if err := c.curator.store.Write(hookJournal.Put(0, number)); err != nil {
		c.log.Warn("after a restart, --on-change may repeat changes", "error", err)
	}
}
