package model

import (
	"context"
	"iter"
	"slices"

	"slotd/internal/parallel"
	"slotd/rank"
	"slotd/speech"
	"slotd/tally"
)

// A Corpus yields utterances in stretches, as often as it is asked. It may reuse
// a stretch for the next. A call's turns come in the order of their arrival, though
// not always together.
type Corpus = iter.Seq2[[]speech.Utterance, error]

// stretch is how many utterances a worker takes at a time.
const stretch = 2048

func copyStretch(own *[]speech.Utterance, from []speech.Utterance) {
	*own = append((*own)[:0], from...)
}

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
	if spec.Has(Discover) {
		return induceDiscover(ctx, corpus, spec, config)
	}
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
	counts, err := count(ctx, corpus, newFrameTagger, FillerSieve())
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

// count tags a whole corpus, on all cores.
func count(ctx context.Context, corpus Corpus, newTagger func() Tagger, sieve tally.Sieve) (tally.Delta, error) {
	type counter struct {
		tag      Tagger
		mentions []speech.SlotValue
		counts   tally.Delta
	}
	counters, err := parallel.EachCopy(ctx, corpus, copyStretch,
		func() *counter { return &counter{tag: newTagger(), counts: sieve.Delta()} },
		func(c *counter, utterances []speech.Utterance) {
			for i := range utterances {
				c.mentions = c.tag(c.mentions[:0], &utterances[i])
				for _, m := range c.mentions {
					c.counts.Add(m.Slot, m.Value, 1)
				}
			}
			c.counts.Thin()
		})
	total := sieve.Delta()
	for _, c := range counters {
		total.Merge(c.counts)
	}
	return total, err
}
