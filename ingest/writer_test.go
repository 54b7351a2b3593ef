package ingest

import (
	"testing"
	"time"
)

func TestSlowCommitsShrinkBatchesAndQuickOnesRestoreThem(t *testing.T) {
	w := &writer{batch: &Batch{}, sent: &Batch{}, bytes: batchBytes / 8}
	for _, step := range []struct {
		took time.Duration
		due  bool
	}{{time.Second, false}, {time.Second, false}, {time.Second, true}, {time.Second, true}, {slowCommit / 2, true}, {time.Millisecond, false}} {
		if w.pace(step.took); w.due() != step.due {
			t.Fatalf("after a commit of %v and %d halvings, due is not %v", step.took, w.halvings, step.due)
		}
	}
}
