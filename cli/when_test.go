package cli

import (
	"errors"
	"testing"
	"time"
)

func TestWhenIsADateATimeOrAnAge(t *testing.T) {
	now := time.Date(2027, 3, 15, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2027-01-31": "2027-01-31 00:00:00", " 2027-01-31 09:05 ": "2027-01-31 09:05:00", "2027-01-31t09:05:06z": "2027-01-31 09:05:06",
		"2027-01-31T00:30+01:00": "2027-01-30 23:30:00", "2027-01-31 09:05:06.5": "2027-01-31 09:05:06",
		"7d": "2027-03-08 12:00:00", "7 Days": "2027-03-08 12:00:00", "1.5h": "2027-03-15 10:30:00",
		"2w": "2027-03-01 12:00:00", "30min": "2027-03-15 11:30:00", "2s": "2027-03-15 11:59:58",
	} {
		if got, err := parseWhen(text, now); err != nil || got.Format(time.DateTime) != want {
			t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]error{
		"": errWhen, "7": errWhen, "d": errWhen, "-7d": errWhen, "0d": errWhen, "nan d": errWhen, "99999999w": errWhen,
		"01/02/2027": errWhen, "2027-02-30": errWhen, "6m": errMonths, "6M": errMonths,
	} {
		if got, err := parseWhen(text, now); !errors.Is(err, want) {
			t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
		}
	}
}

func FuzzWhen(f *testing.F) {
	for _, seed := range []string{"2027-01-31", "2027-01-31T09:00+01:00", "12h", "1.5 weeks", "6m", "1e400d", "nand"} {
		f.Add(seed)
	}
	now := time.Date(2027, 3, 15, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		when, err := parseWhen(text, now)
		if age, ageErr := parseAge(text); ageErr == nil && (age <= 0 || err != nil || now.Sub(when) != age) {
			t.Errorf("an age of %v gives %v (error: %v)", age, when, err)
		}
		if err == nil && when.Location() != time.UTC {
			t.Errorf("%v is not in UTC", when)
		}
	})
}
