package discover

import "slotd/english"

// addressAt gives the length of the street address that tokens begin with, or 0: "221 west 4th street suite 9".
func addressAt(tokens []token) int {
	const longestName = 4 // of the street
	if tokens[0].sign&figures == 0 || tokens[0].typ != Count {
		return 0
	}
	end := 0
	for i := 1; i <= longestName+1 && i < len(tokens); i++ {
		t := tokens[i]
		if !t.content() || t.sign&^(ordinal|nth) != 0 && !t.capital || t.plural && !t.capital {
			break
		}
		if i > 1 && english.IsStreetWord(t.text) {
			end = i + 1
		}
	}
	if part := wordAt(tokens, end); end > 0 && part.has(partOfHouse) && wordAt(tokens, end+1).sign&figures != 0 {
		end += 2
	}
	return end
}
