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

// EachCopy is Each for a stream that reuses its memory. It has each item copied into the room of an earlier one.
func EachCopy[Item, Worker any](ctx context.Context, items iter.Seq2[Item, error], copyTo func(own *Item, item Item),
	newWorker func() Worker, work func(Worker, Item),
) ([]Worker, error) {
	workers := make([]Worker, Workers())
	// One room more than there are workers, so that none waits for the stream.
	rooms := len(workers) + 1
	free, filled := make(chan *Item, rooms), make(chan *Item, rooms)
	for range rooms {
		free <- new(Item)
	}
	var running sync.WaitGroup
	defer running.Wait()
	defer close(filled)
	for i := range workers {
		workers[i] = newWorker()
		running.Go(func() {
			for room := range filled {
				work(workers[i], *room)
				free <- room
			}
		})
	}
	gentle, _ := ctx.Value(gentleKey{}).(func() bool)
	for item, err := range items {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		room := <-free
		copyTo(room, item)
		if filled <- room; gentle != nil && gentle() {
			awaitAll(free)
		}
	}
	return workers, ctx.Err()
}

// awaitAll returns once a channel of free rooms is full.
func awaitAll[Room any](free chan Room) {
	rooms := make([]Room, cap(free))
	for i := range rooms {
		rooms[i] = <-free
	}
	for _, room := range rooms {
		free <- room
	}
}
