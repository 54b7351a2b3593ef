// Package wording puts counts, trends and news into words, so that the tables,
// the screens and the report all say them alike.
package wording

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// Number writes a count with its thousands marked.
func Number[N int | int64](n N) string { return humanize.Comma(int64(n)) }

// Counted writes a count with its noun: "1 call", "3,235 calls".
func Counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Share writes a fraction as a percentage. Only all is "100.0%".
func Share(share float64) string {
	if share < 1 {
		share = min(share, 0.999)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Day writes a time's date in UTC, by which calls are counted.
func Day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}
