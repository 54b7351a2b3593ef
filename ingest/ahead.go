package ingest

import (
	"iter"
	"os"
	"slices"
)

// A backlog of new files is opened and parsed ahead of its turn, on all cores and
// with several reads waiting on the disk at once.
const (
	aheadGroups = 4 // of files, each in a goroutine
	aheadFiles  = 32
	aheadBytes  = 512 << 10 // the most that such a file may have
)

// readAhead yields the changes in order, those of new files with their content ready.
func (t *tracker) readAhead(changes []change) iter.Seq[change] {
	if len(changes) <= aheadFiles {
		return slices.Values(changes)
	}
	return func(yield func(change) bool) {
		var groups []chan []change
		for len(changes)+len(groups) > 0 {
			for len(changes) > 0 && len(groups) < aheadGroups {
				n, done := min(len(changes), aheadFiles), make(chan []change, 1)
				go func(group []change) { done <- t.prepare(group) }(slices.Clone(changes[:n]))
				changes, groups = changes[n:], append(groups, done)
			}
			for _, c := range <-groups[0] {
				if !yield(c) {
					return
				}
			}
			groups = groups[1:]
		}
	}
}

// prepare may run in any goroutine. It leaves no file open, and any fault to be met again in its turn.
func (t *tracker) prepare(group []change) []change {
	for i, changed := range group {
		if changed.known || changed.stamp.Size > aheadBytes {
			continue
		}
		c, err := t.open(changed)
		if err != nil {
			continue
		}
		if !c.racy && c.stamp.Size <= aheadBytes && c.hold() == nil {
			c.open()
			group[i].ready = c
		}
		c.close()
	}
	return group
}

// open gives a file as it is now, which may be as it was read ahead.
func (t *tracker) open(changed change) (*content, error) {
	if c := changed.ready; c != nil {
		if info, err := os.Stat(c.path); err == nil && c.stamp.same(quickStamp(info)) {
			return c, nil
		}
	}
	return openContent(changed, overhearing(t.input, &t.streams, changed.stamp.File.Inode))
}
