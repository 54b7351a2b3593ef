package main

import (
	"path/filepath"
	"testing"

	"slotd/discover"
	"slotd/index"
	"slotd/internal/shared"
)

// BenchmarkModel times Learn on one corpus and on a full sample of the twelve, and Tag on all their turns.
func BenchmarkModel(b *testing.B) {
	set, err := index.Library{}.Load(b.Context(), shared.Vectors(b), nil)
	if err != nil {
		b.Fatal(err)
	}
	defer set.Close()
	for _, name := range []string{"dstc2-asr", "*"} {
		paths, _ := filepath.Glob(shared.Path(b, "corpora/"+name+".jsonl")) // the pattern is well formed
		c, err := readCorpus(b.Context(), paths...)
		if err != nil {
			b.Fatal(err)
		}
		learn := func(b *testing.B) *discover.Model {
			m, err := discover.Learn(b.Context(), c.sample, set, discover.Defaults())
			if err != nil {
				b.Fatal(err)
			}
			return m
		}
		b.Run("Learn/"+name, func(b *testing.B) {
			for b.Loop() {
				learn(b)
			}
		})
		b.Run("Tag/"+name, func(b *testing.B) {
			tagger := learn(b).NewTagger()
			var mentions []discover.Mention
			for i := 0; b.Loop(); i++ {
				mentions = tagger.Tag(mentions[:0], &c.utterances[i%len(c.utterances)])
			}
		})
	}
}
