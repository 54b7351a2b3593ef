package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"slotd/speech"
)

// Contexts gathers the utterances from which the 2013 models learn. Equal
// utterances are held once, as a group, and no result depends on the order in
// which they are added. The zero value is empty. Once all are added, its other
// methods may be called from many goroutines.
type Contexts struct {
	groups        []group
	keys          numbering // of groups
	words, frames numbering
	size          int // words in all groups

	key    []byte // scratch for Add
	tokens []speech.Token
}

// A group is utterances with the same text and frames.
type group struct {
	count         int64
	hash          uint64  // of its key
	words, frames []int32 // sorted, with repeats
}

// A numbering counts names from 0, as they are first met.
type numbering struct {
	names   []string
	numbers map[string]int32
}

func (n *numbering) number(name string) int32 {
	number, known := n.numbers[name]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]int32{}
		}
		number, name = int32(len(n.names)), strings.Clone(name)
		n.numbers[name], n.names = number, append(n.names, name)
	}
	return number
}

// Add takes in an utterance, and gives the number of its group, counted from 0.
func (c *Contexts) Add(text string, frames []speech.Frame) int {
	c.key = append(c.key[:0], text...)
	for _, f := range frames {
		c.key = append(append(c.key, 0xff), f.Name...) // no UTF-8 text has this byte
	}
	number := int(c.keys.number(string(c.key)))
	if number == len(c.groups) {
		c.groups = append(c.groups, c.newGroup(text, frames))
	}
	c.groups[number].count++
	return number
}

func (c *Contexts) newGroup(text string, frames []speech.Frame) group {
	c.tokens = speech.AppendTokens(c.tokens[:0], text)
	g := group{hash: xxhash.Sum64(c.key), words: make([]int32, 0, len(c.tokens)), frames: make([]int32, len(frames))}
	for _, token := range c.tokens {
		if token.Kind == speech.Word || token.Kind == speech.Number {
			g.words = append(g.words, c.words.number(token.Text))
		}
	}
	for i, f := range frames {
		g.frames[i] = c.frames.number(f.Name)
	}
	slices.Sort(g.words)
	slices.Sort(g.frames)
	c.size += len(g.words)
	return g
}

// Words is the size of the vocabulary.
func (c *Contexts) Words() int { return len(c.words.names) }

// An ordering of words and groups undoes the order of their arrival.
type ordering struct {
	groups []int32 // the groups' numbers, by hash, which is quicker to compare than text
	rows   []int32 // by word: its place in the alphabet
}

func (c *Contexts) order() ordering {
	o, words := ordering{upTo(len(c.groups)), make([]int32, c.Words())}, upTo(c.Words())
	slices.SortFunc(o.groups, func(a, b int32) int {
		if x, y := c.groups[a].hash, c.groups[b].hash; x != y {
			return cmp.Compare(x, y)
		}
		return strings.Compare(c.keys.names[a], c.keys.names[b])
	})
	slices.SortFunc(words, func(a, b int32) int { return strings.Compare(c.words.names[a], c.words.names[b]) })
	for row, word := range words {
		o.rows[word] = int32(row)
	}
	return o
}

// features gives the words' feature vectors as rows. The paper has a column of
// ones and zeros for each utterance; one column of √count for a group of equal
// utterances gives the same distances.
func (c *Contexts) features(o ordering) *sparse {
	m := newSparse(c.Words(), c.size)
	for _, number := range o.groups {
		g := c.groups[number]
		root := math.Sqrt(float64(g.count))
		for i, word := range g.words {
			if i == 0 || word != g.words[i-1] {
				m.add(o.rows[word], root)
			}
		}
		m.endRow()
	}
	return m.transpose()
}
