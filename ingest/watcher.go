package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"slotd/ingest/format"
	"slotd/internal/bell"
)

const (
	// linger lets the making, writing and closing of a file arrive as one change.
	linger = 2 * time.Millisecond
	// lookAgain is how soon a file that was too early to judge is looked at again.
	lookAgain = quietTime / 4
)

// Options says what a Watcher watches.
type Options struct {
	Folders      []string
	Exclude      string        // a folder that is never entered; empty for none
	ScanInterval time.Duration // zero means DefaultScanInterval
	Input        format.Options
	Ignore       Ignore
	Log          *slog.Logger
}

// A Watcher reads the files of its folders into a Store as they arrive.
type Watcher struct {
	options Options
	board   *board
	tree    *tree
	scanner *scanner
	tracker *tracker // made by Run

	wake bell.Bell
	mu   sync.Mutex
	todo hints
}

// hints are what has been learnt since they were last taken.
type hints struct {
	paths notices
	gone  []uint64        // sources whose files a scan has missed
	syncs []chan struct{} // to be closed once the rest is stored
}

// NewWatcher checks the folders. Nothing is read before Run.
func NewWatcher(options Options) (*Watcher, error) {
	var folders roots
	for _, folder := range options.Folders {
		root, err := filepath.Abs(folder)
		if err != nil {
			return nil, err
		}
		switch info, err := os.Stat(root); {
		case missing(err):
			return nil, fmt.Errorf("cannot watch %s: there is no such folder", folder)
		case err != nil:
			return nil, fmt.Errorf("cannot watch %s: %w", folder, err)
		case !info.IsDir():
			return nil, fmt.Errorf("cannot watch %s: it is a file; give the folder that holds it", folder)
		case sameFile(root, options.Exclude):
			return nil, fmt.Errorf("cannot watch %s: it is also the state folder; keep the state elsewhere with --dir", folder)
		}
		folders = append(folders, root)
	}
	w := &Watcher{
		options: options, board: &board{log: options.Log}, tree: newTree(folders, options.Exclude),
		wake: bell.New(), todo: hints{paths: make(notices)},
	}
	w.scanner = newScanner(w, cmp.Or(options.ScanInterval, DefaultScanInterval))
	return w, nil
}

// Status says how the reading is going. It is safe from any goroutine.
func (w *Watcher) Status() Status {
	status := w.board.status()
	status.Folders = w.tree.roots
	w.mu.Lock()
	defer w.mu.Unlock()
	status.Backlog.Files += len(w.todo.paths)
	return status
}

// Sync returns once all that the folders held when it was called is stored.
func (w *Watcher) Sync(ctx context.Context) error {
	done := make(chan struct{})
	w.scanner.hurry(done)
	check := time.NewTicker(retryTime)
	defer check.Stop()
	for {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-check.C:
			if paused := w.board.status().Paused; paused != "" {
				return fmt.Errorf("nothing can be stored just now: %s", paused)
			}
		}
	}
}

func (w *Watcher) hint(add func(*hints)) {
	w.mu.Lock()
	add(&w.todo)
	w.mu.Unlock()
	w.wake.Ring()
}

