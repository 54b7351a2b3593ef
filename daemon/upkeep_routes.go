package daemon

import (
	"context"
	"io"
	"net/http"
	"slices"
	"time"

	"slotd/daemon/api"
	"slotd/kv"
)

// stallLimit is how long a backup waits for its client to take more. Until it
// ends, the pages that commits free cannot be used again.
const stallLimit = 30 * time.Second

func (d *Daemon) handleForget(w http.ResponseWriter, r *http.Request) error {
	_, request, err := d.asked[api.Forget](r)
	if err != nil {
		return err
	}
	if len(request.Calls) == 0 && request.Before.IsZero() || slices.Contains(request.Calls, "") {
		return &api.Error{Message: `give {"calls": [ID, ...]} with no empty id, {"before": TIME} or both`, Usage: true}
	}
	return d.upkeep(w, r, "forgetting", func(*pipeline) (api.Forgotten, error) { return d.eraser.forget(r.Context(), request) })
}

func (d *Daemon) handleCompact(w http.ResponseWriter, r *http.Request) error {
	return d.upkeep(w, r, "compacting", func(p *pipeline) (api.Compacted, error) {
		return measured(d.config.Dir, func() error { return p.compact(r.Context(), 0) })
	})
}

func (d *Daemon) handleCheck(w http.ResponseWriter, r *http.Request) error {
	return d.upkeep(w, r, "checking", func(p *pipeline) (api.Checked, error) {
		report, err := p.Check(r.Context())
		return api.Checked(report), err
	})
}

func (d *Daemon) handleRebuild(w http.ResponseWriter, r *http.Request) error {
	return d.upkeep(w, r, "rebuilding", func(p *pipeline) (api.Rebuilt, error) {
		update, err := p.apply(func() (*kv.Update, error) { return p.Rebuild(r.Context()) })
		if err != nil {
			return api.Rebuilt{}, err
		}
		for _, c := range p.chores {
			c.nudge()
		}
		return rebuilt(update.Totals), p.catchUp(r.Context())
	})
}

// upkeep answers with the outcome of some work, which status shows meanwhile.
func (d *Daemon) upkeep[T api.UpkeepAnswer](w http.ResponseWriter, r *http.Request, name string, work func(*pipeline) (T, error)) error {
	p, err := d.running(r.Context())
	if err != nil {
		return err
	}
	task := d.tasks.begin(name)
	answer, err := work(p)
	if task.end(nil); err != nil {
		return err
	}
	return reply(w, answer)
}

func (d *Daemon) handleBackup(w http.ResponseWriter, r *http.Request) error {
	p, err := d.running(r.Context())
	if err == nil {
		err = d.eraser.await(r.Context()) // or the copy would have forgotten text
	}
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	if p.Backup(impatient{r.Context(), w, http.NewResponseController(w)}) != nil {
		panic(http.ErrAbortHandler) // once the answer has begun, only a broken one can say that it failed
	}
	return nil
}

// An impatient writer gives up on a client that has stalled.
type impatient struct {
	ctx     context.Context
	to      io.Writer
	control *http.ResponseController
}

func (w impatient) Write(p []byte) (int, error) {
	if err := w.control.SetWriteDeadline(time.Now().Add(stallLimit)); err != nil {
		return 0, err
	}
	if err := w.ctx.Err(); err != nil { // after the deadline is set, so as not to undo that of a stop
		return 0, err
	}
	return w.to.Write(p)
}
