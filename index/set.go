package index

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"slotd/index/internal/kernel"
	"slotd/index/internal/mapped"
)

// Progress is told how far a stage of long work has got. It may be nil. It is
// called by one goroutine at a time, and total is 0 when it is not known.
type Progress func(stage string, done, total int64)

func (p Progress) report(stage string, done, total int64) {
	if p != nil {
		p(stage, done, total)
	}
}

// A Neighbor is a row of a set and its cosine with a query.
type Neighbor struct {
	Row        uint32
	Similarity float32
}

// A Set is a vocabulary of unit vectors. Its methods are safe to call from many
// goroutines, until Close.
type Set struct {
	name        string
	matrix      kernel.Matrix
	words       vocabulary
	masksDigits bool
	checksum    func() uint64
	memory      io.Closer // what holds matrix
	searchers   sync.Pool

	// These are set for a set that is stored in a library.
	entry      string
	origin     origin
	graph      atomic.Pointer[graph]
	graphError error // why the graph could not be opened with the set
}

func newSet(name string, matrix kernel.Matrix, words vocabulary, memory io.Closer) *Set {
	return &Set{
		name: name, matrix: matrix, words: words, masksDigits: words.masksDigits(), memory: memory,
		searchers: sync.Pool{New: func() any { return new(searcher) }},
		checksum:  sync.OnceValue(func() uint64 { return mapped.Checksum(sections(matrix.Data, words)...) }),
	}
}

// Name is the name that the set was imported under, "builtin", or its file's
// base name without the endings.
func (s *Set) Name() string { return s.name }

// Dim is the length of each vector.
func (s *Set) Dim() int { return s.matrix.Dim }

// Len is the number of words.
func (s *Set) Len() int { return len(s.words.ends) }

// Checksum identifies the words and their vectors, whatever file they came from.
func (s *Set) Checksum() string { return fmt.Sprintf("%016x", s.checksum()) }

// Word is a row's word, as the set's file spells it.
func (s *Set) Word(row uint32) string { return string(s.words.word(row)) }

// Close frees the set's memory. No other call may be under way or follow.
func (s *Set) Close() error {
	var err error
	if g := s.graph.Swap(nil); g != nil {
		err = g.file.Close()
	}
	if s.memory != nil {
		err, s.memory = errors.Join(err, s.memory.Close()), nil
	}
	return err
}

// Kernel names the instructions that compare vectors on this processor.
func Kernel() string { return kernel.Name() }
