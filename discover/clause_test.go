package discover

import (
	"strings"
	"testing"
)

func TestWhatAClauseAsksFor(t *testing.T) {
	for text, want := range map[string]string{
		"what is the address":                          "address",
		"Can I have the address, and the postcode?":    "address|postcode",
		"where is it":                                  "where",
		"how much does it cost":                        "much",
		"how many beds are there":                      "beds",
		"from which airport does it go":                "airport",
		"is it refundable":                             "it refundable",
		"tell me if they deliver":                      "they deliver",
		"that sounds good is it far when does it open": "it far|when",
		"how about fish":                               "",
		"are there any other rooms":                    "",
		"my name is the problem":                       "",
		"i want a room":                                "",
	} {
		s := segmented(dinerModel(), text)
		var foci []string
		for _, c := range appendClauses(nil, s) {
			if c.mood != statement {
				foci = append(foci, s.written(c.focusFrom, c.focusTo))
			}
		}
		if got := strings.Join(foci, "|"); got != want {
			t.Errorf("%q asks for %q, want %q", text, got, want)
		}
	}
}
