package main

import (
	"context"
	"slices"

	"slotd/eval"
	"slotd/index"
	"slotd/model"
	"slotd/rank"
	"slotd/speech"
)

// A tagger is frame.Append or a variant of it.
type tagger func([]speech.Frame, *speech.Utterance) []speech.Frame

// The similarities that are tried. The last is a control, which knows nothing of
// the words: any two fillers are equally alike.
const (
	repSim = iota
	neiSim
	noVectors
	similarities

	controlSimilarity = 0.3
)

var similarityNames = [similarities]string{"RepSim", "NeiSim", "No vectors"}

// A trial is a tagged corpus, ready to be ranked under any reading.
type trial struct {
	corpus   *eval.Corpus
	options  eval.Options
	frames   []*candidate
	mentions []mention
}

// A candidate is a frame with its fillers.
type candidate struct {
	name    string
	fillers []string
	covered []int // the fillers that have a vector
	// similarity has a row for each of covered, with its similarity to each before it.
	similarity [similarities][][]float64
}

type mention struct{ turn, frame, filler int }

func newTrial(ctx context.Context, c *eval.Corpus, tag tagger, o eval.Options) (*trial, error) {
	t, set := &trial{corpus: c, options: o}, o.Config.Sets[0]
	var covered []string
	for turn := range c.Utterances() {
		for _, f := range tag(nil, &c.Utterances()[turn]) {
			at := slices.IndexFunc(t.frames, func(c *candidate) bool { return c.name == f.Name })
			if at < 0 {
				at, t.frames = len(t.frames), append(t.frames, &candidate{name: f.Name})
			}
			frame := t.frames[at]
			if !slices.Contains(frame.fillers, f.Filler) {
				if _, has := set.Vector(f.Filler); has {
					frame.covered, covered = append(frame.covered, len(frame.fillers)), append(covered, f.Filler)
				}
				frame.fillers = append(frame.fillers, f.Filler)
			}
			t.mentions = append(t.mentions, mention{turn, at, slices.Index(frame.fillers, f.Filler)})
		}
	}
	neighbors, err := model.FindNeighbors(ctx, set, model.Exactly, covered, o.Config.Params.N)
	for _, frame := range t.frames {
		frame.compareFillers(set, neighbors)
	}
	return t, err
}

func (c *candidate) compareFillers(set *index.Set, neighbors map[string][]index.Neighbor) {
	var vectors [noVectors][]rank.Vector
	for i, filler := range c.covered {
		embedding, _ := set.Vector(c.fillers[filler])
		vectors[repSim] = append(vectors[repSim], rank.RepSimVector(embedding))
		vectors[neiSim] = append(vectors[neiSim], model.NeighborVector(neighbors[c.fillers[filler]]))
		for kind, all := range vectors {
			row := make([]float64, i)
			for j := range row {
				var two rank.Coherence
				two.Add(all[i])
				two.Add(all[j])
				row[j] = 2*two.Value() - 1 // their h is (2 + 2·similarity)/4
			}
			c.similarity[kind] = append(c.similarity[kind], row)
		}
		c.similarity[noVectors] = append(c.similarity[noVectors], slices.Repeat([]float64{controlSimilarity}, i))
	}
}

// counts gives the mentions of each filler of each frame. times is how often each
// turn counts, or nil for once.
func (t *trial) counts(times []int) [][]float64 {
	counts := make([][]float64, len(t.frames))
	for i, frame := range t.frames {
		counts[i] = make([]float64, len(frame.fillers))
	}
	for _, m := range t.mentions {
		if times == nil {
			counts[m.frame][m.filler]++
		} else {
			counts[m.frame][m.filler] += float64(times[m.turn])
		}
	}
	return counts
}

func (c *candidate) sums(kind int, counts []float64) (s pairSums) {
	for i, row := range c.similarity[kind] {
		n := counts[c.covered[i]]
		s.fillers, s.mentions, s.sameFiller = s.fillers+min(n, 1), s.mentions+n, s.sameFiller+n*n
		for j, similarity := range row {
			both := n * counts[c.covered[j]]
			s.pairs += 2 * min(both, 1) * similarity
			s.mentionPairs += 2 * both * similarity
		}
	}
	return s
}

// A variant is a reading with one of the similarities.
type variant struct {
	reading
	kind int
}

func (t *trial) rank(v variant, counts [][]float64) []rank.Ranked {
	candidates := make([]rank.Candidate, len(t.frames))
	for i, frame := range t.frames {
		candidates[i].Name = frame.name
		for _, n := range counts[i] {
			candidates[i].Count += int64(n)
		}
		if s := frame.sums(v.kind, counts[i]); s.fillers > 0 {
			candidates[i].Coherence = v.coherence(s)
		}
	}
	return rank.ByWeight(candidates, v.alpha)
}

// measure gives frequency's AP, and each variant's gain over it.
func (t *trial) measure(variants []variant) (baseline eval.Estimate, gains []eval.Estimate) {
	variants = append([]variant{{reading{coherence: asPrinted}, noVectors}}, variants...) // α = 0
	ap := func(v variant, counts [][]float64) float64 {
		var names []string
		for _, r := range t.rank(v, counts) {
			names = append(names, r.Name)
		}
		return t.options.Mapping.AP(names)
	}
	samples := make([]eval.Sample, len(variants))
	for i, v := range variants {
		samples[i].Value = ap(v, t.counts(nil))
	}
	for number := range t.options.Resamples {
		counts := t.counts(t.corpus.Resample(number))
		for i, v := range variants {
			samples[i].Resampled = append(samples[i].Resampled, ap(v, counts))
		}
	}
	for _, sample := range samples[1:] {
		gains = append(gains, sample.Minus(samples[0]).Estimate())
	}
	return samples[0].Estimate(), gains
}
