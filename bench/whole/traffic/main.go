// Traffic writes the benchmark's input: a synthetic crowd's calls, as files of native input.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"slotd/index/builtin"
	"slotd/ingest/format"
	"slotd/internal/synthetic"
)

const fileUtterances = 50_000

func main() {
	utterances := flag.Int("utterances", 1000, "how many utterances")
	seed := flag.Uint64("seed", 1, "which calls")
	start := flag.Int64("start", time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Unix(), "when they begin, in seconds since 1970")
	folder := flag.String("folder", "", "where to write them")
	flag.Parse()
	if err := write(*folder, synthetic.NewCrowd(*seed, englishWords(), time.Unix(*start, 0)), *utterances); err != nil {
		log.Fatal(err)
	}
}

// englishWords gives the embedded vectors' plain words, commonest first.
func englishWords() (words []string) {
	for word := range builtin.Open().Words() {
		if !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
			words = append(words, word)
		}
	}
	return words
}

func write(folder string, crowd *synthetic.Crowd, utterances int) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var lines []byte
	for file := 0; file*fileUtterances < utterances; file++ {
		lines = lines[:0]
		for range min(fileUtterances, utterances-file*fileUtterances) {
			u := crowd.Next()
			lines = format.AppendNative(lines, &u)
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("calls-%05d.jsonl", file)), lines, 0o644); err != nil {
			return err
		}
	}
	return nil
}
