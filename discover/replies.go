package discover

import (
	"math"
	"slices"
)

// replies is what the system said after each turn.
type replies struct {
	words [][]key         // of each turn's reply; nil if it has none
	usual map[key]float64 // the share of replies that have each word
}

func readReplies(c *corpus) *replies {
	r := &replies{words: make([][]key, len(c.turns)), usual: map[key]float64{}}
	inParallel(len(c.turns), func(i int) { r.words[i] = wordsOfReply(c.turns[i].reply) })
	n := 0
	for _, words := range r.words {
		n += count(words != nil)
		for _, w := range words {
			r.usual[w]++
		}
	}
	for w := range r.usual {
		r.usual[w] /= float64(n)
	}
	return r
}

// wordsOfReply lists the stems and the types in a reply, which may be nil, each once.
func wordsOfReply(reply *sentence) []key {
	if reply == nil {
		return nil
	}
	words := make([]key, 0, len(reply.tokens))
	for _, u := range reply.units {
		if u.typ != Untyped {
			words = append(words, u.key)
			continue
		}
		for _, t := range reply.of(u) {
			if !t.mark {
				words = append(words, t.stem)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// A signature is the words that mark the system's answer to one request.
type signature struct {
	weights  map[key]float64
	specific float64 // their sum: how far the answer stands out, in nats
	usual    float64 // the weight of an average reply
	typical  float64 // and of an average answer
}

// signatureOf finds the words that the replies to some turns have beyond replies in general.
func (r *replies) signatureOf(cases []occasion) signature {
	const doubt, faint = 2, 0.02
	var heard bag
	total := 0.0
	for _, at := range cases {
		if words := r.words[at.turn]; words != nil {
			// A reply to several questions says less about each.
			share := ratio(1, at.questions*at.questions)
			total += share
			heard.add(float32(share), words...)
		}
	}
	s := signature{weights: map[key]float64{}}
	for _, w := range heard.packed() {
		usual, times := r.usual[w.feature], float64(w.weight)
		here := (max(0, times-1) + doubt*usual) / (total + doubt)
		if weight := here * math.Log(here/usual); weight > faint {
			s.weights[w.feature] = weight
			s.specific, s.usual, s.typical = s.specific+weight, s.usual+weight*usual, s.typical+weight*times/total
		}
	}
	return s
}

// match says how like the answer a reply is: 0 for an average reply, 1 for an average answer.
func (s *signature) match(reply []key) float64 {
	const most = 1.2 // so that one long reply does not outweigh several others
	sum := 0.0
	for _, w := range reply {
		sum += s.weights[w]
	}
	return min(most, (sum-s.usual)/(s.typical-s.usual))
}
