package discover

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel calls work for each number below n, on all cores. A call may
// write only what belongs to its number, so timing cannot change the result.
func inParallel(n int, work func(i int)) {
	withWorkers(n, func() func(int) { return work })
}

// withWorkers is inParallel for work that needs space of its own on each core.
func withWorkers(n int, newWorker func() func(i int)) {
	const turns = 64 // that each worker takes, to even out the load
	workers := min(runtime.GOMAXPROCS(0), n)
	var next atomic.Int64
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			work, share := newWorker(), 1+n/(workers*turns)
			for {
				from := int(next.Add(int64(share))) - share
				if from >= n {
					return
				}
				for i := from; i < min(from+share, n); i++ {
					work(i)
				}
			}
		})
	}
	group.Wait()
}
