package discover

import "slotd/english"

// partyAt gives the length of the list of people that tokens begin with, if the speaker is
// one of them, or else 0: "me and my wife", "Ann, Bob and I".
func partyAt(tokens []token) int {
	const most = 6 // people
	speaker, last := false, false
	for at, n := 0, 0; n < most; n++ {
		length := personAt(tokens[at:])
		if length == 0 {
			return 0
		}
		speaker = speaker || tokens[at].has(self)
		// In "to Oslo and I need", the speaker begins a new clause.
		subject := tokens[at].text == "i" && opensPredicate(tokens[at+1:]) && !tokens[0].has(ours)
		if at += length; last {
			return at * count(speaker && !subject)
		}
		comma := wordAt(tokens, at).text == ","
		at += count(comma)
		// A recogniser writes no commas: "me ann and bob".
		parted := comma || tokens[at-1].text == "me" && n == 0 && !wordAt(tokens, at).has(article) || n > 0 && speaker
		if last = wordAt(tokens, at).text == "and"; !last && !parted {
			return 0
		}
		at += count(last)
	}
	return 0
}

// personAt gives the length of the words for one or more people that tokens begin with, or 0.
func personAt(tokens []token) int {
	const longest = 4
	first, end := wordAt(tokens, 0), 0
	switch {
	case first.has(self):
		return 1
	case first.has(ours|article) || first.sign&(ones|figures) != 0:
		for i := 1; i <= longest && i < len(tokens) && inKinship(tokens[i:]); i++ {
			if t := tokens[i]; t.isA(human|company) || end > 0 && t.text == "law" || first.has(ours) && t.content() && !t.listed {
				end = i + 1
			}
		}
	default:
		for end < min(2, len(tokens)) && tokens[end].content() && tokens[end].sign == 0 && (tokens[end].name || tokens[end].capital || tokens[end].said < fewestMentions) {
			end++
		}
	}
	return end
}

// inKinship reports whether the first token could be a word of "great aunt" or "son in law".
func inKinship(tokens []token) bool {
	return tokens[0].content() || tokens[0].text == "great" || tokens[0].text == "in" && wordAt(tokens, 1).text == "law"
}

func opensPredicate(tokens []token) bool {
	next := wordAt(tokens, 0)
	return !next.mark && !next.is(english.Preposition) && next.sign == 0
}
