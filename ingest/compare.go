package ingest

import "slices"

// anchor is how many records in a row must agree before two files count as
// back in step. Fewer would match by chance: callers say "yes" a lot.
const anchor = 4

// commonPrefix counts the records with which two files begin alike.
func commonPrefix(a, b []uint64) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// unchanged estimates how many of a file's records came through an edit. It
// takes order into account, since two days of unrelated calls share most of
// their sentences. Its time is linear.
func unchanged(before, after []uint64) int {
	if isShuffle(before, after) {
		return len(before)
	}
	inStep := 0
	eachInStep(before, after, func(_, _ int) { inStep++ })
	return max(inPlace(before, after), inStep)
}

// isShuffle reports whether two files differ at most in the order of their records.
func isShuffle(a, b []uint64) bool {
	return len(a) == len(b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// inPlace counts the records that are where they were.
func inPlace(a, b []uint64) int {
	n := 0
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			n++
		}
	}
	return n
}

// eachInStep gives the indexes of the records that agree when lines may also have come and gone.
func eachInStep(a, b []uint64, agree func(inA, inB int)) {
	grown := commonPrefix(a, b) == len(a)
	for !grown && len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		agree(len(a), len(b))
	}
	for endA, endB := len(a), len(b); len(a) > 0 && len(b) > 0; {
		same := commonPrefix(a, b)
		for i := range same {
			agree(endA-len(a)+i, endB-len(b)+i)
		}
		a, b = nextAnchor(a[same:], b[same:])
	}
}

// nextAnchor skips in both files to the nearest run that they share, or to their ends.
func nextAnchor(a, b []uint64) (restOfA, restOfB []uint64) {
	type run = [anchor]uint64
	inA, inB := make(map[run]int), make(map[run]int)
	for i := 0; i+anchor <= max(len(a), len(b)); i++ {
		if i+anchor <= len(a) {
			if j, ok := inB[run(a[i:])]; ok {
				return a[i:], b[j:]
			}
			inA[run(a[i:])] = i
		}
		if i+anchor <= len(b) {
			if j, ok := inA[run(b[i:])]; ok {
				return a[j:], b[i:]
			}
			inB[run(b[i:])] = i
		}
	}
	return nil, nil
}
