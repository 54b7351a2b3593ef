package index_test

import (
	"path/filepath"
	"strings"
	"testing"

	"slotd/index"
)

func newLibrary(t testing.TB) index.Library {
	return index.Library{Dir: filepath.Join(t.TempDir(), "vectors")}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, message string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("got the error %v, want one with %q", err, message)
	}
}

// opened takes the results of a call that opens a set, and closes it when the test ends.
func opened(t testing.TB) func(*index.Set, error) *index.Set {
	return func(set *index.Set, err error) *index.Set {
		t.Helper()
		check(t, err)
		t.Cleanup(func() { check(t, set.Close()) })
		return set
	}
}

func load(t testing.TB, ref string) *index.Set {
	t.Helper()
	return opened(t)(newLibrary(t).Load(t.Context(), ref, nil))
}

func importFile(t testing.TB, library index.Library, name, path string) *index.Set {
	t.Helper()
	return opened(t)(library.Import(t.Context(), name, index.Source{Path: path}, nil))
}

func wordsOf(set *index.Set) []string {
	words := make([]string, set.Len())
	for row := range words {
		words[row] = set.Word(uint32(row))
	}
	return words
}

// recall is the share of the rows of want that got has.
func recall(got, want [][]index.Neighbor) float64 {
	var hits, total int
	for i := range want {
		rows := make(map[uint32]bool)
		for _, neighbor := range got[i] {
			rows[neighbor.Row] = true
		}
		for _, neighbor := range want[i] {
			if total++; rows[neighbor.Row] {
				hits++
			}
		}
	}
	return float64(hits) / float64(total)
}
