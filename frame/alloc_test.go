//go:build !race

// The race detector makes sync.Pool drop buffers at random.

package frame

import "testing"

func TestAppendDoesNotAllocate(t *testing.T) {
	frames := Append(nil, &typical)
	if n := testing.AllocsPerRun(1000, func() { frames = Append(frames[:0], &typical) }); n > 0 {
		t.Errorf("%v allocations an utterance", n)
	}
}
