package ingest

import "slices"

// A lineage says of each record of a corrected file what it was before. A record
// with no time of its own keeps its time of arrival by it, and so stays forgotten.
type lineage []ancestry

type ancestry struct {
	known   bool  // the source has had this very record
	arrived int64 // of the record that it is, or is an edit of; 0 if it is new
}

// trace matches a file's records with those that its source had. resumed says
// that the correction was interrupted, and so has overwritten some of those.
func trace(before History, after []uint64, resumed bool) lineage {
	const none = -1
	from, taken := slices.Repeat([]int{none}, len(after)), make([]bool, len(before.Sums))
	match := func(old, at int) { from[at], taken[old] = old, true }
	eachInStep(before.Sums, after, match)

	// A line that was moved is told by its text, unless callers often say the same.
	uses, free := make(map[uint64]int, len(before.Sums)), make(map[uint64][]int)
	for old, sum := range before.Sums {
		if uses[sum]++; !taken[old] {
			free[sum] = append(free[sum], old)
		}
	}
	shuffled := isShuffle(before.Sums, after)
	for at, sum := range after {
		if from[at] == none && len(free[sum]) > 0 && (shuffled || uses[sum] == 1) {
			match(free[sum][0], at)
			free[sum] = free[sum][1:]
		}
	}

	// Any other is an edit of the line whose place it has taken, if there is one.
	lines, next := make(lineage, len(after)), 0
	for at, sum := range after {
		if from[at] == none && next < len(taken) && !taken[next] {
			match(next, at)
		}
		if lines[at].known = uses[sum] > 0; from[at] != none {
			lines[at].arrived, next = before.Arrivals[from[at]], from[at]+1
		} else if resumed && next == 0 && len(before.Arrivals) > 0 {
			lines[at].arrived = before.Arrivals[0] // lines put in earlier have pushed it past the interruption
		}
	}
	return lines
}

// inherited counts the records up to the last that has a past.
func (l lineage) inherited() int {
	for at, line := range slices.Backward(l) {
		if line.known || line.arrived != 0 {
			return at + 1
		}
	}
	return 0
}
