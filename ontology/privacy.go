package ontology

import (
	"slices"
	"strings"

	"slotd/discover"
	"slotd/ontology/bot"
	"slotd/speech"
	"slotd/tally"
)

// LeastCalls is how many distinct calls must say a value before it is shown to anybody but the data's owner.
const LeastCalls = 3

// oftenPrivate reports whether a third or more of the calls gave something as personal data.
func oftenPrivate(use *tally.Use) bool {
	return use != nil && use.Private > 0 && 3*use.Private >= use.Calls
}

// personal reports whether a prompt asks for personal data, or a caller announces it.
func personal(tokens []speech.Token) bool {
	for i, token := range tokens {
		after := func(words ...string) bool {
			return slices.ContainsFunc(tokens[max(0, i-3):i], func(t speech.Token) bool { return slices.Contains(words, t.Text) })
		}
		next := func(words ...string) bool { return i+1 < len(tokens) && slices.Contains(words, tokens[i+1].Text) }
		var found bool
		switch token.Text {
		case "pin", "password", "passcode", "surname", "birth", "birthday", "birthdate", "born", "dob", "ssn", "cvv", "cvc":
			found = true
		case "name", "names":
			found = after("your", "my", "first", "last", "full", "family", "maiden", "middle", "whose", "under", "recipient", "recipient's", "patient's", "passenger's") ||
				i > 0 && tokens[i-1].Text == "what"
		case "address", "street", "postcode", "zip", "postal", "email":
			found = after("your", "my", "our", "home", "delivery", "billing", "shipping", "mailing")
		case "account", "card", "customer", "member", "membership", "policy", "passport", "licence", "license", "security", "insurance", "patient":
			found = next("number", "code", "id")
		case "live":
			found = after("i", "we", "you") && (next("at", "on", "in", "?") || i+1 == len(tokens))
		case "speaking", "calling":
			found = after("who", "whom", "who's")
		}
		if found {
			return true
		}
	}
	return false
}

// Examples of each sort of name, to which vectors can compare others.
var sorts = []struct {
	sort     bot.Type
	examples string
}{
	{bot.Person, "mary susan jennifer emma sarah maria"},
	{bot.Person, "john david michael peter james robert"},
	{bot.Person, "smith johnson miller wilson garcia patel"},
	{bot.Place, "chicago boston denver seattle atlanta houston"},
	{bot.Place, "london paris berlin tokyo sydney madrid"},
	{bot.Place, "france japan brazil canada kenya india"},
	{bot.Place, "texas ohio oregon florida nevada maine"},
}

var streetWords = strings.Fields("street st road rd avenue ave lane ln drive dr boulevard blvd way court close terrace crescent highway")

// sortOf says whether most of a finding's values are people's names, places or street addresses.
func sortOf(f *finding, vectors discover.Vectors) bot.Type {
	const looked = 30
	values, votes := f.top(looked), make(map[bot.Type]int)
	for _, value := range values {
		sort := sortOfValue(value, vectors)
		if votes[sort]++; 2*votes[sort] > len(values) {
			return sort
		}
	}
	return ""
}

func sortOfValue(value string, vectors discover.Vectors) (sort bot.Type) {
	if words := strings.Fields(value); len(words) > 1 && slices.Contains(streetWords, words[len(words)-1]) {
		return bot.Address
	}
	best := 0.55 // unrelated words stay well under it
	for _, s := range sorts {
		if likeness := cosine(vectors, value, s.examples); likeness > best {
			sort, best = s.sort, likeness
		}
	}
	return sort
}

func personalType(t bot.Type) bool {
	return slices.Contains([]bot.Type{bot.Person, bot.Address, bot.Postcode, bot.Phone, bot.Email}, t)
}
