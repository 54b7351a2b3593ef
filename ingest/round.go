package ingest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"
)

const (
	// liveBytes is the most that a file may have unread and still go ahead of a backlog.
	liveBytes = 1 << 20
	// liveFiles is the most that go ahead at one time. More are a backlog themselves.
	liveFiles = 4096
	// interludeRest is the least time that a backlog gets between two interludes.
	interludeRest = 20 * time.Millisecond
)

// A notice says that a path may have changed.
type notice struct {
	at    int64 // when, in nanoseconds
	event bool  // an event told of it, and not a scan
}

type notices map[string]notice

func (n notices) add(path string, more notice) {
	n[path] = notice{max(n[path].at, more.at), n[path].event || more.event}
}

// A change is a file that may have something to read.
type change struct {
	path    string
	stamp   Stamp
	noticed int64
	known   bool // a source was last in this very file
	unread  int64
	ready   *content // as it was read ahead, or nil
}

// readingOrder puts known files first, so that what they release can be claimed,
// and old before new, so that a later sending wins.
func readingOrder(a, b change) int {
	switch {
	case a.known && !b.known:
		return -1
	case b.known && !a.known:
		return 1
	}
	return cmp.Or(cmp.Compare(a.stamp.Modified, b.stamp.Modified), cmp.Compare(a.path, b.path))
}

// round stores what is new at some paths, and gives those that it is too early to judge. It uses paths up.
func (t *tracker) round(ctx context.Context, paths notices) (later notices, err error) {
	t.queue, t.rested = paths, time.Now()
	later, err = t.work(ctx, paths, func() error {
		if err := cmp.Or(ctx.Err(), t.sources.unload()); err != nil {
			return err
		}
		if t.writer.due() {
			if err := t.writer.send(); err != nil {
				return err
			}
		}
		return t.interlude(ctx, nil)
	})
	t.queue = nil
	err = cmp.Or(err, t.writer.flush())
	t.board.setBacklog(Backlog{})
	t.board.behind.Store(0)
	return later, err
}

// work looks at paths and reads the changed ones, calling between before each step.
func (t *tracker) work(ctx context.Context, paths notices, between func() error) (later notices, err error) {
	// All that went is released first, so that whatever came can claim it.
	var changes []change
	var backlog Backlog
	for path, n := range paths {
		if c, changed := t.look(path); !changed {
			delete(paths, path)
		} else if c.noticed = n.at; t.ahead && c.unread > liveBytes {
			t.deferred.add(path, n)
		} else {
			changes = append(changes, c)
			backlog.add(1, c.unread)
		}
		if err := between(); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(changes, readingOrder)
	if len(changes) > 0 && !t.ahead {
		t.board.behind.Store(slices.MinFunc(changes, func(a, b change) int { return cmp.Compare(a.noticed, b.noticed) }).noticed)
	}
	later = make(notices)
	for c := range t.readAhead(changes) {
		if !t.ahead {
			t.board.setBacklog(backlog)
		}
		backlog.add(-1, -c.unread)
		n, waiting := paths[c.path]
		if !waiting {
			continue // it has gone ahead
		}
		delete(paths, c.path)
		if err = t.visit(ctx, c); errors.Is(err, errMoving) {
			later[c.path], err = n, nil
		}
		if t.streams.Due() {
			err = cmp.Or(err, t.amend())
		}
		if err = cmp.Or(err, between()); err != nil {
			return nil, err
		}
	}
	return later, t.amend()
}

// interlude lets small files that have just changed go ahead of a long round. busy is the source being read, or nil.
func (t *tracker) interlude(ctx context.Context, busy *Source) error {
	if t.ahead || time.Since(t.rested) < interludeRest {
		return nil
	}
	t.ahead, t.busy = true, busy
	defer func() { t.ahead, t.busy, t.rested = false, nil, time.Now() }()
	paths := t.news()
	maps.DeleteFunc(paths, func(path string, n notice) bool {
		_, queued := t.queue[path]
		return queued && !n.event // a scan has found the backlog again
	})
	crowd := len(paths) > liveFiles
	for path, n := range paths {
		if crowd || busy != nil && path == busy.Path {
			t.deferred.add(path, n)
			delete(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	taken := slices.Collect(maps.Keys(paths))
	later, err := t.work(ctx, paths, ctx.Err)
	if err != nil {
		return err
	}
	for _, path := range taken {
		if _, left := paths[path]; !left && later[path] == (notice{}) {
			delete(t.queue, path)
		}
	}
	maps.Copy(t.deferred, later) // not merely retried, since a sync may be waiting for them
	return t.writer.send()
}