// Run reads until ctx ends, and then stores what it has read. It fails only if the store does.
func (w *Watcher) Run(ctx context.Context, store Store) error {
	if err := w.load(ctx, store); err != nil {
		return err
	}
	if events, err := fsnotify.NewWatcher(); err != nil {
		w.tree.watchWith(noEvents{err})
	} else {
		defer events.Close()
		w.tree.watchWith(events)
		go w.listen(events.Events, events.Errors)
	}
	ctx, stop := context.WithCancel(ctx)
	var scanning sync.WaitGroup
	defer scanning.Wait()
	defer stop()
	scanning.Go(func() { w.scanner.run(ctx) })
	if err := w.loop(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func (w *Watcher) load(ctx context.Context, store Store) (err error) {
	veil, roots := store.Veil(), w.tree.roots
	w.board.name = func(path string) string {
		if root, watched := roots.of(path); watched {
			return pathBelow(root, path, veil.hide)
		}
		return path
	}
	t := &tracker{
		files: newSightings(w.board.name), board: w.board, roots: roots,
		input: w.options.Input, flags: fingerprint(w.options.Input, w.options.Ignore, veil), gate: gate{veil: veil, ignore: w.options.Ignore},
		writer:   &writer{store: store, board: w.board, stop: ctx.Done(), unflushed: make(map[uint64]bool)},
		deferred: make(notices),
	}
	t.news = func() notices { paths, _ := w.news(false); return paths }
	t.sources, err = newRegistry(t.writer, t.files, t.flags, func(s *Source) {
		if _, watched := roots.of(s.Path); watched && (s.Unfinished > 0 || s.CopyOf != "") {
			w.board.show(s)
		}
		if s.Spread {
			t.spread = append(t.spread, s.ID)
		}
	})
	w.tracker = t
	return err
}

// listen turns events into hints until their watcher is closed.
func (w *Watcher) listen(events <-chan fsnotify.Event, faults <-chan error) {
	for {
		select {
		case event, open := <-events:
			if !open {
				return
			}
			w.hint(func(h *hints) { h.paths.add(filepath.Clean(event.Name), notice{time.Now().UnixNano(), true}) })
		case _, open := <-faults:
			if !open {
				return
			}
			w.scanner.hurry(nil) // events were lost, most likely to an overflow
		}
	}
}

func (w *Watcher) loop(ctx context.Context) error {
	w.scanner.await(ctx)
	w.tracker.recallStreams()
	for t := w.tracker; ; {
		if w.foldersChanged() {
			w.scanner.await(ctx)
		}
		paths, syncs := w.news(true)
		for path, n := range t.deferred {
			paths.add(path, n)
		}
		t.deferred = make(notices)
		later, err := t.round(ctx, paths)
		// A sync waits for a file that is being saved, though not for one that is saved for ever.
		for began := time.Now(); err == nil && len(later) > 0 && len(syncs) > 0 && time.Since(began) < 2*patience; {
			time.Sleep(lookAgain)
			later, err = t.round(ctx, later)
		}
		if err != nil {
			return err
		}
		for _, done := range syncs {
			close(done)
		}
		// What was too early to judge goes into the very next round, which may be a sync's.
		hurried := len(t.deferred) > 0
		if maps.Copy(t.deferred, later); hurried {
			continue
		}
		var again <-chan time.Time
		if len(later) > 0 {
			again = time.After(lookAgain)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-again:
		case <-w.wake:
			time.Sleep(linger)
		}
	}
}

// foldersChanged reports whether an event has named a known folder, and a scan should tell what became of it.
func (w *Watcher) foldersChanged() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, n := range w.todo.paths {
		if n.event && w.tree.knows(path) && w.scanner.isQuick() {
			return true
		}
	}
	return false
}

// news takes the hints, with the files of any folder that an event has named. Unless
// it is for a new round, it leaves the syncs, which wait for all that was found before them.
func (w *Watcher) news(newRound bool) (paths notices, syncs []chan struct{}) {
	w.mu.Lock()
	paths, gone := w.todo.paths, w.todo.gone
	if w.todo.paths, w.todo.gone = make(notices), nil; newRound {
		syncs, w.todo.syncs = w.todo.syncs, nil
	}
	w.mu.Unlock()
	for _, path := range slices.Collect(maps.Keys(paths)) {
		switch n := paths[path]; {
		case !n.event:
		case slices.Contains(w.tree.roots, path):
			w.scanner.hurry(nil)
		default:
			w.tree.walk(path, func(found string, info fs.FileInfo, _ error) bool {
				if found != path && (info == nil || !info.IsDir()) {
					paths.add(found, n)
				}
				return true
			})
		}
	}
	for _, id := range gone {
		paths.add(w.tracker.sources.peek(id).Path, notice{at: time.Now().UnixNano()})
	}
	return paths, syncs
}
