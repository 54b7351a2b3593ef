package model

import (
	"context"
	"errors"
	"iter"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"slotd/speech"
)

// longestCall is where a call is cut, so that one endless call is sampled as many.
const longestCall = 200

// A lot is the hash by which a call is drawn.
type lot uint64

type lotted struct {
	utterances []speech.Utterance
	lots       []lot
}

func (l *lotted) copy(from lotted) {
	copyStretch(&l.utterances, from.utterances)
	l.lots = append(l.lots[:0], from.lots...)
}

// A lottery gives each utterance its call's lot. One with no call has a lot from
// its words. It numbers the utterances of each such ticket, so that a long call is
// drawn in parts, and a common answer as often as it is given.
type lottery struct {
	most  int     // tickets that can be numbered without a sketch
	sizes *sketch // if set, only tickets with more than small utterances are numbered
	small uint32
}

var errCrowded = errors.New("too many tickets to number them all")

// ticketOf also says how many of a ticket's utterances share a lot.
func ticketOf(u *speech.Utterance) (ticket uint64, together uint32) {
	if u.Call == "" {
		return mix(xxhash.Sum64String(u.Text), xxhash.Sum64String(u.Prompt)), 1
	}
	return xxhash.Sum64String(u.Call), longestCall
}

// draw yields a corpus with its lots, or ends with errCrowded.
func (l lottery) draw(corpus Corpus) iter.Seq2[lotted, error] {
	return func(yield func(lotted, error) bool) {
		numbered := make(map[uint64]uint32)
		var lots []lot
		for utterances, err := range corpus {
			lots = slices.Grow(lots[:0], len(utterances))[:len(utterances)]
			for i := 0; i < len(utterances); {
				u := &utterances[i]
				ticket, together := ticketOf(u)
				n, large := numbered[ticket], l.sizes == nil || l.sizes.atMost(ticket) > max(l.small, together)
				for first := i; i == first || i < len(utterances) && u.Call != "" && utterances[i].Call == u.Call; i++ {
					if lots[i] = lot(mix(ticket, uint64(n/together))); large {
						n++
					}
				}
				if large {
					numbered[ticket] = n
				}
			}
			if err == nil && l.sizes == nil && len(numbered) > l.most {
				err = errCrowded
			}
			if !yield(lotted{utterances, lots}, err) {
				return
			}
		}
	}
}

// sketched gives a lottery that takes bounded memory however many tickets a corpus has, for the price of reading it once more.
func (l lottery) sketched(ctx context.Context, corpus Corpus) (lottery, error) {
	l.sizes = &sketch{make([]uint32, 2*l.most), make([]uint32, 2*l.most)}
	total := 0
	for utterances, err := range corpus {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return l, err
		}
		for i := range utterances {
			ticket, _ := ticketOf(&utterances[i])
			l.sizes.add(ticket)
		}
		total += len(utterances)
	}
	l.small = uint32(2 * total / l.most) // four times what a counter has on average
	return l, nil
}

// A sketch is a count-min sketch: it never counts too few, and does not depend on order.
type sketch [2][]uint32

func (s *sketch) counters(ticket uint64) (a, b *uint32) {
	width := uint32(len(s[0]))
	return &s[0][uint32(ticket)%width], &s[1][uint32(ticket>>32)%width]
}

func (s *sketch) add(ticket uint64) {
	a, b := s.counters(ticket)
	*a, *b = *a+1, *b+1
}

func (s *sketch) atMost(ticket uint64) uint32 {
	a, b := s.counters(ticket)
	return min(*a, *b)
}

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0xA0761D6478BD642F, b^0xE7037ED1A0B428DB)
	return high ^ low
}
