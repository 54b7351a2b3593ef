package model

import (
	"context"
	"strings"

	"slotd/discover"
	"slotd/index"
	"slotd/internal/parallel"
	"slotd/speech"
	"slotd/tally"
)

// mostValues is how many values that the sample lacks are counted one by one.
const mostValues = 100_000

// A Structure is the slots that `discover` found in a sample.
type Structure struct {
	Model  *discover.Model
	Sample []speech.Call
	// Mentions holds those of each utterance of the sample, by call.
	Mentions [][][]discover.Mention
	// Sieve is the one to count the whole corpus through. It spares the sample's values.
	Sieve tally.Sieve
}

// Learn samples a corpus and finds its slots.
func Learn(ctx context.Context, corpus Corpus, set *index.Set, progress index.Progress) (*Structure, error) {
	report(progress, "sampling")
	sample, err := DefaultSampling().Sample(ctx, corpus)
	if err != nil {
		return nil, err
	}
	report(progress, "finding slots")
	s := &Structure{Sample: sample, Mentions: make([][][]discover.Mention, len(sample))}
	if s.Model, err = discover.Learn(ctx, sample, set, discover.Defaults()); err != nil {
		return nil, err
	}
	const share = 64 // calls that a worker takes at a time
	starts := func(yield func(int, error) bool) {
		for start := 0; start < len(sample); start += share {
			if !yield(start, nil) {
				return
			}
		}
	}
	_, err = parallel.Each(ctx, starts, func() *Spotter { return NewSpotter(s.Model) }, func(tagger *Spotter, start int) {
		for i := start; i < min(start+share, len(sample)); i++ {
			for j := range sample[i] {
				s.Mentions[i] = append(s.Mentions[i], tagger.Tag(nil, &sample[i][j]))
			}
		}
	})
	spared := make(map[string]bool)
	s.Each(func(_ *speech.Utterance, mentions []discover.Mention) {
		for _, m := range mentions {
			if !spared[m.Value] {
				spared[strings.Clone(m.Value)] = true
			}
		}
	})
	s.Sieve = tally.Sieve{Most: mostValues, Spare: func(value string) bool { return spared[value] }}
	return s, err
}

// Each visits the utterances of the sample with their mentions.
func (s *Structure) Each(visit func(*speech.Utterance, []discover.Mention)) {
	for i, call := range s.Mentions {
		for j, mentions := range call {
			visit(&s.Sample[i][j], mentions)
		}
	}
}

func report(progress index.Progress, stage string) {
	if progress != nil {
		progress(stage, 0, 0)
	}
}

func induceDiscover(ctx context.Context, corpus Corpus, spec Spec, config Config) (*Result, error) {
	structure, err := Learn(ctx, corpus, config.Sets[spec.Voters[0].Set], config.Progress)
	if err != nil {
		return nil, err
	}
	learnt, slots := structure.Model, structure.Model.Slots()
	result := &Result{
		Model:   spec.Name,
		explain: func(place int) Explanation { return Explain(&slots[place]) },
		newTagger: func() Tagger {
			tagger := NewSpotter(learnt)
			var mentions []discover.Mention
			return func(dst []speech.SlotValue, u *speech.Utterance) []speech.SlotValue {
				mentions = tagger.Tag(mentions[:0], u)
				for _, m := range mentions {
					dst = append(dst, speech.SlotValue{Slot: slots[m.Slot].Name, Value: m.Value})
				}
				return dst
			}
		},
	}
	for i := range slots {
		result.slots = append(result.slots, Describe(&slots[i]))
	}
	report(config.Progress, "counting")
	counts, err := count(ctx, corpus, result.NewTagger, structure.Sieve)
	result.counts, _ = structure.Sieve.Table().With(counts)
	return result, err
}

// Describe gives a discovered slot as a Ranking has it, but for its counts.
func Describe(s *discover.Slot) Slot {
	return Slot{Name: s.Name, Score: s.Score, Kind: s.Kind.String(), Type: s.Type.String(), Minor: !s.Real}
}

// Explain gives the evidence for a discovered slot.
func Explain(s *discover.Slot) Explanation {
	why := Explanation{Formula: "the sum of these terms"}
	for _, term := range s.Terms {
		why.Terms = append(why.Terms, Term{Name: term.Name, Value: term.Measure, Adds: term.Score + 0}) // the sum turns -0 into 0
	}
	list := func(all []discover.Evidence) (listed []Evidence) {
		for _, e := range all {
			listed = append(listed, Evidence(e))
		}
		return listed
	}
	why.Contexts, why.Prompts, why.Frames = list(s.Contexts), list(s.Prompts), list(s.Frames)
	for _, v := range s.Variants {
		why.Variants = append(why.Variants, Variant(v))
	}
	return why
}
