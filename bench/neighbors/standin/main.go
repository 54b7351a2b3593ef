// Standin writes a synthetic file with the size, layout and spelling of
// GoogleNews or Freebase, and a cluster structure taken from real vectors.
//
//	standin -like news|freebase -library FOLDER REAL_VECTORS OUT.bin
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"iter"
	"log"
	"math"
	"os"

	"slotd/index"
)

// A standIn is a set's size, and its words with their vectors.
type standIn struct {
	words, dim int
	entries    iter.Seq2[string, []float32]
}

func main() {
	like := flag.String("like", "news", "news or freebase")
	library := flag.String("library", "", "a folder in which to index the real vectors")
	if flag.Parse(); flag.NArg() != 2 || *library == "" || (*like != "news" && *like != "freebase") {
		log.Fatal("usage: standin -like news|freebase -library FOLDER REAL_VECTORS OUT.bin")
	}
	if err := run(*like, index.Library{Dir: *library}, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func run(like string, library index.Library, from, to string) error {
	m, err := newMixer(context.Background(), library, from)
	if err != nil {
		return err
	}
	set := freebase(m)
	if like == "news" {
		set = news(m)
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<20) // keeps the first error until Flush
	fmt.Fprintf(out, "%d %d\n", set.words, set.dim)
	var record []byte
	for word, vector := range set.entries {
		record = append(append(record[:0], word...), ' ')
		for _, x := range vector {
			record = binary.LittleEndian.AppendUint32(record, math.Float32bits(x))
		}
		_, _ = out.Write(record)
	}
	return errors.Join(out.Flush(), file.Close())
}
