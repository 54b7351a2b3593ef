package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"slotd/internal/wording"
)

// printJSON writes each value as JSON, on a line of its own.
func printJSON[T any](w io.Writer, values ...T) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

// notef tells the user something that is not part of the result.
func notef(format string, args ...any) {
	fmt.Fprintln(os.Stderr, printable(fmt.Sprintf(format, args...)))
}

// printable keeps text from steering a terminal. A file's name may hold anything.
func printable(text string) string { return wording.Printable(text) }

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

// number writes a count with its thousands marked.
func number[N int | int64](n N) string { return wording.Number(n) }

// counted writes a count with its noun: "1 call", "3,235 calls".
func counted[N int | int64](n N, noun string) string { return wording.Counted(n, noun) }

// day writes a time's date in UTC, by which calls are counted.
func day(t time.Time) string { return wording.Day(t) }
