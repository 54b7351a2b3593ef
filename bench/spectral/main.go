// Spectral times the spectral model on some calls, or on a synthetic corpus with
// a large vocabulary. compare.py runs it beside scikit-learn.
//
//	spectral [-runs R] [-clusters K] [-dump FILE] CALLS...
//	spectral [-runs R] [-clusters K] -words 50000
//
// It prints one line of JSON. The time runs from the tokenised utterances to
// each utterance's cluster vector, and so includes building the matrix.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"slotd/frame"
	"slotd/ingest"
	"slotd/rank"
	"slotd/speech"
)

type result struct {
	Utterances int     `json:"utterances"`
	Words      int     `json:"words"`
	Clusters   int     `json:"clusters"`
	Links      int     `json:"links"`
	Starts     int     `json:"starts"`
	Seconds    float64 `json:"seconds"` // the median run's
	PeakMB     int64   `json:"peak_mb"` // of the whole process
}

func main() {
	log.SetFlags(0)
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	p := rank.Defaults()
	runs := flag.Int("runs", 1, "how many runs to time")
	words := flag.Int("words", 0, "use a synthetic corpus with this vocabulary")
	dump := flag.String("dump", "", "write each utterance's words to this file, for a peer")
	flag.IntVar(&p.K, "clusters", p.K, "how many clusters to make")
	flag.Parse()

	input, err := ingest.ReadFiles(ctx, flag.Args(), ingest.ReadOptions{})
	if err != nil {
		return err
	}
	utterances := slices.Concat(input.Utterances, synthetic(*words))
	var contexts rank.Contexts
	for i := range utterances {
		contexts.Add(utterances[i].Text, frame.Append(nil, &utterances[i]))
	}
	if *dump != "" {
		if err := dumpWords(*dump, utterances); err != nil {
			return err
		}
	}
	seconds := make([]float64, max(1, *runs))
	for i := range seconds {
		start := time.Now()
		if _, err := contexts.Spectral(ctx, p); err != nil {
			return err
		}
		seconds[i] = time.Since(start).Seconds()
	}
	slices.Sort(seconds)
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(result{
		len(utterances), contexts.Words(), p.K, p.Links, p.Starts, seconds[len(seconds)/2], usage.Maxrss >> 10,
	})
}

// synthetic makes four utterances for each word of a vocabulary, and uses every
// word. An utterance has eight words, drawn by Zipf's law from the whole
// vocabulary or from the part that belongs to its topic.
func synthetic(words int) []speech.Utterance {
	const topics, length, utterancesPerWord = 50, 8, 4
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 2, uint64(words))
	utterances := make([]speech.Utterance, utterancesPerWord*words)
	for i := range utterances {
		first := i
		if i >= words {
			first = int(zipf.Uint64())
		}
		text := fmt.Sprint("w", first%words)
		for range length - 1 {
			word := int(zipf.Uint64())
			if random.IntN(2) == 0 {
				word = word*topics + first%topics
			}
			text += fmt.Sprint(" w", word%words)
		}
		utterances[i].Text = text
	}
	return utterances
}

func dumpWords(path string, utterances []speech.Utterance) error {
	var out strings.Builder
	for _, u := range utterances {
		for _, token := range speech.AppendTokens(nil, u.Text) {
			if token.Kind == speech.Word || token.Kind == speech.Number {
				out.WriteString(token.Text + " ")
			}
		}
		out.WriteString("\n")
	}
	return os.WriteFile(path, []byte(out.String()), 0o600)
}
