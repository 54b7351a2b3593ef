// Contender runs one of the benchmark's Go indexes for run.py.
//
// It builds the index and prints the seconds taken. Then, for each line "MODE
// WIDTH" that it reads, it answers every query on all cores, writes the rows
// found to FOLDER/found.u32 and prints the seconds taken.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"slotd/internal/must"
	"slotd/internal/parallel"
)

// top is the number of neighbours that each query asks for.
const top = 100

// A workload is the files that run.py wrote.
type workload struct {
	folder  string
	vectors string // the set, as word2vec binary
	words   int
	dim     int
	phrases []string
	queries [][]float32 // the phrases' vectors, from the original floats
}

// A search fills found with top rows for each query.
type search func(mode string, width float64, found []uint32) error

func main() {
	var w workload
	name := flag.String("index", "slotd", "slotd or coder")
	flag.StringVar(&w.folder, "folder", "", "the folder that run.py prepared")
	flag.StringVar(&w.vectors, "vectors", "", "the word2vec binary file")
	flag.IntVar(&w.words, "words", 0, "its number of words")
	flag.IntVar(&w.dim, "dim", 0, "its dimensions")
	flag.Parse()
	if err := run(*name, &w); err != nil {
		log.Fatal(err)
	}
}

func run(name string, w *workload) error {
	phrases, phrasesErr := os.ReadFile(filepath.Join(w.folder, "phrases.txt"))
	queries, queriesErr := w.readFloats("queries.f32")
	if err := errors.Join(phrasesErr, queriesErr); err != nil {
		return err
	}
	w.phrases, w.queries = strings.Split(string(phrases), "\n"), queries
	build := buildSlotd
	if name == "coder" {
		build = buildCoder
	}
	answer, took, err := build(w)
	if err != nil {
		return err
	}
	fmt.Println(took.Seconds())
	found := make([]uint32, top*len(w.queries))
	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		var mode string
		var width float64
		if _, err := fmt.Sscan(requests.Text(), &mode, &width); err != nil {
			return err
		}
		start := time.Now()
		if err := answer(mode, width, found); err != nil {
			return err
		}
		took := time.Since(start)
		data, _ := binary.Append(nil, binary.LittleEndian, found) // a slice of numbers always encodes
		if err := os.WriteFile(filepath.Join(w.folder, "found.u32"), data, 0o600); err != nil {
			return err
		}
		fmt.Println(took.Seconds())
	}
	return nil
}

func (w *workload) readFloats(name string) ([][]float32, error) {
	data, err := os.ReadFile(filepath.Join(w.folder, name))
	if err != nil {
		return nil, err
	}
	floats := make([]float32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, floats)
	return slices.Collect(slices.Chunk(floats, w.dim)), err
}

// eachQuery shares the queries among the cores.
func (w *workload) eachQuery(answer func(query int)) {
	must.Do(parallel.Jobs(context.Background(), len(w.queries), func(_ *struct{}, query int) { answer(query) }))
}
