package model

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/cespare/xxhash/v2"

	"slotd/internal/parallel"
	"slotd/speech"
)

// Sampling says how much of a corpus `discover` learns from.
type Sampling struct {
	Base  int // utterances from the calls with the lowest hashes; more is steadier and slower
	Extra int // utterances from calls with words that those lack; more shows smaller topics
	Words int // words that are tracked in order to find those; past it, a share of them by hash
	Calls int // calls that are told apart in one reading; past it, the corpus is read once more
}

// DefaultSampling keeps learning to about a second.
func DefaultSampling() Sampling {
	return Sampling{Base: 30_000, Extra: 10_000, Words: 200_000, Calls: 450_000}
}

const (
	// witnesses is how many calls a word should have in the sample.
	witnesses = 4
	// leastCalls is how many calls a word needs in order to be worth witnesses.
	leastCalls = 3
)

// Sample draws whole calls from a corpus: all of a small one, and otherwise those
// with the lowest hashes and those richest in words that they lack. Neither the
// calls nor their order depend on the order of the corpus.
func (s Sampling) Sample(ctx context.Context, corpus Corpus) ([]speech.Call, error) {
	lots := lottery{most: s.Calls}
	limit, extras, err := s.choose(ctx, lots.draw(corpus))
	if errors.Is(err, errCrowded) {
		if lots, err = lots.sketched(ctx, corpus); err == nil {
			limit, extras, err = s.choose(ctx, lots.draw(corpus))
		}
	}
	if err != nil {
		return nil, err
	}
	calls := make(map[lot]speech.Call)
	for _, l := range extras {
		calls[l] = nil
	}
	lots.most = math.MaxInt // the corpus may have grown a little since
	for stretch, err := range lots.draw(corpus) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for from, to := 0, 0; from < len(stretch.lots); from = to {
			l := stretch.lots[from]
			for to < len(stretch.lots) && stretch.lots[to] == l {
				to++
			}
			if _, extra := calls[l]; extra || l < limit {
				calls[l] = append(calls[l], stretch.utterances[from:to]...)
			}
		}
	}
	room := s.Extra
	for _, l := range extras {
		if room -= len(calls[l]); room < 0 || calls[l] == nil {
			delete(calls, l)
		}
	}
	return canonical(calls), nil
}

// choose reads a corpus once. Its sample is the lots below limit, and as many of the extras as fit, in order.
func (s Sampling) choose(ctx context.Context, corpus iter.Seq2[lotted, error]) (limit lot, extras []lot, err error) {
	censuses, err := parallel.EachCopy(ctx, corpus, (*lotted).copy, s.newCensus, (*census).take)
	if err != nil {
		return 0, nil, err
	}
	all := censuses[0]
	for _, other := range censuses[1:] {
		all.merge(other)
	}
	if all.utterances <= s.Base+s.Extra {
		return noLot, nil, nil
	}
	slices.Sort(all.lowest)
	limit = all.lowest[s.Base]

	// Each word that is short of witnesses votes for its own. A call on a new topic has many such words.
	votes := make(map[lot]int)
	for _, w := range all.words {
		if w.lots[leastCalls-1] != noLot && w.lots[witnesses-1] >= limit {
			for _, l := range w.lots {
				if l >= limit && l != noLot {
					votes[l]++
				}
			}
		}
	}
	extras = slices.SortedFunc(maps.Keys(votes), func(a, b lot) int { return cmp.Or(votes[b]-votes[a], cmp.Compare(a, b)) })
	return limit, extras[:min(len(extras), s.Extra)], nil
}

// canonical puts each call's turns in the order of time, and the calls in an order that only their words decide.
func canonical(calls map[lot]speech.Call) []speech.Call {
	digests := make(map[lot]uint64, len(calls))
	for l, call := range calls {
		slices.SortStableFunc(call, func(a, b speech.Utterance) int { return a.Time.Compare(b.Time) })
		var digest uint64
		add := func(text string) { digest = mix(digest, xxhash.Sum64String(text)) }
		for i := range call {
			add(call[i].Text)
			add(call[i].Prompt)
			for _, h := range call[i].NBest {
				add(h.Text)
				digest = mix(digest, math.Float64bits(h.Score))
			}
			for _, f := range call[i].Frames {
				add(f.Name)
				add(f.Filler)
			}
		}
		digests[l] = digest
	}
	var sample []speech.Call
	for _, l := range slices.SortedFunc(maps.Keys(calls), func(a, b lot) int { return cmp.Or(cmp.Compare(digests[a], digests[b]), cmp.Compare(a, b)) }) {
		if call := calls[l]; call[0].Call == "" { // a few that are alike may share a lot
			sample = slices.AppendSeq(sample, slices.Chunk(call, 1))
		} else {
			sample = append(sample, call)
		}
	}
	return sample
}
