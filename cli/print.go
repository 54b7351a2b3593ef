package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"time"

	"slotd/internal/inert"
	"slotd/internal/wording"
)

// printJSON writes each value as JSON, on a line of its own.
func printJSON[T any](w io.Writer, values ...T) error {
	buffered := bufio.NewWriter(w)
	for _, value := range values {
		line, err := inert.JSON(value)
		if err != nil {
			return err
		}
		fmt.Fprintln(buffered, line)
	}
	return buffered.Flush()
}

// notef tells the user something that is not part of the result.
func notef(format string, args ...any) {
	fmt.Fprintln(os.Stderr, inert.Line(fmt.Sprintf(format, args...)))
}

// number writes a count with its thousands marked.
func number[N int | int64](n N) string { return wording.Number(n) }

// counted writes a count with its noun: "1 call", "3,235 calls".
func counted[N int | int64](n N, noun string) string { return wording.Counted(n, noun) }

// day writes a time's date in UTC, by which calls are counted.
func day(t time.Time) string { return wording.Day(t) }
