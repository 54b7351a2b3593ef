package discover

import (
	"strconv"
	"strings"
	"sync"

	"slotd/english"
	"slotd/speech"
)

// A sign is a set of parts that a word can play in a typed value.
type sign uint32

const (
	figures    sign = 1 << iota // 7, 1,180.50
	ones                        // seven, twelve
	tens                        // forty
	scale                       // hundred
	ordinal                     // third, 3rd
	nth                         // 3rd
	year                        // 1988
	clock                       // 10:45, 5pm
	numericDay                  // 8/31/2018
	month
	weekday
	shortDay   // fri
	namedDay   // tomorrow
	decade     // eighties, 1980s
	namedTime  // noon
	dayPart    // morning
	clockUnit  // minutes
	dateUnit   // weeks
	season     // winter, weekend
	money      // $, bucks
	code       // [number]
	email      // [email]
	fraction   // half
	leadsTyped // it may begin a typed value, and is nothing by itself
)

var signs = sync.OnceValue(func() map[string]sign {
	return flagged(map[sign]string{
		code:       speech.MaskedNumber,
		email:      speech.MaskedEmail,
		shortDay:   `mon tue tues wed thu thur thurs fri sat sun`,
		namedDay:   `today tomorrow tonight yesterday`,
		decade:     `twenties thirties forties fifties sixties seventies eighties nineties`,
		namedTime:  `noon midday midnight now`,
		dayPart:    `morning afternoon evening night mornings afternoons evenings`,
		clockUnit:  `second seconds sec secs minute minutes min mins hour hours hr hrs`,
		dateUnit:   `day days week weeks fortnight month months year years`,
		season:     `spring summer autumn fall winter weekend`,
		money:      `$ £ € dollar dollars buck bucks pound pounds quid euro euros cent cents usd gbp`,
		leadsTyped: `in a an this next coming last past following later`,
		fraction:   `half quarter`,
	})
})

// signOf gives a word's signs and, if it is a number or begins with one, its value.
func signOf(text string, kind speech.Kind) (sign, int) {
	if kind == speech.Number {
		return signOfFigures(text)
	}
	s := signs()[text]
	if n, ok := english.Cardinal(text); ok {
		if n >= 20 {
			return tens, n
		}
		return ones, n
	}
	if n, ok := english.Ordinal(text); ok {
		return s | ordinal, n
	}
	if n, ok := english.Scale(text); ok {
		return scale, n
	}
	if _, ok := english.Month(text); ok {
		return month, 0
	}
	if english.IsWeekday(text) {
		return weekday, 0
	}
	return s, 0
}

func signOfFigures(text string) (sign, int) {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	whole := strings.ReplaceAll(digits, ",", "")
	if i := strings.IndexAny(whole, ":./"); i >= 0 {
		whole = whole[:i]
	}
	n, err := strconv.Atoi(whole)
	switch suffix := text[len(digits):]; {
	case err != nil:
		return 0, 0
	case suffix == "am" || suffix == "pm" || suffix == "ish" || suffix == "" && strings.Contains(digits, ":"):
		return clock, n
	case suffix == "st" || suffix == "nd" || suffix == "rd" || suffix == "th":
		return ordinal | nth, n
	case suffix == "s" && n%10 == 0:
		return decade, n
	case suffix != "":
		return 0, 0
	case strings.Contains(digits, "/"):
		return numericDay, n
	case len(digits) == 4 && n >= 1900 && n < 2100:
		return figures | year, n
	}
	return figures, n
}
