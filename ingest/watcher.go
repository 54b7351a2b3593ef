package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"slotd/ingest/format"
)

const (
	// DefaultScanInterval is the least time between two periodic scans.
	DefaultScanInterval = 2 * time.Second
	// scanRest is how many times its own length a scan is followed by none, so
	// that a huge folder costs an idle daemon little.
	scanRest = 100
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
	Log          *slog.Logger
}

// A Watcher reads the files of its folders into a Store as they arrive.
type Watcher struct {
	interval time.Duration
	input    format.Options
	board    *board
	tree     *tree
	tracker  *tracker // made by Run

	wake chan struct{}
	mu   sync.Mutex
	todo hints
}

// hints are what has been asked for since the last round.
type hints struct {
	paths map[string]struct{}
	scan  bool
	syncs []chan struct{}
}

// NewWatcher checks the folders. Nothing is read before Run.
func NewWatcher(options Options) (*Watcher, error) {
	t := newTree(options.Exclude)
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
		t.roots = append(t.roots, root)
	}
	return &Watcher{
		interval: cmp.Or(options.ScanInterval, DefaultScanInterval),
		board:    newBoard(options.Log), tree: t, input: options.Input,
		wake: make(chan struct{}, 1), todo: hints{paths: make(map[string]struct{}), scan: true},
	}, nil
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
	w.hint(func(h *hints) { h.scan, h.syncs = true, append(h.syncs, done) })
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
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *Watcher) takeHints() hints {
	w.mu.Lock()
	defer w.mu.Unlock()
	taken := w.todo
	w.todo = hints{paths: make(map[string]struct{})}
	return taken
}

// Run reads until ctx ends, and then stores what it has read. It fails only if the store does.
func (w *Watcher) Run(ctx context.Context, store Store) error {
	sources, err := store.Sources()
	if err != nil {
		return err
	}
	w.tracker = &tracker{input: w.input,
		sources: newRegistry(sources), strays: make(map[string]Stamp), board: w.board, watches: w.tree.contains,
		writer: &writer{store: store, board: w.board, stop: ctx.Done(), unflushed: make(map[uint64]bool)},
	}
	for path, s := range w.tracker.sources.live {
		if w.tree.contains(path) {
			w.board.show(s)
		}
	}
	if w.tree.events, err = fsnotify.NewWatcher(); err != nil {
		w.board.setUnwatched(err)
	} else {
		defer w.tree.events.Close()
		go w.listen(w.tree.events)
	}
	if err := w.loop(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// listen turns events into hints until the watcher is closed.
func (w *Watcher) listen(events *fsnotify.Watcher) {
	for {
		select {
		case event, open := <-events.Events:
			if !open {
				return
			}
			w.hint(func(h *hints) { h.paths[filepath.Clean(event.Name)] = struct{}{} })
		case _, open := <-events.Errors:
			if !open {
				return
			}
			w.hint(func(h *hints) { h.scan = true }) // events were lost, most likely to an overflow
		}
	}
}

func (w *Watcher) loop(ctx context.Context) error {
	scan := time.AfterFunc(w.interval, func() { w.hint(func(h *hints) { h.scan = true }) })
	defer scan.Stop()
	for {
		todo := w.takeHints()
		if !todo.scan {
			todo.scan = w.follow(todo.paths)
		}
		if todo.scan {
			began := time.Now()
			w.scan(todo.paths)
			scan.Reset(max(w.interval, scanRest*time.Since(began)))
		}
		later, err := w.tracker.round(ctx, slices.Collect(maps.Keys(todo.paths)))
		// A sync waits for a file that is being saved, though not for one that is saved for ever.
		for began := time.Now(); err == nil && len(later) > 0 && len(todo.syncs) > 0 && time.Since(began) < 2*patience; {
			time.Sleep(lookAgain)
			later, err = w.tracker.round(ctx, later)
		}
		if err != nil {
			return err
		}
		for _, done := range todo.syncs {
			close(done)
		}
		for _, path := range later {
			time.AfterFunc(lookAgain, func() { w.hint(func(h *hints) { h.paths[path] = struct{}{} }) })
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.wake:
			time.Sleep(linger)
		}
	}
}

// follow adds the files of any new folder among paths. It reports whether a
// known folder is among them, since only a scan can tell what became of that.
func (w *Watcher) follow(paths map[string]struct{}) (scan bool) {
	for _, path := range slices.Collect(maps.Keys(paths)) {
		if _, known := w.tree.folders[path]; known {
			return true
		}
		w.tree.walk(path, w.gather(paths))
	}
	return false
}

// scan adds to paths every file that has come, changed or gone.
func (w *Watcher) scan(paths map[string]struct{}) {
	seen, gather := make(map[string]struct{}, len(w.tracker.sources.live)), w.gather(paths)
	w.tree.walkAll(func(path string, info fs.FileInfo, err error) {
		seen[path] = struct{}{}
		gather(path, info, err)
	})
	if w.tree.events != nil {
		w.board.setUnwatched(w.tree.fault)
	}
	for _, known := range []iter.Seq[string]{maps.Keys(w.tracker.sources.live), maps.Keys(w.tracker.strays)} {
		for path := range known {
			if _, ok := seen[path]; !ok {
				paths[path] = struct{}{}
			}
		}
	}
}

func (w *Watcher) gather(paths map[string]struct{}) visitor {
	return func(path string, info fs.FileInfo, err error) {
		if err != nil || !w.tracker.upToDate(path, info) {
			paths[path] = struct{}{}
		}
	}
}
