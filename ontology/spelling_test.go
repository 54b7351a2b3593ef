package ontology

import "testing"

func TestSpellings(t *testing.T) {
	for _, same := range [][2]string{
		{"barbeque", "Barbecue"}, {"panasian", "Pan-Asian"}, {"pan asian", "panasian"}, {"centre", "center"}, {"Café", "cafe"},
		{"canapes", "canape"}, {"moroccan", "morrocan"}, {"fish & chips", "fish and chips"}, {"St. John's", "st johns"},
	} {
		if spell(same[0]) != spell(same[1]) {
			t.Errorf("%q are spelt %q and %q", same, spell(same[0]), spell(same[1]))
		}
	}
	for _, other := range [][2]string{
		{"austrian", "australian"}, {"dessert", "desert"}, {"diner", "dinner"}, {"new", "news"}, {"c++", "c"}, {"gambia", "zambia"}, {"10:45", "1045"},
	} {
		if spell(other[0]) == spell(other[1]) {
			t.Errorf("%q are both spelt %q", other, spell(other[0]))
		}
	}
}

func TestMarksAreNotValues(t *testing.T) {
	for value, want := range map[string]bool{
		"unintelligible": true, "thai unintelligible": true, "[number]": true, "<unk>": true, "background noise": true, "sil": true,
		"white noise": false, "thai": false,
	} {
		if unsaid(value) != want {
			t.Errorf("unsaid(%q) is not %v", value, want)
		}
	}
}

func TestPersonalCues(t *testing.T) {
	for text, want := range map[string]bool{
		"May I have your full name?": true, "my name is sam": true, "What is your date of birth?": true, "Enter your PIN.": true,
		"What's the delivery address?": true, "Who am I speaking to?": true, "where do you live": true, "And the account number?": true,
		"Under what name is the booking?": true,
		"what is the address":             false, "Their address is 1 High Street.": false, "What is the name of the film?": false,
		"i want live music": false, "Which account?": false,
	} {
		if personal(text) != want {
			t.Errorf("personal(%q) is not %v", text, want)
		}
	}
}

func TestSortsOfValues(t *testing.T) {
	for want, values := range map[string][]string{
		"person":  {"olivia", "kevin", "rachel thompson", "hannah"},
		"place":   {"portland", "new york", "vienna", "peru"},
		"address": {"12 mill lane", "baker street"},
		"":        {"thai", "cheap", "north", "savings", "jazz", "pizza", "zqxj"},
	} {
		for _, value := range values {
			if got := sortOfValue(value, vectors()); string(got) != want {
				t.Errorf("%q is %q, not %q", value, got, want)
			}
		}
	}
}
