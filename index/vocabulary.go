package index

import (
	"bytes"
	"errors"
	"math"

	"github.com/cespare/xxhash/v2"
)

// A vocabulary is a set's words in flat arrays, with a hash table that finds a
// word by its key (see appendKey). Words with the same key share a probe sequence.
type vocabulary struct {
	text  []byte
	ends  []uint32 // where each row's word ends in text
	table []uint32 // a row plus one, or 0; a power of two long and at most half full
}

func (v *vocabulary) word(row uint32) []byte {
	var start uint32
	if row > 0 {
		start = v.ends[row-1]
	}
	if end := v.ends[row]; start <= end && int(end) <= len(v.text) {
		return v.text[start:end]
	}
	return nil // the file is damaged, in a way that only a full check finds
}

// A closeness says how well a stored word matches the spelling asked for.
type closeness int

const (
	absent    closeness = iota
	otherCase           // the same key, in other letter case
	lowerCase           // the same key, in lower case
	asWritten
)

// find gives the row that best matches a spelling. Of equal matches the first
// wins, which in most published files is the commonest.
func (v *vocabulary) find(spelling string) (row uint32, match closeness) {
	var keyBuffer, otherBuffer [64]byte
	key := appendKey(keyBuffer[:0], []byte(spelling))
	mask := uint32(len(v.table) - 1)
	at := uint32(xxhash.Sum64(key))
	for range v.table {
		candidate := v.table[at&mask] - 1
		if int(candidate) >= len(v.ends) {
			break
		}
		at++
		word, found := withoutPrefix(v.word(candidate)), absent
		switch {
		case string(word) == spelling:
			return candidate, asWritten
		case bytes.Equal(word, key):
			found = lowerCase
		case bytes.Equal(appendKey(otherBuffer[:0], word), key):
			found = otherCase
		}
		if found > match {
			row, match = candidate, found
		}
	}
	return row, match
}

// A vocabularyBuilder adds words to a vocabulary. The zero value is empty.
type vocabularyBuilder struct {
	vocabulary
	hashes []uint32 // of each row's key
	key    []byte
}

// mostSpellings bounds the rows that share a key, and so the length of a probe sequence.
const mostSpellings = 64

// add appends word as the next row, unless it is there already.
func (b *vocabularyBuilder) add(word []byte) (added bool, err error) {
	if len(b.text)+len(word) > math.MaxUint32 {
		return false, errors.New("the words take more than 4 GB")
	}
	if 2*len(b.ends) >= len(b.table) {
		b.grow()
	}
	b.key = appendKey(b.key[:0], word)
	hash, mask := uint32(xxhash.Sum64(b.key)), uint32(len(b.table)-1)
	at, spellings := hash&mask, 0
	for ; b.table[at] != 0; at = (at + 1) & mask {
		if row := b.table[at] - 1; b.hashes[row] == hash {
			if spellings++; spellings == mostSpellings || bytes.Equal(b.word(row), word) {
				return false, nil
			}
		}
	}
	b.text = append(b.text, word...)
	b.ends, b.hashes = append(b.ends, uint32(len(b.text))), append(b.hashes, hash)
	b.table[at] = uint32(len(b.ends))
	return true, nil
}

func (b *vocabularyBuilder) grow() {
	b.table = make([]uint32, max(16, 2*len(b.table)))
	mask := uint32(len(b.table) - 1)
	for row, at := range b.hashes {
		for b.table[at&mask] != 0 {
			at++
		}
		b.table[at&mask] = uint32(row + 1)
	}
}
