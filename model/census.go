package model

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"slotd/speech"
)

const noLot = lot(math.MaxUint64)

// A census is what one reading of a corpus tells about how to sample it, in bounded memory.
type census struct {
	Sampling
	utterances int
	lowest     []lot // one for each utterance; at least the Base+1 lowest
	bound      lot   // no lot above it can be among those

	words  map[uint64]*witnessed // by hash
	level  int                   // one word in 2^level is tracked
	tokens []speech.Token
}

// A witnessed holds the lowest lots of the calls that have a word, ascending, and then noLot.
type witnessed struct{ lots [witnesses]lot }

func (s Sampling) newCensus() *census {
	return &census{Sampling: s, bound: noLot, words: make(map[uint64]*witnessed)}
}

func (c *census) take(stretch lotted) {
	for i, l := range stretch.lots {
		c.addLot(l)
		c.tokens = speech.AppendTokens(c.tokens[:0], stretch.utterances[i].Text)
		for _, token := range c.tokens {
			if token.Kind == speech.Word {
				c.addWord(xxhash.Sum64String(token.Text), l)
			}
		}
	}
	c.utterances += len(stretch.lots)
}

func (c *census) addLot(l lot) {
	if l > c.bound {
		return
	}
	if c.lowest = append(c.lowest, l); len(c.lowest) > 2*c.Base+1 {
		slices.Sort(c.lowest)
		c.lowest, c.bound = c.lowest[:c.Base+1], c.lowest[c.Base]
	}
}

func (c *census) addWord(word uint64, l lot) {
	w := c.words[word]
	if w == nil {
		if bits.LeadingZeros64(word) < c.level {
			return
		}
		w = new(witnessed)
		for i := range w.lots {
			w.lots[i] = noLot
		}
		for c.words[word] = w; len(c.words) > c.Words; {
			c.thin(c.level + 1)
		}
	}
	if l < w.lots[witnesses-1] {
		if at, found := slices.BinarySearch(w.lots[:], l); !found {
			copy(w.lots[at+1:], w.lots[at:])
			w.lots[at] = l
		}
	}
}

func (c *census) thin(level int) {
	c.level = max(c.level, level)
	maps.DeleteFunc(c.words, func(word uint64, _ *witnessed) bool { return bits.LeadingZeros64(word) < c.level })
}

func (c *census) merge(other *census) {
	c.utterances += other.utterances
	c.lowest = append(c.lowest, other.lowest...)
	c.thin(other.level)
	for word, w := range other.words {
		for _, l := range w.lots {
			c.addWord(word, l)
		}
	}
}
