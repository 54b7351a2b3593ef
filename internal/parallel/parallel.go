// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the most goroutines that a call uses. The daemon has more threads
// than cores, and keeps the spare ones for its answers.
func Workers() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Jobs runs jobs 0 to n-1 and stops early if ctx ends. Every goroutine passes
// its jobs a zero S of its own, for memory that they reuse.
func Jobs[S any](ctx context.Context, n int, job func(scratch *S, i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(Workers(), n) {
		workers.Go(func() {
			scratch := new(S)
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				job(scratch, i)
				runtime.Gosched() // let the rest of the program in without waiting for pre-emption
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// Spans is Jobs over the numbers below n, taken size at a time.
func Spans[S any](ctx context.Context, n, size int, job func(scratch *S, from, to int)) error {
	return Jobs(ctx, (n+size-1)/size, func(scratch *S, i int) { job(scratch, i*size, min(n, (i+1)*size)) })
}

// Stretches shares the numbers below n among the cores, for work that is often
// shorter than the time a core takes to wake. The caller therefore joins in, and
// waits only for stretches that were begun. Where they part depends on the cores.
func Stretches(n int, work func(from, to int)) {
	const stretchesPerCore = 5
	cores := Workers()
	stretches := min(n, stretchesPerCore*cores)
	var taken atomic.Int64
	var unfinished sync.WaitGroup
	unfinished.Add(stretches)
	take := func() {
		for i := int(taken.Add(1)); i <= stretches; i = int(taken.Add(1)) {
			work(n*(i-1)/stretches, n*i/stretches)
			unfinished.Done()
		}
	}
	for range cores - 1 {
		go take()
	}
	take()
	unfinished.Wait()
}
