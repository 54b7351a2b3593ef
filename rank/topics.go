package rank

import (
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// KMeans is the 2013 paper's baseline: k-means on the words' feature vectors.
func (c *Contexts) KMeans(ctx context.Context, p Params) (*Topics, error) {
	return c.cluster(ctx, p, kMeans)
}

// Spectral is the 2013 paper's model: spectral clustering of the same vectors.
func (c *Contexts) Spectral(ctx context.Context, p Params) (*Topics, error) {
	return c.cluster(ctx, p, spectral)
}

func (c *Contexts) cluster(ctx context.Context, p Params, method func(context.Context, *sparse, Params) ([]int32, error)) (*Topics, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	o := c.order()
	var clusters []int32
	if c.Words() > 0 {
		var err error
		if clusters, err = method(ctx, c.features(o), p); err != nil {
			return nil, err
		}
	}
	return c.topics(o, clusters, p.K), nil
}

// Topics describes each utterance by the clusters of its words. It never changes.
type Topics struct {
	frames  []string
	groups  []group
	order   []int32 // of groups
	vectors *sparse // in that order: the cluster vector c at unit length; nothing for a group of no words or frames
}

func (c *Contexts) topics(o ordering, clusters []int32, k int) *Topics {
	t := &Topics{c.frames.names, slices.Clone(c.groups), o.groups, newSparse(k, c.size)}
	vector := make([]float64, k)
	for _, number := range o.groups {
		if g := c.groups[number]; len(g.frames) > 0 {
			for _, word := range g.words {
				vector[clusters[o.rows[word]]]++
			}
			t.vectors.addUnit(vector)
			clear(vector)
		}
		t.vectors.endRow()
	}
	return t
}

// Candidates gives every frame with its coherence by the 2013 paper's equation
// 2: the cosines between the cluster vectors of all ordered pairs of different
// utterances that evoke it, over the square of their number J. For unit vectors
// that is (|Σc|² − J)/J².
//
// counts is nil, or for a resample says how often to count each group of Add.
func (t *Topics) Candidates(counts []int64) []Candidate {
	k := t.vectors.width
	candidates := make([]Candidate, len(t.frames))
	sums, utterances := make([]float64, len(t.frames)*k), make([]float64, len(t.frames))
	for i, number := range t.order {
		g := t.groups[number]
		count := g.count
		if counts != nil {
			count = counts[number]
		}
		clusters, values := t.vectors.row(i)
		for at, frame := range g.frames {
			candidates[frame].Count += count
			if len(clusters) == 0 || slices.Contains(g.frames[:at], frame) {
				continue
			}
			utterances[frame] += float64(count)
			for j, cluster := range clusters {
				sums[int(frame)*k+int(cluster)] += float64(count) * values[j]
			}
		}
	}
	for frame, name := range t.frames {
		candidates[frame].Name = name
		if sum, j := sums[frame*k:][:k], utterances[frame]; j > 1 {
			candidates[frame].Coherence = max(0, floats.Dot(sum, sum)-j) / (j * j)
		}
	}
	slices.SortFunc(candidates, func(a, b Candidate) int { return strings.Compare(a.Name, b.Name) })
	return candidates
}
