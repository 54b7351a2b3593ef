package model

import (
	"hash/maphash"
	"strings"

	"slotd/discover"
	"slotd/speech"
)

const (
	// rememberedTurns is how many turns a Spotter has room for, and longestRemembered the most bytes of one's text.
	rememberedTurns   = 1 << 15
	longestRemembered = 512
	// forgetfulTurns is how many it tags before it makes that room, so that a single query does not pay for it.
	forgetfulTurns = 256
)

// A Spotter is a discover.Tagger that remembers: many callers say the very
// same words. It belongs to one goroutine.
type Spotter struct {
	tagger *discover.Tagger
	tagged int
	seed   maphash.Seed
	memory []remembered
}

type remembered struct {
	turn      uint64 // a keyed hash of its text, or of that and its prompt
	partial   bool   // the hash is of a text that does not decide alone
	mentions  []discover.Mention
	candidate uint64 // the last other turn to come here, which takes the place if it is the next too
}

// NewSpotter gives a Spotter of a model's slots.
func NewSpotter(m *discover.Model) *Spotter {
	return &Spotter{tagger: m.NewTagger(), seed: maphash.MakeSeed()}
}

// Tag appends the mentions in u to dst, as discover.Tagger does.
func (s *Spotter) Tag(dst []discover.Mention, u *speech.Utterance) []discover.Mention {
	if s.tagged++; s.tagged <= forgetfulTurns || len(u.Text) > longestRemembered {
		return s.tagger.Tag(dst, u)
	}
	if s.memory == nil {
		s.memory = make([]remembered, rememberedTurns)
	}
	return s.tagger.AppendRivals(s.recall(dst, u), len(dst), u)
}

// recall finds a turn by its text and, where that is known not to decide, by its prompt too.
func (s *Spotter) recall(dst []discover.Mention, u *speech.Utterance) []discover.Mention {
	turn := maphash.String(s.seed, u.Text)
	r := &s.memory[turn%rememberedTurns]
	prompted := r.turn == turn && r.partial
	if prompted {
		if u.Parsed {
			dst, _ = s.tagger.TagText(dst, u)
			return dst
		}
		turn = maphash.Comparable(s.seed, [2]string{u.Text, u.Prompt})
		r = &s.memory[turn%rememberedTurns]
	}
	switch turn {
	case r.turn:
	case r.candidate:
		// Mentions point into their text, which must not keep a whole record alive.
		own := *u
		own.Text = strings.Clone(u.Text)
		mentions, alone := s.tagger.TagText(r.mentions[:0], &own)
		r.turn, r.partial, r.mentions = turn, !alone && !prompted, mentions
	default:
		r.candidate = turn
		dst, _ = s.tagger.TagText(dst, u)
		return dst
	}
	r.candidate = 0
	return append(dst, r.mentions...)
}
