package discover

import "github.com/cespare/xxhash/v2"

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

// Keys that stand for no one word.
const (
	edge key = iota + 1 // the start or end of a sentence
	someName
	someonesElse // "their", "Ann's"
	speakers     // "my", "your"
	always       // a feature that every example has
)

// Templates, which keep features of different sorts apart: leftWord.then(k).
const (
	leftWord key = iota + 100
	leftPair
	rightWord
	rightPair
	governor
	governingVerb
	follower
	nearWord
	promptWord
	systemSaid
	firstWord
	lastWord
	inCapitals
	ofShape
	ofRegion
	ofKind
	ofFrame
	ofType
	ofSize
)
