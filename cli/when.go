package cli

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/urfave/cli/v2"
)

var (
	errAge    = errors.New("give an age such as 30min, 12h, 7d or 2w")
	errMonths = errors.New(`"m" could be minutes or months: write 30min, or 180d`)
	errWhen   = errors.New("give a date (2027-01-31), a time (2027-01-31T09:00, in UTC unless it has an offset) or an age (12h, 7d, 2w)")
)

// whenFlag reads a flag that is a date, a time or an age. It gives the zero Time if the flag is not set.
func whenFlag(c *cli.Context, name string) (time.Time, error) {
	if !c.IsSet(name) {
		return time.Time{}, nil
	}
	when, err := parseWhen(c.String(name), time.Now())
	if err != nil {
		return when, usagef(c, "--%s %q: %w", name, c.String(name), err)
	}
	return when, nil
}

func parseWhen(text string, now time.Time) (time.Time, error) {
	if age, err := parseAge(text); !errors.Is(err, errAge) {
		return now.Add(-age).UTC(), err
	}
	text = strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.RFC3339} {
		if when, err := time.Parse(layout, text); err == nil {
			return when.UTC(), nil
		}
	}
	return time.Time{}, errWhen
}

// parseAge reads a number above zero and its unit, which may be spelt out.
func parseAge(text string) (time.Duration, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil {
		return 0, errAge
	}
	var unit time.Duration
	switch text[len(digits):] {
	case "s", "second", "seconds":
		unit = time.Second
	case "m":
		return 0, errMonths
	case "min", "minute", "minutes":
		unit = time.Minute
	case "h", "hour", "hours":
		unit = time.Hour
	case "d", "day", "days":
		unit = 24 * time.Hour
	case "w", "week", "weeks":
		unit = 7 * 24 * time.Hour
	}
	if age := n * float64(unit); age >= 1 && age < math.MaxInt64 {
		return time.Duration(age), nil
	}
	return 0, errAge
}
