package index_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"slotd/index"
	"slotd/index/vectortest"
)

// somePhrases gives count words of a set, and as many pairs of words.
func somePhrases(set *index.Set, count int) (words, pairs []string) {
	for i := range count {
		words = append(words, set.Word(uint32(i*7919%set.Len())))
		pairs = append(pairs, words[i]+" "+set.Word(uint32((i+1)*104729%set.Len())))
	}
	return words, pairs
}

// wantRecall checks both ways into the graph, on other queries than calibration's.
func wantRecall(t *testing.T, set *index.Set, count int) {
	t.Helper()
	words, pairs := somePhrases(set, count)
	for kind, phrases := range map[string][]string{"words": words, "pairs": pairs} {
		exact, exactErr := set.Neighbors(t.Context(), phrases, 100, true)
		seeded, seededErr := set.Neighbors(t.Context(), phrases, 100, false)
		check(t, errors.Join(exactErr, seededErr))
		var bare [][]index.Neighbor
		for _, phrase := range phrases {
			vector, _ := set.Vector(phrase)
			bare = append(bare, set.Search(nil, vector, 100))
		}
		report := fmt.Sprintf("%s: recall is %.4f by phrase and %.4f by vector", kind, recall(seeded, exact), recall(bare, exact))
		if t.Log(report); min(recall(seeded, exact), recall(bare, exact)) < index.TargetRecall {
			t.Error("that is below the target")
		}
	}
}

func TestGraphReachesItsRecallWhileTheSetIsInUse(t *testing.T) {
	t.Parallel()
	set := importFile(t, newLibrary(t), "v", vectortest.Clustered(2000, 24).File(t, "v.bin"))
	var users sync.WaitGroup
	var done, total int64
	users.Go(func() {
		for range 200 {
			if found := set.Nearest(nil, "w5", 3); len(found) != 3 || found[0].Row != 5 {
				t.Errorf("got %v", found)
			}
		}
	})
	check(t, set.BuildGraph(t.Context(), func(stage string, d, n int64) {
		if stage == index.StageGraph {
			done, total = d, n
		}
	}))
	users.Wait()
	if c, ok := set.Calibration(); !ok || c.Phrases.Width == 0 || c.Vectors.Width == 0 || c.Phrases.Recall < index.TargetRecall || done != total {
		t.Errorf("got %+v, after %d of %d", c, done, total)
	}
	wantRecall(t, set, 60)
}

func TestAnInterruptedBuildResumesToTheSameGraph(t *testing.T) {
	t.Parallel()
	path, library := vectortest.Clustered(600, 8).File(t, "v.bin"), newLibrary(t)
	set := importFile(t, library, "v", path)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := set.BuildGraph(ctx, func(stage string, _, _ int64) {
		if stage == index.StageCalibrate {
			wantError(t, library.Remove("v"), "another slotd is working on v")
			cancel()
		}
	})
	pieces, _ := filepath.Glob(filepath.Join(library.Dir, "v.building", "*"))
	if !errors.Is(err, context.Canceled) || set.HasGraph() || len(pieces) < 2 {
		t.Fatalf("got %v, and the pieces %v", err, pieces)
	}
	kept, err := os.Stat(pieces[0])
	check(t, err)
	vectortest.Damage(t, pieces[1], 0.1)
	check(t, set.BuildGraph(t.Context(), func(stage string, _, _ int64) {
		if now, _ := os.Stat(pieces[0]); stage == index.StageCalibrate && !os.SameFile(kept, now) {
			t.Error("a finished piece was made again")
		}
	}))
	fresh := importFile(t, library, "fresh", path)
	check(t, fresh.BuildGraph(t.Context(), nil))
	resumedFile, resumedErr := os.ReadFile(filepath.Join(library.Dir, "v.graph"))
	freshFile, freshErr := os.ReadFile(filepath.Join(library.Dir, "fresh.graph"))
	check(t, errors.Join(resumedErr, freshErr))
	const footer = 400 // which holds the time
	if !slices.Equal(resumedFile[:len(resumedFile)-footer], freshFile[:len(freshFile)-footer]) {
		t.Error("the resumed graph is not the one built in one go")
	}
	if _, err := os.Stat(filepath.Dir(pieces[0])); err == nil {
		t.Error("the pieces were left behind")
	}
}

func TestGraphsOfOddSets(t *testing.T) {
	t.Parallel()
	copies := vectortest.Clustered(300, 4)
	for row := range copies.Vectors {
		copies.Vectors[row] = copies.Vectors[row%2]
	}
	for _, v := range []vectortest.Vectors{vectortest.Clustered(1, 2), vectortest.Clustered(33, 3), copies} {
		set := importFile(t, newLibrary(t), "v", v.File(t, "v.bin"))
		check(t, set.BuildGraph(t.Context(), nil))
		want, err := set.Exact(t.Context(), v.Vectors[:1], 140)
		check(t, err)
		if got := set.Nearest(nil, "w0", 140); !slices.Equal(got, want[0]) {
			t.Errorf("%d words: got %v, want %v", set.Len(), got, want[0])
		}
		if got := set.Search(nil, []float32{1}, 5); got != nil {
			t.Errorf("a query of another length found %v", got)
		}
	}
}
