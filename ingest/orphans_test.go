package ingest

import (
	"slices"
	"testing"
)

func TestOnlyTheLatestOrphansAreKept(t *testing.T) {
	o := newOrphans(func(path string) string { return path })
	o.kept = 100
	for id := uint64(1); id <= 1000; id++ {
		o.add(&Source{ID: id, Path: "call", Stamp: Stamp{File: FileID{Inode: id}}, Records: 1, Closed: 2 * id, Released: int64(id)})
	}
	if o.count < 100 || o.count > 125 || o.leads.Len() != 3*o.count {
		t.Errorf("%d orphans are kept, with %d leads", o.count, o.leads.Len())
	}
	if got := o.latest(o.atPath("call"), 2); !slices.Equal(got, []uint64{1000, 999}) || o.latest(withDigest(2*901), 1) == nil || o.latest(withDigest(2), 1) != nil {
		t.Errorf("the latest are %v, or the wrong ones were dropped", got)
	}
}
