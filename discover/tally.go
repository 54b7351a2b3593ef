package discover

import (
	"cmp"
	"maps"
	"slices"
)

// A tally counts things. Ties go to the smaller thing, so the order of a map never shows.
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

// ratio is part/whole, or 0 when there is no whole.
func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// count is 1 if is is true, and else 0.
func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
