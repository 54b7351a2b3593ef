package discover

import (
	"strings"
	"testing"
)

func TestReadMendsTokens(t *testing.T) {
	for text, want := range map[string]string{
		"I do n't know":            "i don't know",
		"King 's Cross":            "king's cross",
		"at 5 p.m. sharp":          "at 5 pm sharp",
		"St. Ives, D.C.":           "st ives , dc",
		"a top-rated one - really": "a top rated one - really",
		`9 o"clock`:                "9 o'clock",
		"So do I. Yes":             "so do i . yes",
	} {
		var words []string
		for _, token := range segmented(mustLearn(nil), text).tokens {
			words = append(words, token.text)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}

func TestOnlyUnexplainedCapitalsCount(t *testing.T) {
	for text, want := range map[string]string{
		"Go to Oslo. Then I rest":      "oslo",
		"Note: Rome":                   "",
		"Can You Find Me A Cheap Room": "",
		"play The Lord of the Flies":   "the lord flies",
	} {
		var words []string
		for _, token := range segmented(mustLearn(nil), text).tokens {
			if token.capital {
				words = append(words, token.text)
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%q has capitals on %q, want %q", text, got, want)
		}
	}
}

func TestVerbsAreToldByTheirPlace(t *testing.T) {
	for text, want := range map[string]bool{"book a room": true, "I want to book": true, "the book": false, "a good book please": false} {
		for _, token := range segmented(mustLearn(nil), text).tokens {
			if token.text == "book" && token.verb != want {
				t.Errorf("in %q, verb is %v", text, token.verb)
			}
		}
	}
}
