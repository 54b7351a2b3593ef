package ingest_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/internal/must"
	"slotd/kv"
	"slotd/speech"
)

// A store is a real one, whose commits can be made to fail.
type store struct {
	*kv.Store
	fault  atomic.Pointer[error]
	before func(*ingest.Batch) // each commit; may be nil
}

func (s *store) Commit(batch *ingest.Batch) error {
	if fault := s.fault.Load(); fault != nil {
		return *fault
	}
	if s.before != nil {
		s.before(batch)
	}
	_, err := s.Store.Commit(batch)
	return err
}

// A rig is a folder, a store and a watcher between them.
type rig struct {
	*testing.T
	dir     string
	store   *store
	watcher *ingest.Watcher
	stop    func() // nil while no watcher runs
	// down makes a watcher run only during a sync, so that it sees every change as done in its absence.
	down    bool
	scan    time.Duration
	input   format.Options
	ignore  ingest.Ignore
	prepare func(*ingest.Watcher) // before it runs; may be nil
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, dir: t.TempDir(), scan: time.Hour}
	r.store = &store{Store: must.Get(kv.Open(filepath.Join(t.TempDir(), "state.db")))}
	t.Cleanup(func() {
		r.halt()
		r.store.Close()
	})
	return r
}

// upAndDown runs a story twice: with a watcher that stays up, and with one that is restarted for each sync.
func upAndDown(t *testing.T, story func(*rig)) {
	t.Parallel()
	for name, down := range map[string]bool{"up": false, "down": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.down = down
			r.sync()
			story(r)
		})
	}
}

func (r *rig) start() {
	r.watcher = must.Get(ingest.NewWatcher(ingest.Options{Folders: []string{r.dir}, ScanInterval: r.scan, Input: r.input, Ignore: r.ignore, Log: slog.New(slog.DiscardHandler)}))
	if r.prepare != nil {
		r.prepare(r.watcher)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- r.watcher.Run(ctx, r.store) }()
	r.stop = func() {
		if cancel(); <-ended != nil && r.store.fault.Load() == nil {
			r.Error("the watcher failed")
		}
	}
}

func (r *rig) halt() {
	if r.stop != nil {
		r.stop()
		r.stop = nil
	}
}

func (r *rig) sync() {
	if r.stop == nil {
		r.start()
	}
	if must.Do(r.watcher.Sync(r.Context())); r.down {
		r.halt()
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) put(name, text string, flag int) {
	must.Do(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	file := must.Get(os.OpenFile(r.path(name), os.O_WRONLY|os.O_CREATE|flag, 0o644))
	must.Get(file.WriteString(text))
	must.Do(file.Close())
}

func (r *rig) write(name, text string)  { r.put(name, text, os.O_TRUNC) }
func (r *rig) append(name, text string) { r.put(name, text, os.O_APPEND) }
func (r *rig) rename(from, to string)   { must.Do(os.Rename(r.path(from), r.path(to))) }
func (r *rig) remove(name string)       { must.Do(os.RemoveAll(r.path(name))) }
func (r *rig) copy(from, to string)     { r.write(to, string(must.Get(os.ReadFile(r.path(from))))) }

// replace saves a file as careful editors do.
func (r *rig) replace(name, text string) {
	r.write(name+".tmp", text)
	r.rename(name+".tmp", name)
}

func (r *rig) utterances() (all []speech.Utterance) {
	for utterances, err := range r.store.Utterances() {
		all = append(all, must.Get(utterances, err)...)
	}
	return all
}

func texts(utterances []speech.Utterance) []string {
	all := []string{}
	for _, u := range utterances {
		all = append(all, u.Text)
	}
	return all
}

// expect syncs, and checks that just the lines of these texts are stored, in any order.
func (r *rig) expect(lines ...string) {
	r.Helper()
	r.sync()
	got := slices.Sorted(slices.Values(texts(r.utterances())))
	want := slices.Sorted(strings.FieldsFuncSeq(strings.Join(lines, "\n"), func(r rune) bool { return r == '\n' }))
	if !slices.Equal(got, want) {
		r.Fatalf("%d are stored: %.60q\nwant %d: %.60q", len(got), got[:min(len(got), 30)], len(want), want[:min(len(want), 30)])
	}
}

// eventually waits, with no sync, for a condition.
func (r *rig) eventually(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("never %s", what)
		}
	}
}

// lines gives different lines for the numbers from one up to another.
func lines(from, to int) string {
	var text strings.Builder
	for n := from; n < to; n++ {
		fmt.Fprintf(&text, "a table for %d please\n", n)
	}
	return text.String()
}

func turn(call, id, text string) string {
	return fmt.Sprintf(`{"call":%q,"id":%q,"text":%q}`+"\n", call, id, text)
}
