package discover

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// A key stands for a word, a phrase or a feature. It is a hash, so a Tagger can
// make the key of something new without writing to the shared Model.
type key uint64

func keyOf(text string) key { return key(xxhash.Sum64String(text)) }

// then gives the key of k followed by next.
func (k key) then(next key) key {
	const odd = 0x9e3779b97f4a7c15
	k = (k ^ k>>29) * odd
	return (k^k>>32)*odd + next
}

// Templates, which keep features of different sorts apart: leftWord.then(k).
const (
	edge key = iota + 1 // the start or end of a sentence
	leftWord
	leftPair
	rightWord
	rightPair
	nearWord
	promptWord
	systemSaid
	ofKind
	ofFrame
	ofType
	ofShape
	firstWord
	lastWord
	someName
	always
)

// A tally counts things.
type tally[T cmp.Ordered] map[T]int

// ranked lists what was counted, commonest first.
func (t tally[T]) ranked() []T {
	return slices.SortedFunc(maps.Keys(t), func(a, b T) int {
		return cmp.Or(t[b]-t[a], cmp.Compare(a, b))
	})
}

// top gives the commonest thing, or the zero value if there is none.
func (t tally[T]) top() T {
	var best T
	most := 0
	for thing, n := range t {
		if n > most || n == most && thing < best {
			best, most = thing, n
		}
	}
	return best
}

func (t tally[T]) total() int {
	sum := 0
	for _, n := range t {
		sum += n
	}
	return sum
}

// ratio is part/whole, or 0 when there is no whole.
func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}
