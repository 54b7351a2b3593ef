package model

import (
	"hash/maphash"
	"strings"

	"slotd/discover"
	"slotd/speech"
)

const (
	// rememberedTurns is how many turns a Spotter has room for, and longestRemembered the most bytes of one.
	rememberedTurns   = 1 << 15
	longestRemembered = 512
	// forgetfulTurns is how many it tags before it makes that room, so that a single query does not pay for it.
	forgetfulTurns = 256
)

// A Spotter is a discover.Tagger that remembers: many callers give the very same
// answer to the very same prompt. It belongs to one goroutine.
type Spotter struct {
	tagger *discover.Tagger
	tagged int
	seed   maphash.Seed
	memory []remembered
}

type remembered struct {
	turn      uint64 // a keyed hash of its text and prompt
	mentions  []discover.Mention
	candidate uint64 // the last other turn to come here, which takes the place if it is the next too
}

// NewSpotter gives a Spotter of a model's slots.
func NewSpotter(m *discover.Model) *Spotter {
	return &Spotter{tagger: m.NewTagger(), seed: maphash.MakeSeed()}
}

// Tag appends the mentions in u to dst, as discover.Tagger does.
func (s *Spotter) Tag(dst []discover.Mention, u *speech.Utterance) []discover.Mention {
	if s.tagged++; s.tagged <= forgetfulTurns || u.Parsed || len(u.NBest) > 0 || len(u.Text)+len(u.Prompt) > longestRemembered {
		return s.tagger.Tag(dst, u)
	}
	if s.memory == nil {
		s.memory = make([]remembered, rememberedTurns)
	}
	turn := maphash.Comparable(s.seed, [2]string{u.Text, u.Prompt})
	r := &s.memory[turn%rememberedTurns]
	switch turn {
	case r.turn:
	case r.candidate:
		// Mentions point into their text, which must not keep a whole record alive.
		r.turn, r.mentions = turn, s.tagger.Tag(r.mentions[:0], &speech.Utterance{Text: strings.Clone(u.Text), Prompt: u.Prompt})
	default:
		r.candidate = turn
		return s.tagger.Tag(dst, u)
	}
	r.candidate = 0
	return append(dst, r.mentions...)
}
