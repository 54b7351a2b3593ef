package daemon

import (
	"os"
	"slices"
	"sync"
	"time"

	"slotd/daemon/api"
	"slotd/kv"
)

func (d *Daemon) status() (api.Status, error) {
	status := api.Status{
		State: api.Starting, PID: os.Getpid(), Started: d.started.UTC(), Dir: d.config.Dir,
		Status: d.watcher.Status(), Tasks: d.tasks.list(), Vectors: []api.Vectors{},
	}
	if d.scrapes != nil {
		status.Metrics = d.scrapes.Addr().String()
	}
	p := d.pipeline.Load()
	if p == nil {
		totals, err := d.state.store.Totals()
		setTotals(&status, totals)
		return status, err
	}
	if status.State = api.Running; status.Paused != "" {
		status.State = api.Paused
	}
	v := p.view.Load()
	setTotals(&status, v.totals)
	status.Rate, status.Regrouped = p.rate.perSecond(), p.curator.edition.Load().regrouped
	for i, set := range p.config.Sets {
		c := v.frames.Coverage[i]
		status.Vectors = append(status.Vectors, api.Vectors{
			Name: set.Name(), Words: set.Len(), Dimensions: set.Dim(), Graph: set.HasGraph(),
			Fillers: c.Fillers, Coverage: float64(c.Covered) / float64(max(1, c.Fillers)), Pending: c.Pending,
		})
	}
	return status, nil
}

func setTotals(status *api.Status, totals kv.Totals) {
	status.Utterances, status.Calls = totals.Utterances, totals.Calls
	status.Rejected, status.Replaced = totals.Rejected, totals.Replaced
	status.Forgotten, status.LeftOut = totals.Forgotten, totals.LeftOut
	status.Rejections = make([]api.Rejection, len(totals.Rejections))
	for i, r := range totals.Rejections {
		status.Rejections[i] = api.Rejection{File: r.File, Line: r.Line, Reason: r.Reason, Time: r.Time}
	}
}

// rateWindow is how far back the rate looks.
const rateWindow = 10 * time.Second

// A rate measures the utterances stored lately.
type rate struct {
	mu      sync.Mutex
	batches []arrival // oldest first
}

type arrival struct {
	time       time.Time
	utterances int64
}

func (r *rate) add(arrived time.Time, utterances int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.expire(); utterances > 0 {
		r.batches = append(r.batches, arrival{arrived, utterances})
	}
}

func (r *rate) expire() {
	for len(r.batches) > 0 && time.Since(r.batches[0].time) > rateWindow {
		r.batches = r.batches[1:]
	}
}

func (r *rate) perSecond() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.expire(); len(r.batches) == 0 {
		return 0
	}
	var utterances int64
	for _, batch := range r.batches {
		utterances += batch.utterances
	}
	return float64(utterances) / max(1, time.Since(r.batches[0].time).Seconds())
}

// A taskList is the long work that is under way.
type taskList struct {
	mu    sync.Mutex
	tasks []*task
}

type task struct {
	api.Task // guarded by the list's mutex
	in       *taskList
}

func (l *taskList) begin(name string) *task {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tasks = append(l.tasks, &task{api.Task{Name: name}, l})
	return l.tasks[len(l.tasks)-1]
}

func (l *taskList) list() []api.Task {
	l.mu.Lock()
	defer l.mu.Unlock()
	tasks := make([]api.Task, len(l.tasks))
	for i, t := range l.tasks {
		tasks[i] = t.Task
	}
	return tasks
}

func (t *task) report(stage string, done, total int64) {
	t.in.mu.Lock()
	defer t.in.mu.Unlock()
	t.Stage, t.Done, t.Total = stage, done, total
}

// end takes the task off the list, or leaves it there with the error that stopped it.
func (t *task) end(err error) {
	t.in.mu.Lock()
	defer t.in.mu.Unlock()
	if err != nil {
		t.Error = err.Error()
		return
	}
	t.in.tasks = slices.DeleteFunc(t.in.tasks, func(other *task) bool { return other == t })
}
