package english

import "strings"

var cardinals = numbered(`zero one two three four five six seven eight nine ten eleven twelve thirteen
	fourteen fifteen sixteen seventeen eighteen nineteen`,
	`twenty thirty forty fifty sixty seventy eighty ninety`)

var ordinals = numbered(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
	twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`,
	`twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth`)

func numbered(belowTwenty, tens string) map[string]int {
	values := make(map[string]int)
	for i, word := range strings.Fields(belowTwenty) {
		values[word] = i
	}
	for i, word := range strings.Fields(tens) {
		values[word] = 20 + 10*i
	}
	return values
}

// Cardinal gives the value of a one-word number below a hundred: "seven", "forty".
func Cardinal(word string) (int, bool) {
	n, ok := cardinals[word]
	return n, ok
}

// Ordinal gives the value of a one-word ordinal below a hundred: "third", "thirtieth".
func Ordinal(word string) (int, bool) {
	n, ok := ordinals[word]
	return n, ok
}

// Scale gives the value of a word that multiplies the number before it.
func Scale(word string) (int, bool) {
	switch word {
	case "hundred":
		return 100, true
	case "thousand":
		return 1_000, true
	case "million":
		return 1_000_000, true
	case "billion":
		return 1_000_000_000, true
	}
	return 0, false
}
