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
		first        int           // the first commit of the flood, or 0
	}{
		"into an empty store":     {0, 10_000, -time.Millisecond, 5},
		"into a million":          {1_000_000, 10_000, -time.Millisecond, 100},
		"into ten million":        {10_000_000, 10_000, -time.Millisecond, 0},
		"a large file each hour":  {0, 10_000, time.Hour, 0},
		"live, with a slow disk":  {0, 400, -time.Millisecond, 0},
		"the removal of the most": {10_000_000, -10_000, -time.Millisecond, 0},
	} {
		var f flood
		now, stored := time.Now(), c.before
		for commit := 1; commit <= commits; commit++ {
			began := now.Add(c.pause)
			now, stored = began.Add(50*time.Millisecond), stored+c.each
			if got, want := f.rises(began, now, c.each, stored), c.first > 0 && commit >= c.first; got != want {
				t.Errorf("%s: commit %d is a flood: %t", name, commit, got)
				break
			}
		}
	}
}
