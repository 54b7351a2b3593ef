// Ingest times the real daemon on synthetic calls: a backlog, a thousand more
// utterances, a restart and the upkeep commands, with few and with many stored.
// It also measures an idle daemon on a huge folder, and the memory that a
// stream of new words takes. It reads /proc, and so needs Linux.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"

	"slotd/internal/must"
)

var (
	binary = flag.String("binary", "bin/slotd", "the slotd to run")
	work   = flag.String("work", ".cache/ingest", "a folder for the calls, which are kept for the next run, and the states")
	parts  = flag.String("parts", "calls,bare,ids,files,idle,words", "what to measure")
	stored = flag.Int("stored", 1_000_000, "the utterances in the large state")
	files  = flag.Int("files", 500_000, "the old files in the idle daemon's folder")
)

// fewStored is the utterances in the small state.
const fewStored = 10_000

func main() {
	flag.Parse()
	log.SetFlags(0)
	for part := range strings.SplitSeq(*parts, ",") {
		switch l, known := layouts[part]; {
		case known:
			show(l.title, measureSize(l, fewStored), measureSize(l, *stored))
		case part == "idle":
			show("An idle daemon", measureIdle(*files))
		case part == "words":
			show("Ever-new words", measureWords(*stored))
		default:
			log.Fatalf("there is no part %q", part)
		}
	}
}

// A column is named figures, in order.
type column []figure

type figure struct{ name, value string }

func (c *column) add(name, format string, args ...any) {
	*c = append(*c, figure{name, fmt.Sprintf(format, args...)})
}

func show(title string, columns ...column) {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "\n%s\n", title)
	for i, f := range columns[0] {
		fmt.Fprint(w, "  ", f.name)
		for _, c := range columns {
			fmt.Fprint(w, "\t", c[i].value)
		}
		fmt.Fprintln(w)
	}
	must.Do(w.Flush())
}
