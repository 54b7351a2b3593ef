// Package parallel spreads numbered jobs over the processor's cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that Each uses at most.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each runs jobs 0 to n-1 and stops early if ctx ends. Every goroutine passes
// its jobs a zero S of its own, for memory that they reuse.
func Each[S any](ctx context.Context, n int, job func(scratch *S, i int)) error {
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

// Spans is Each over the numbers below n, taken size at a time.
func Spans[S any](ctx context.Context, n, size int, job func(scratch *S, from, to int)) error {
	return Each(ctx, (n+size-1)/size, func(scratch *S, i int) { job(scratch, i*size, min(n, (i+1)*size)) })
}
