package discover

import "testing"

func TestNamesAreSplitWhereTheBotAsksForTheirParts(t *testing.T) {
	fillers := map[string]string{
		"first": "Susan|Kevin|Linda|Brian|Karen|Steve|Maria|Peter|Laura|Henry|Alice|Frank|Nancy|Oscar|Julia|Simon",
		"last":  "Walker|Nguyen|Okafor|Jensen|Murphy|Rossi|Kowalski|Tanaka|Fischer|Patel|Novak|Hughes|Dubois|Larsen",
	}
	m := mustLearn(script{[]string{
		"> (It is under|The name is) {first} {last}",
		"Sorry? > (My last name is {last}|My first name is {first}|The name is {first} {last})",
	}, fillers}.calls(120))
	checkFills(t, m, map[string]string{
		"It is under Laura Novak":          "first_name=laura, last_name=novak",
		"What is your last name? > Walker": "last_name=walker",
		"My first name is Oscar":           "first_name=oscar",
	})
	if !slotNamed(t, m, "last_name").OfName {
		t.Error("the slot is not marked as a part of names")
	}

	whole := mustLearn(script{[]string{"> (It is under|The name is) {first} {last}"}, fillers}.calls(60))
	mentionOf(t, whole, "It is under Laura Novak", "Laura Novak")
}
