package daemon

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	gometrics "runtime/metrics"
)

// spareThreads run beside the background work, which takes a thread for each core.
// Without them a query waits in Go's scheduler, for 10 ms at each of its steps.
const spareThreads = 2

// addSpareThreads does nothing if GOMAXPROCS is set.
func addSpareThreads() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.SetDefaultGOMAXPROCS()
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + spareThreads)
	}
}

const (
	// The garbage collector aims to keep within baseBudget bytes, and utteranceBudget for each that is stored.
	baseBudget, utteranceBudget = 190e6, 30
	// leastGarbage is the share of the live heap that garbage may reach whatever the budget, or collecting would never end.
	leastGarbage = 0.1
)

// budgetMemory sets the collector's soft limit now and after each of its cycles, until ctx ends.
// Left alone, it would double the peak of a regrouping. It does nothing if GOMEMLIMIT is set.
func (p *pipeline) budgetMemory(ctx context.Context) {
	if ctx.Err() != nil || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	samples := []gometrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	gometrics.Read(samples)
	bytes := func(i int) float64 { return float64(samples[i].Value.Uint64()) }
	live, overhead := bytes(0), bytes(1)-bytes(2)-bytes(3)-bytes(4)
	budget := baseBudget + utteranceBudget*float64(p.view.Load().totals.Utterances)
	debug.SetMemoryLimit(int64(max(budget, overhead+live*(1+leastGarbage))))
	runtime.AddCleanup(new(*byte), p.budgetMemory, ctx)
}
