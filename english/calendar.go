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
