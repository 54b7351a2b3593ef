package model

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"

	"slotd/rank"
	"slotd/speech"
	"slotd/tally"
)

// A Corpus yields utterances in stretches, as often as it is asked. A call's
// turns come in the order of their arrival, though not always together.
type Corpus = iter.Seq2[[]speech.Utterance, error]

// stretch is how many utterances a worker takes at a time.
const stretch = 2048

// InMemory gives the Corpus of a slice.
func InMemory(utterances []speech.Utterance) Corpus {
	return func(yield func([]speech.Utterance, error) bool) {
		for part := range slices.Chunk(utterances, stretch) {
			if !yield(part, nil) {
				return
			}
		}
	}
}

// Induce runs a model over a corpus.
func Induce(ctx context.Context, corpus Corpus, spec Spec, config Config) (*Result, error) {
	snapshot, err := Measure(ctx, corpus, spec, config)
	if err != nil {
		return nil, err
	}
	return snapshot.Rank(spec, config.Params.Alpha), nil
}

// Measure does all of Induce that does not depend on α, for one of the papers' models.
func Measure(ctx context.Context, corpus Corpus, spec Spec, config Config) (*Snapshot, error) {
	var contexts rank.Contexts
	if spec.Has(KMeans, Spectral) {
		corpus = gathering(corpus, &contexts)
	}
	counts, err := Count(ctx, corpus, newFrameTagger)
	if err != nil {
		return nil, err
	}
	frames := NewFrames(config.Sets)
	frames.Apply(counts)
	for _, voter := range spec.Voters {
		if voter.Kind == NeiSim {
			found, err := FindNeighbors(ctx, config.Sets[voter.Set], Exactly, frames.Wanted(voter.Set, Exactly), config.Params.N)
			if err != nil {
				return nil, err
			}
			frames.SetNeighbors(voter.Set, Exactly, found)
		}
	}
	snapshot := frames.Snapshot()
	for _, voter := range spec.Voters {
		if voter.Kind.Clusters() {
			topics, err := voter.Kind.Cluster(ctx, &contexts, config.Params)
			if err != nil {
				return nil, err
			}
			snapshot = snapshot.WithClusters(voter.Kind, topics.Candidates(nil))
		}
	}
	return snapshot, nil
}

// Count tags a whole corpus, on all cores.
func Count(ctx context.Context, corpus Corpus, newTagger func() Tagger) (tally.Delta, error) {
	counters := make([]*Counter, runtime.GOMAXPROCS(0))
	work := make(chan []speech.Utterance)
	var workers sync.WaitGroup
	for i := range counters {
		counters[i] = NewCounter(newTagger())
		workers.Go(func() {
			for utterances := range work {
				for j := range utterances {
					counters[i].Add(&utterances[j], +1)
				}
			}
		})
	}
	err := each(ctx, corpus, func(utterances []speech.Utterance) { work <- utterances })
	close(work)
	workers.Wait()
	total := counters[0].Take()
	for _, counter := range counters[1:] {
		total.Merge(counter.Take())
	}
	return total, err
}

func each(ctx context.Context, corpus Corpus, visit func([]speech.Utterance)) error {
	for utterances, err := range corpus {
		if err != nil {
			return err
		}
		if visit(utterances); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// A Counter gathers what utterances mention. It belongs to one goroutine.
type Counter struct {
	tag      Tagger
	mentions []speech.SlotValue
	delta    tally.Delta
}

// NewCounter gives a Counter of what tag finds.
func NewCounter(tag Tagger) *Counter { return &Counter{tag: tag} }

// Add counts an utterance's mentions, or with a sign of -1 takes them back.
func (c *Counter) Add(u *speech.Utterance, sign int64) {
	c.mentions = c.tag(c.mentions[:0], u)
	for _, m := range c.mentions {
		c.delta.Add(m.Slot, m.Value, sign)
	}
}

// Take gives what has been gathered, and starts afresh.
func (c *Counter) Take() tally.Delta {
	taken := c.delta
	c.delta = tally.Delta{}
	return taken
}
