package parallel

import (
	"cmp"
	"context"
	"iter"
	"sync"
)

type gentleKey struct{}

// Gently gives a context under which a stream's workers leave a core to others, for as long as gentle says so.
func Gently(ctx context.Context, gentle func() bool) context.Context {
	return context.WithValue(ctx, gentleKey{}, gentle)
}

// Each gives every item of a stream to one of several workers, one for each
// core, and returns them when all is done. It stops at the stream's first error.
func Each[Item, Worker any](ctx context.Context, items iter.Seq2[Item, error], newWorker func() Worker, work func(Worker, Item)) ([]Worker, error) {
	return EachCopy(ctx, items, func(own *Item, item Item) { *own = item }, newWorker, work)
}

// EachCopy is Each for a stream that reuses its memory. It has each item copied into the room of the worker's last.
func EachCopy[Item, Worker any](ctx context.Context, items iter.Seq2[Item, error], copyTo func(own *Item, item Item),
	newWorker func() Worker, work func(Worker, Item),
) ([]Worker, error) {
	n := Workers()
	workers, own, idle := make([]Worker, n), make([]Item, n), make(chan int, n)
	for i := range workers {
		workers[i] = newWorker()
		idle <- i
	}
	var running sync.WaitGroup
	defer running.Wait()
	gentle, _ := ctx.Value(gentleKey{}).(func() bool)
	for item, err := range items {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		i := <-idle
		copyTo(&own[i], item)
		running.Go(func() {
			work(workers[i], own[i])
			idle <- i
		})
		if n > 1 && gentle != nil && gentle() {
			forStream, forOthers := <-idle, <-idle
			idle <- forStream
			idle <- forOthers
		}
	}
	return workers, ctx.Err()
}
