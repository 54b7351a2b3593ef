package parallel_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"slotd/internal/must"
	"slotd/internal/parallel"
)

func TestEveryNumberIsTakenOnce(t *testing.T) {
	for name, spread := range map[string]func(n int, take func(from, to int)){
		"Stretches": parallel.Stretches,
		"Spans": func(n int, take func(from, to int)) {
			must.Do(parallel.Spans(t.Context(), n, 7, func(_ *struct{}, from, to int) { take(from, to) }))
		},
	} {
		for _, n := range []int{0, 1, 7, 8, 1000} {
			times := make([]int, n)
			spread(n, func(from, to int) {
				for i := from; i < to; i++ {
					times[i]++
				}
			})
			if !slices.Equal(times, slices.Repeat([]int{1}, n)) {
				t.Errorf("%s took %d numbers %v times", name, n, times)
			}
		}
	}
}

func TestJobsStopWithTheirContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	var begun atomic.Int64
	err := parallel.Jobs(ctx, 1_000_000, func(*struct{}, int) { begun.Add(1); stop() })
	if !errors.Is(err, context.Canceled) || int(begun.Load()) > parallel.Workers() {
		t.Errorf("got %v after %d jobs", err, begun.Load())
	}
}

func TestEachStopsAtTheStreamsError(t *testing.T) {
	broken := errors.New("broken")
	stream := func(yield func(int, error) bool) {
		_ = yield(1, nil) && yield(2, nil) && yield(0, broken) && yield(4, nil)
	}
	var sum atomic.Int64
	_, err := parallel.Each(t.Context(), stream, func() *atomic.Int64 { return &sum }, func(sum *atomic.Int64, n int) { sum.Add(int64(n)) })
	if !errors.Is(err, broken) || sum.Load() != 3 {
		t.Errorf("got %v and a sum of %d", err, sum.Load())
	}
}

func TestAGentleStreamLeavesACore(t *testing.T) {
	var busy, most atomic.Int64
	run := func() {
		if now := busy.Add(1); now > most.Load() {
			most.Store(now)
		}
		time.Sleep(time.Millisecond)
		busy.Add(-1)
	}
	reused := make([]int, 1)
	stream := func(yield func([]int, error) bool) {
		for reused[0] = range 20 {
			if run(); !yield(reused, nil) {
				return
			}
		}
	}
	var sum atomic.Int64
	must.Get(parallel.EachCopy(parallel.Gently(t.Context(), func() bool { return true }), stream,
		func(own *[]int, item []int) { *own = append((*own)[:0], item...) },
		func() *atomic.Int64 { return &sum }, func(sum *atomic.Int64, item []int) { run(); sum.Add(int64(item[0])) }))
	if cores := int64(parallel.Workers()); sum.Load() != 190 || cores > 1 && most.Load() >= cores {
		t.Errorf("the sum is %d, and %d of %d cores were busy", sum.Load(), most.Load(), cores)
	}
}
