package cli_test

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"slotd/daemon/api"
	"slotd/internal/harness"
	"slotd/internal/shared"
)

// BenchmarkRegrouping times a regrouping of a million utterances, made of copies of
// the twelve corpora, while 1,000 more arrive each second and a client asks for the slots.
func BenchmarkRegrouping(b *testing.B) {
	corpora, _ := filepath.Glob(shared.Path(b, "corpora/*.jsonl"))
	var calls [][]realTurn
	for _, path := range corpora {
		calls = append(calls, realCalls(b, strings.TrimSuffix(filepath.Base(path), ".jsonl"))...)
	}
	f := &feed{User: harness.New(b)}
	for stored := 0; stored < 1_000_000; stored += len(slices.Concat(calls...)) {
		f.send(calls...)
	}
	f.Serve()
	stored, client := f.Sync().Utterances, api.NewClient(f.Dir)

	ctx, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	every := func(period time.Duration, do func()) {
		running.Go(func() {
			for tick := time.Tick(period); ctx.Err() == nil; <-tick {
				do()
			}
		})
	}
	every(100*time.Millisecond, func() {
		n := 0
		for turns := 0; turns < 100; n++ {
			turns += len(calls[n])
		}
		f.send(calls[:n]...)
		calls = append(calls[n:], calls[:n]...)
	})
	var waits []time.Duration
	every(50*time.Millisecond, func() {
		began := time.Now()
		if _, err := client.Slots(ctx, api.Query{Values: 8}); err == nil {
			waits = append(waits, time.Since(began))
		}
	})
	var seconds []float64
	for b.Loop() {
		time.Sleep(200 * time.Millisecond)
		seconds = append(seconds, f.Sync().Regrouped.Seconds)
	}
	stop()
	running.Wait()
	slices.Sort(seconds)
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(stored), "utterances")
	b.ReportMetric(seconds[len(seconds)/2], "s/regrouping")
	b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, "ms/query-p95")
}

// BenchmarkInduce times `slotd induce` on dstc2-asr as a whole process.
func BenchmarkInduce(b *testing.B) {
	u, corpus := harness.New(b), shared.Path(b, "corpora/dstc2-asr.jsonl")
	for _, model := range []string{"neisim", "discover"} {
		for name, vectors := range map[string]string{"builtin": "builtin", "real": shared.Vectors(b)} {
			b.Run(model+"/"+name, func(b *testing.B) {
				for b.Loop() {
					u.Run("induce", corpus, "--json", "--model", model, "--vectors", vectors)
				}
			})
		}
	}
}
