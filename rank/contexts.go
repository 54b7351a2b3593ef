package rank

import (
	"maps"
	"math"
	"slices"

	"slotd/speech"
)

// Contexts gathers the utterances from which the 2013 models learn. Equal
// utterances are held once, as a group, and no result depends on the order in
// which they are added. The zero value is empty. Once all are added, its other
// methods may be called from many goroutines.
type Contexts struct {
	groups []group
	byKey  map[string]int // of groups
	words  []string
	byWord map[string]int32 // of words

	key    []byte // scratch for Add
	tokens []speech.Token
}

// A group is utterances with the same text and frames.
type group struct {
	count  int64
	words  []int32  // with repeats
	frames []string // sorted, with repeats
}

// Add takes in an utterance, and gives the number of its group, counted from 0.
func (c *Contexts) Add(text string, frames []speech.Frame) int {
	c.key = append(c.key[:0], text...)
	for _, f := range frames {
		c.key = append(append(c.key, 0xff), f.Name...) // no UTF-8 text has this byte
	}
	number, known := c.byKey[string(c.key)]
	if !known {
		if c.byKey == nil {
			c.byKey, c.byWord = map[string]int{}, map[string]int32{}
		}
		number = len(c.groups)
		c.byKey[string(c.key)] = number
		c.groups = append(c.groups, c.newGroup(text, frames))
	}
	c.groups[number].count++
	return number
}

func (c *Contexts) newGroup(text string, frames []speech.Frame) group {
	c.tokens = speech.AppendTokens(c.tokens[:0], text)
	g := group{words: make([]int32, 0, len(c.tokens)), frames: make([]string, len(frames))}
	for _, token := range c.tokens {
		if token.Kind != speech.Word && token.Kind != speech.Number {
			continue
		}
		word, known := c.byWord[token.Text]
		if !known {
			word = int32(len(c.words))
			c.byWord[token.Text], c.words = word, append(c.words, token.Text)
		}
		g.words = append(g.words, word)
	}
	for i, f := range frames {
		g.frames[i] = f.Name
	}
	slices.Sort(g.frames)
	return g
}

// Words is the size of the vocabulary.
func (c *Contexts) Words() int { return len(c.words) }

// An ordering puts words and groups in alphabetical order, which undoes the
// order of arrival.
type ordering struct {
	groups []int   // the groups' numbers, in that order
	rows   []int32 // by word: its place in that order
}

func (c *Contexts) order() ordering {
	o := ordering{rows: make([]int32, len(c.words))}
	for _, key := range slices.Sorted(maps.Keys(c.byKey)) {
		o.groups = append(o.groups, c.byKey[key])
	}
	for row, word := range slices.Sorted(slices.Values(c.words)) {
		o.rows[c.byWord[word]] = int32(row)
	}
	return o
}

// occurrences gives the words' feature vectors as columns. The paper has a row
// of ones for each utterance; one row of √count for a group of equal utterances
// gives the same distances.
func (c *Contexts) occurrences(o ordering) *sparse {
	m := newSparse(len(c.words))
	var rows []int32
	for _, number := range o.groups {
		g := c.groups[number]
		rows = rows[:0]
		for _, word := range g.words {
			rows = append(rows, o.rows[word])
		}
		slices.Sort(rows)
		for _, row := range slices.Compact(rows) {
			m.add(row, math.Sqrt(float64(g.count)))
		}
		m.endRow()
	}
	return m
}
