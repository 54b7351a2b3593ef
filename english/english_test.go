package english_test

import (
	"testing"
	"time"

	"slotd/english"
)

func TestClasses(t *testing.T) {
	if !english.Is("no", english.Determiner) || !english.Is("no", english.Interjection) || english.Is("no", english.Pronoun) {
		t.Error(`"no" is a determiner and an interjection, and nothing else`)
	}
	for word, want := range map[string]bool{"i": true, "in": true, "don't": true, "cheap": false, "want": false, "": false} {
		if got := english.IsFunctionWord(word); got != want {
			t.Errorf("IsFunctionWord(%q) = %v", word, got)
		}
	}
}

func TestNumberWords(t *testing.T) {
	check := func(name string, value func(string) (int, bool), want map[string]int) {
		for word, n := range want {
			if got, ok := value(word); !ok || got != n {
				t.Errorf("%s(%q) = %d, %v; want %d", name, word, got, ok, n)
			}
		}
		if _, ok := value("table"); ok {
			t.Errorf("%s knows a word that is no number", name)
		}
	}
	check("Cardinal", english.Cardinal, map[string]int{"zero": 0, "nineteen": 19, "twenty": 20, "ninety": 90})
	check("Ordinal", english.Ordinal, map[string]int{"first": 1, "twelfth": 12, "thirtieth": 30})
	check("Scale", english.Scale, map[string]int{"hundred": 100, "million": 1_000_000})
}

func TestMonth(t *testing.T) {
	for word, want := range map[string]time.Month{"may": time.May, "sept": time.September, "dec": time.December, "monday": 0} {
		if got, ok := english.Month(word); got != want || ok != (want != 0) {
			t.Errorf("Month(%q) = %v, %v", word, got, ok)
		}
	}
}
