package model

import (
	"context"
	"maps"

	"slotd/frame"
	"slotd/rank"
	"slotd/speech"
)

// Clusters reports whether a kind is one of the 2013 paper's, which cluster the
// corpus's own words. A new call can move any cluster, so they are not kept current.
func (k Kind) Clusters() bool { return k == KMeans || k == Spectral }

// Cluster runs a kind for which Clusters holds.
func (k Kind) Cluster(ctx context.Context, contexts *rank.Contexts, p rank.Params) (*rank.Topics, error) {
	if k == KMeans {
		return contexts.KMeans(ctx, p)
	}
	return contexts.Spectral(ctx, p)
}

// gathering gives a corpus, to be read once, that adds what it yields to
// contexts. A second reading of a live store could meet other calls than were counted.
func gathering(corpus Corpus, contexts *rank.Contexts) Corpus {
	return func(yield func([]speech.Utterance, error) bool) {
		var frames []speech.Frame
		for utterances, err := range corpus {
			for i := range utterances {
				frames = frame.Append(frames[:0], &utterances[i])
				contexts.Add(utterances[i].Text, frames)
			}
			if !yield(utterances, err) {
				return
			}
		}
	}
}

// WithClusters gives a Snapshot that can also rank by a kind of the 2013 paper,
// given that kind's candidates for the same calls.
func (s *Snapshot) WithClusters(kind Kind, candidates []rank.Candidate) *Snapshot {
	next := *s
	next.clustered = map[Kind]map[string]float64{}
	maps.Copy(next.clustered, s.clustered)
	next.clustered[kind] = make(map[string]float64, len(candidates))
	for _, c := range candidates {
		next.clustered[kind][c.Name] = c.Coherence
	}
	return &next
}
