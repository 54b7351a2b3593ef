package daemon

import (
	"testing"
	"time"
)

func TestOnlyAnUnbrokenBacklogThatDoublesTheStoreIsAFlood(t *testing.T) {
	const commits = 200
	for name, c := range map[string]struct {
		before, each int64
		pause        time.Duration // from the end of a commit to the beginning of the next one's reading
		known        bool          // the watcher has found all of it at the start
		first        int           // the first commit of the flood, or 0
	}{
		"into an empty store":        {0, 10_000, -time.Millisecond, false, 5},
		"found all at once":          {1_000_000, 10_000, -time.Millisecond, true, 1},
		"a tenth, found all at once": {20_000_000, 10_000, -time.Millisecond, true, 0},
		"into a million":             {1_000_000, 10_000, -time.Millisecond, false, 100},
		"into ten million":           {10_000_000, 10_000, -time.Millisecond, false, 0},
		"a large file each hour":     {0, 10_000, time.Hour, false, 0},
		"live, with a slow disk":     {0, 400, -time.Millisecond, false, 0},
		"the removal of the most":    {10_000_000, -10_000, -time.Millisecond, false, 0},
	} {
		var f flood
		now, stored := time.Now(), c.before
		for commit := 1; commit <= commits; commit++ {
			began := now.Add(c.pause)
			now, stored = began.Add(50*time.Millisecond), stored+c.each
			w := wave{began: began, ended: now, added: c.each, stored: stored}
			if c.known {
				w.behind = c.each * int64(commits-commit)
			}
			if got, want := f.rises(w), c.first > 0 && commit >= c.first; got != want {
				t.Errorf("%s: commit %d is a flood: %t", name, commit, got)
				break
			}
		}
	}
}
