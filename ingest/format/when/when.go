// Package when reads dates and times as people and programs write them.
package when

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"slotd/english"
)

// The years that a time may have. A number is taken for an epoch time only from
// firstEpochYear, which tells its unit, and tells it from an offset into a recording.
const (
	firstYear      = 1900
	firstEpochYear = 1990
	lastYear       = 2200
)

// longest is the most bytes that a time may have.
const longest = 80

var (
	errTime = errors.New(`"time" is not a date and time that slotd reads: ` +
		`write it as 2024-03-15T10:30:00Z, or in seconds since 1970`)
	// ErrOrder is the fault of a date such as 03/04/2024, when no Order is given.
	ErrOrder = errors.New(`"time" is ambiguous, since its day and month could be either way round: ` +
		`write it as 2024-03-15T10:30:00Z, or give --date-order dmy or mdy`)
	// ErrShortYear is that of a date such as 15/03/24.
	ErrShortYear = errors.New(`"time" is not a date that slotd reads, since its year is not written in full: ` +
		`write it as 2024-03-15T10:30:00Z, or give --date-order dmy or mdy`)
	errZone = errors.New(`"time" names its zone by an abbreviation, which is ambiguous: use UTC or an offset such as +01:00`)
)

// An Order says which of day and month comes first in a date that does not show it.
type Order string

// The orders. The zero Order is none.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
)

// OrderOf gives the order that a date such as 15/03/2024 shows, or none.
func OrderOf(s string) Order {
	m := writtenTime().FindStringSubmatch(tidy(s[:min(len(s), longest)]))
	if m == nil || len(m[6]) != 4 || integer(m[4]) == 0 || integer(m[5]) == 0 {
		return ""
	}
	switch {
	case integer(m[4]) > 12:
		return DayFirst
	case integer(m[5]) > 12:
		return MonthFirst
	}
	return ""
}

func tidy(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }

// Parse gives a time in UTC. What programs write for an unset time gives the zero Time.
func Parse(s string, order Order) (time.Time, error) {
	if s = strings.TrimSpace(s); s == "" || s == "0" {
		return time.Time{}, nil
	}
	if len(s) > longest {
		return time.Time{}, errTime
	}
	if !strings.Contains(s, ":") {
		if t, ok := parseEpoch(s); ok {
			return t, nil
		}
	}
	t, err := time.Parse(time.RFC3339, s)
	if err != nil {
		t, err = time.Parse(time.DateTime, s)
	}
	if err != nil {
		t, err = time.Parse(time.ANSIC, strings.Replace(s, " UTC ", " ", 1)) // the year comes last
	}
	if err != nil {
		t, err = parseWritten(tidy(s), order)
	}
	if t = t.UTC(); err != nil || t.IsZero() {
		return time.Time{}, err
	}
	if t.Year() < firstYear || t.Year() > lastYear {
		return time.Time{}, errTime
	}
	return t, nil
}

// parseEpoch reads seconds, milliseconds, microseconds or nanoseconds since 1970.
// It moves the decimal point in the text, since a float64 would round.
func parseEpoch(s string) (time.Time, bool) {
	if strings.ContainsAny(s, "eE") {
		if n, err := strconv.ParseFloat(s, 64); err == nil {
			s = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	whole, fraction, _ := strings.Cut(s, ".")
	if len(whole) < 9 || strings.Trim(whole+fraction, "0123456789") != "" {
		return time.Time{}, false
	}
	for _, places := range [...]int{9, 6, 3, 0} {
		nanoseconds, err := strconv.ParseInt(whole+(fraction + "000000000")[:places], 10, 64)
		if t := time.Unix(0, nanoseconds).UTC(); err == nil && t.Year() >= firstEpochYear && t.Year() <= lastYear {
			return t, true
		}
	}
	return time.Time{}, false
}

// writtenTime matches a date, with its three parts in any order, and then perhaps a
// time of day and a zone.
var writtenTime = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
		part    = `(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?`
		date    = `(?:(\d{4})(\d\d)(\d\d)|` + part + `[-/., ]+` + part + `[-/., ]+(\d{1,4}))`
		clock   = `(?:(?:[t_:]|,? (?:at )?)?(\d\d?)[:.]?(\d\d)(?:[:.]?(\d\d)(?:[.,](\d+))?)?(?: ?([ap])\.?m\.?)?)?`
		zone    = ` ?(?:z|utc|gmt)?(?:([-+])(\d\d?)(?::?(\d\d))?)?( [a-z]{2,5}| ?\(.+\)|\[.+\])?`
	)
	return regexp.MustCompile(`^` + weekday + date + clock + zone + `$`)
})

func parseWritten(s string, order Order) (time.Time, error) {
	m := writtenTime().FindStringSubmatch(s)
	if m == nil {
		return time.Time{}, errTime
	}
	year, month, day, err := orderDate(m[1]+m[4], m[2]+m[5], m[3]+m[6], order)
	if err != nil {
		return time.Time{}, err
	}
	hour, minute, second, fraction, half := integer(m[7]), integer(m[8]), integer(m[9]), m[10], m[11]
	sign, zoneHours, zoneMinutes, zoneName := m[12], integer(m[13]), integer(m[14]), m[15]
	if sign == "" && zoneName != "" && zoneName != "[utc]" {
		return time.Time{}, errZone
	}
	if hour > 23 || half != "" && hour > 12 || minute > 59 || second > 60 || zoneHours > 14 || zoneMinutes > 59 {
		return time.Time{}, errTime
	}
	switch half {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return time.Time{}, errTime
	}
	offset := zoneHours*60 + zoneMinutes
	if sign == "-" {
		offset = -offset
	}
	return time.Date(year, t.Month(), day, hour, minute-offset, second, integer((fraction + "000000000")[:9]), time.UTC), nil
}

// orderDate tells a date's parts apart, and never guesses.
func orderDate(first, second, third string, order Order) (year, month, day int, err error) {
	a, aNamed := monthOrInteger(first)
	b, bNamed := monthOrInteger(second)
	switch {
	case len(first) == 4 && !aNamed:
		return a, b, integer(third), nil
	case len(third) == 2 && order == "":
		return 0, 0, 0, ErrShortYear
	case len(third) == 2:
		third = "20" + third
	case len(third) != 4:
		return 0, 0, 0, errTime
	}
	switch {
	case aNamed || !bNamed && (b > 12 || a == b):
		return integer(third), a, b, nil
	case bNamed || a > 12 || order == DayFirst:
		return integer(third), b, a, nil
	case order == MonthFirst:
		return integer(third), a, b, nil
	}
	return 0, 0, 0, ErrOrder
}

func monthOrInteger(part string) (n int, named bool) {
	if month, ok := english.Month(part); ok {
		return int(month), true
	}
	return integer(part), false
}

// integer is 0 for a part that is absent or not a number.
func integer(part string) int {
	n, _ := strconv.Atoi(part)
	return n
}
