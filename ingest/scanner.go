package ingest

import (
	"context"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"slotd/internal/bell"
)

const (
	// DefaultScanInterval is the least time between two periodic scans.
	DefaultScanInterval = 2 * time.Second
	// A periodic scan works for scanStint and then rests scanRest times as long,
	// so that a huge folder costs an idle daemon little at any moment.
	scanStint = 10 * time.Millisecond
	scanRest  = 125
	// quickScan is how long reading waits for a scan. One that is no slower is run whenever a folder moves.
	quickScan = 100 * time.Millisecond
	// clockFiles is how many files are scanned between two looks at the clock.
	clockFiles = 64
)

// A scanner finds what no event told of, in a goroutine of its own.
type scanner struct {
	watcher  *Watcher
	interval time.Duration
	hurried  bell.Bell
	work     atomic.Int64 // how long the last scan took, without its rests

	mu       sync.Mutex
	syncs    []chan struct{} // go to the watcher with the findings of the next scan
	awaiting []chan struct{} // are closed when those have gone to it
}

func newScanner(w *Watcher, interval time.Duration) *scanner {
	return &scanner{watcher: w, interval: interval, hurried: bell.New()}
}

// hurry asks for a scan at full speed. If stored is not nil, it is closed once all that the scan finds is stored.
func (s *scanner) hurry(stored chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hurried.Ring(); stored != nil {
		s.syncs = append(s.syncs, stored)
	}
}

func (s *scanner) isQuick() bool { return time.Duration(s.work.Load()) < quickScan }

// await runs a scan, and returns once it has ended or has proved not to be quick.
func (s *scanner) await(ctx context.Context) {
	ended := make(chan struct{})
	s.mu.Lock()
	s.awaiting = append(s.awaiting, ended)
	s.mu.Unlock()
	s.hurry(nil)
	select {
	case <-ended:
	case <-time.After(quickScan):
	case <-ctx.Done():
	}
}

func (s *scanner) run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.hurried:
			s.scan(ctx, false)
		case <-time.After(s.interval):
			s.scan(ctx, true)
		}
	}
}

// scan tells the watcher of every file that has come, changed or gone. It tells
// of all at once, so that a file that was moved is seen to have gone first.
func (s *scanner) scan(ctx context.Context, resting bool) {
	s.mu.Lock()
	syncs, awaiting := s.syncs, s.awaiting
	s.syncs, s.awaiting = nil, nil
	s.mu.Unlock()

	w, files := s.watcher, s.watcher.tracker.files
	p := pace{ctx: ctx, hurried: s.hurried, resting: resting && len(syncs)+len(awaiting) == 0, since: time.Now()}
	began := notice{at: p.since.UnixNano()}
	var changed []string
	files.beginScan()
	unwatched := w.tree.walkAll(func(path string, info fs.FileInfo, err error) bool {
		if (err != nil || !info.IsDir()) && !files.visit(path, info) {
			changed = append(changed, path)
		}
		return p.step()
	})
	if ctx.Err() != nil {
		return
	}
	w.board.setUnwatched(unwatched)
	missed, gone := files.missed()
	s.work.Store(int64(p.worked + time.Since(p.since)))
	w.hint(func(h *hints) {
		for _, path := range append(changed, missed...) {
			h.paths.add(path, began)
		}
		h.gone, h.syncs = append(h.gone, gone...), append(h.syncs, syncs...)
	})
	for _, ended := range awaiting {
		close(ended)
	}
}

// A pace makes a scan rest, until somebody is waiting for the next.
type pace struct {
	ctx     context.Context
	hurried bell.Bell
	resting bool

	files  int
	worked time.Duration // before since
	since  time.Time
}

// step reports whether to go on.
func (p *pace) step() bool {
	if p.files++; p.files%clockFiles != 0 {
		return true
	}
	if stint := time.Since(p.since); p.resting && stint >= scanStint {
		select {
		case <-time.After(scanRest * min(stint, 2*scanStint)): // a longer stint was waiting, not working
		case <-p.hurried:
			p.resting = false
			p.hurried.Ring()
		case <-p.ctx.Done():
		}
		p.worked, p.since = p.worked+stint, time.Now()
	}
	return p.ctx.Err() == nil
}
