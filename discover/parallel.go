package discover

import (
	"context"

	"slotd/internal/parallel"
)

// inParallel calls work for each number below n, on all cores. A call may
// write only what belongs to its number, so timing cannot change the result.
func inParallel(n int, work func(i int)) {
	withWorkers(n, func() func(int) { return work })
}

// withWorkers is inParallel for work that needs space of its own on each core.
func withWorkers(n int, newWorker func() func(i int)) {
	const turns = 64 // that each worker takes, to even out the load
	// Learn stops only between its steps, so nothing can fail here.
	_ = parallel.Spans(context.Background(), n, 1+n/(turns*parallel.Workers()), func(work *func(int), from, to int) {
		if *work == nil {
			*work = newWorker()
		}
		for i := from; i < to; i++ {
			(*work)(i)
		}
	})
}
