// Package parallel spreads a stream of work over the cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// Each gives every item of a stream to one of several workers, one for each
// core, and returns them when all is done. It stops at the stream's first error.
func Each[Item, Worker any](ctx context.Context, items iter.Seq2[Item, error], newWorker func() Worker, work func(Worker, Item)) ([]Worker, error) {
	workers, queue := make([]Worker, min(runtime.GOMAXPROCS(0), runtime.NumCPU())), make(chan Item)
	var running sync.WaitGroup
	defer running.Wait()
	defer close(queue)
	for i := range workers {
		workers[i] = newWorker()
		running.Go(func() {
			for item := range queue {
				work(workers[i], item)
			}
		})
	}
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		select {
		case queue <- item:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return workers, ctx.Err()
}
