package english

import (
	"strings"
	"time"
)

var months = func() map[string]time.Month {
	names := map[string]time.Month{"sept": time.September}
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		names[name], names[name[:3]] = month, month
	}
	return names
}()

// Month gives the month that word names, in full or shortened: "march", "sept".
func Month(word string) (time.Month, bool) {
	month, ok := months[word]
	return month, ok
}

// IsWeekday reports whether word names a day of the week, or several: "friday", "mondays".
func IsWeekday(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday":
		return true
	}
	return false
}

// IsAbbreviation reports whether a full stop after word is likely to be part of it.
func IsAbbreviation(word string) bool {
	switch word {
	case "st", "mt", "ft", "mr", "mrs", "ms", "dr", "jr", "vs":
		return true
	}
	_, month := Month(word)
	return month && word != "may" && (len(word) == 3 || word == "sept")
}
