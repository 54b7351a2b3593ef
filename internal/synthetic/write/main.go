// Write prints synthetic calls as native input. It made testdata/demo.jsonl.
package main

import (
	"flag"
	"log"
	"os"

	"slotd/internal/synthetic"
)

func main() {
	calls := flag.Int("calls", 200, "how many calls")
	seed := flag.Uint64("seed", 1, "which calls")
	novelty := flag.Float64("novelty", 0, "the chance that a cuisine is a new word")
	flag.Parse()
	caller := synthetic.NewCaller(*seed)
	caller.Novelty = *novelty
	for range *calls {
		lines, _ := caller.Lines(1)
		if _, err := os.Stdout.Write(lines); err != nil {
			log.Fatal(err)
		}
	}
}
