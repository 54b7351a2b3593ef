package kernel

import (
	"math"
	"math/bits"
	"slices"
)

// A Match is a row and its cosine, packed so that the better match is the
// smaller number: the higher cosine, and at equal cosines the lower row.
type Match uint64

// NewMatch packs a row and its cosine.
func NewMatch(row uint32, cosine float32) Match {
	return Match(descending(math.Float32bits(cosine)))<<32 | Match(row)
}

// Row is the row that matched.
func (m Match) Row() uint32 { return uint32(m) }

// Cosine is the row's cosine with the query.
func (m Match) Cosine() float32 { return math.Float32frombits(descending(uint32(m >> 32))) }

// Beats is 1 if m is better than other and 0 if not, found without a branch.
func (m Match) Beats(other Match) int {
	_, borrow := bits.Sub64(uint64(m), uint64(other), 0)
	return int(borrow)
}

// descending maps a float's bits to an integer of the opposite order, and back.
func descending(x uint32) uint32 { return x ^ ^uint32(int32(x)>>31)>>1 }

// A Top keeps the best matches of one query. It collects twice as many as are
// wanted and then drops the worse half, which costs less than a heap.
type Top struct {
	matches []Match
	wanted  int
	floor   float32 // no lower cosine can be among the best
}

// Reset empties t and sets how many matches it keeps, at least one.
func (t *Top) Reset(wanted int) {
	t.matches, t.wanted, t.floor = slices.Grow(t.matches[:0], 2*wanted), wanted, -math.MaxFloat32
}

func (t *Top) add(m Match) {
	t.matches = append(t.matches, m)
	if len(t.matches) == 2*t.wanted {
		t.trim()
	}
}

func (t *Top) trim() {
	if len(t.matches) > t.wanted {
		Select(t.matches, t.wanted)
		t.matches = t.matches[:t.wanted]
		t.floor = t.matches[t.wanted-1].Cosine()
	}
}

// Best gives the matches, best first. They are valid until t next changes.
func (t *Top) Best() []Match {
	t.trim()
	slices.Sort(t.matches)
	return t.matches
}

// Select moves the best n of matches to the front, with the nth best last among them.
func Select(matches []Match, n int) {
	for len(matches) > 1 {
		last := len(matches) - 1
		a, b, c := matches[0], matches[last/2], matches[last]
		switch max(min(a, b), min(max(a, b), c)) {
		case a:
			matches[0], matches[last] = c, a
		case b:
			matches[last/2], matches[last] = c, b
		}
		// Every element is swapped, so that no branch depends on the data.
		pivot, better := matches[last], 0
		for i, m := range matches[:last] {
			matches[i], matches[better] = matches[better], m
			better += m.Beats(pivot)
		}
		matches[last], matches[better] = matches[better], pivot
		switch {
		case n <= better:
			matches = matches[:better]
		case n > better+1:
			matches, n = matches[better+1:], n-better-1
		default:
			return
		}
	}
}
