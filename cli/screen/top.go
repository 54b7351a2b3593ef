package screen

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"slotd/daemon/api"
	"slotd/ontology"
)

const (
	pollPeriod = time.Second
	// pollRest keeps a slow overview from taking more than a tenth of the daemon's time.
	pollRest, longestRest = 9, 15 * time.Second
	// lately is how far back a slot's gain in calls looks.
	lately = time.Minute
	// keptChanges and keptRates are more than any window shows.
	keptChanges, keptRates = 50, 300
)

// Top shows the daemon at work. It outlasts a restart of the daemon.
func Top(ctx context.Context, client *api.Client) error {
	return run(ctx, &top{ctx: ctx, client: client})
}

// A top is the state of that screen. The status is polled apart from the slots,
// since it is answered even while the daemon starts.
type top struct {
	ctx    context.Context
	client *api.Client
	window

	status   api.Status
	trouble  error // why the status is not current
	rates    []int // utterances stored between one poll and the next
	overview *ontology.Overview
	changes  []ontology.Change
	history  []sample // oldest first
}

// A sample is the calls of each slot at one time, by id.
type sample struct {
	at    time.Time
	calls map[string]int64
}

type statusPolled struct {
	status api.Status
	err    error
}

type slotsPolled struct {
	overview ontology.Overview
	changes  []ontology.Change
	took     time.Duration
	err      error
}

func (t *top) Init() tea.Cmd { return tea.Batch(t.pollStatus(0), t.pollSlots(0)) }

func (t *top) pollStatus(wait time.Duration) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg {
		status, err := t.client.Status(t.ctx)
		return statusPolled{status, err}
	})
}

// pollSlots asks again for the changes that it has, since one may have been withdrawn.
func (t *top) pollSlots(wait time.Duration) tea.Cmd {
	var q api.ChangesQuery
	if len(t.changes) > 0 {
		q.After = t.changes[0].Number - 1
	}
	return tea.Tick(wait, func(time.Time) tea.Msg {
		var polled slotsPolled
		if polled.changes, polled.err = t.client.Changes(t.ctx, q); polled.err == nil {
			began := time.Now()
			polled.overview, polled.err = t.client.Overview(t.ctx, ontology.GapsQuery{})
			polled.took = time.Since(began)
		}
		return polled
	})
}

func (t *top) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case statusPolled:
		if t.trouble = msg.err; msg.err == nil {
			if t.status.PID == msg.status.PID {
				t.rates = latest(append(t.rates, int(msg.status.Utterances-t.status.Utterances)), keptRates)
			}
			t.status = msg.status
		}
		return t, t.pollStatus(pollPeriod)
	case slotsPolled:
		if msg.err == nil { // or else the status says what is wrong
			t.overview, t.changes = &msg.overview, latest(msg.changes, keptChanges)
			t.remember(time.Now())
		}
		return t, t.pollSlots(min(max(pollPeriod, pollRest*msg.took), longestRest))
	case tea.KeyPressMsg:
		if key := msg.String(); key == "q" || key == "esc" {
			return t, tea.Quit
		}
	}
	return t, t.update(msg)
}

func (t *top) remember(now time.Time) {
	calls := make(map[string]int64)
	for _, slot := range t.overview.Slots {
		calls[slot.ID] = slot.Calls
	}
	t.history = append(t.history, sample{now, calls})
	for len(t.history) > 1 && now.Sub(t.history[1].at) >= lately {
		t.history = t.history[1:]
	}
}

// gain gives the calls that a slot has gained lately.
func (t *top) gain(slot ontology.SlotOverview) int64 {
	return max(0, slot.Calls-t.history[0].calls[slot.ID])
}

func latest[T any](items []T, most int) []T { return items[max(0, len(items)-max(0, most)):] }
