package index_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"slotd/index"
	"slotd/index/vectortest"
)

func setOf(t *testing.T, words string) *index.Set {
	keys := strings.Fields(words)
	return load(t, vectortest.Clustered(len(keys), 16, keys...).File(t, "v.bin"))
}

func TestEachSetsSpelling(t *testing.T) {
	t.Parallel()
	for words, lookups := range map[string]map[string]string{
		"Chinese chinese BOSTON Boston New_York Centre center city_center colorful traveling organization ## #:## 9 ##th Élan Tyre rize": {
			"chinese": "chinese", "Chinese": "Chinese", "CHINESE": "chinese", "boston": "BOSTON", "élan": "Élan",
			"new york": "New_York", "new-york": "New_York", " new york ": "New_York",
			"centre": "center", "Centre": "Centre", "city centre": "city_center", "colourful": "colorful",
			"travelling": "traveling", "organisation": "organization", "tyre": "Tyre", "rise": "",
			"10": "##", "9": "9", "8": "", "25th": "##th", "york": "", "": "",
		},
		"/en/marvin_minsky /m/0abc":                  {"marvin minsky": "/en/marvin_minsky", "/en/marvin_minsky": "/en/marvin_minsky", "0abc": ""},
		"/c/en/## /c/en/#_##_pm /c/en/absolute_zero": {"absolute zero": "/c/en/absolute_zero", "7 30 pm": "/c/en/#_##_pm"},
		"10 ## #### centre center":                   {"10": "10", "11": "", "2024": "", "centre": "centre"},
	} {
		set := setOf(t, words)
		for phrase, want := range lookups {
			var got string
			if row, ok := set.Row(phrase); ok {
				got = set.Word(row)
			}
			if got != want || set.Has(phrase) != (want != "") {
				t.Errorf("%q: got %q, want %q", phrase, got, want)
			}
		}
	}
}

func TestAPhraseIsTheMeanOfItsKnownWords(t *testing.T) {
	t.Parallel()
	set := setOf(t, "north american")
	north, _ := set.Vector("north")
	american, _ := set.Vector("american")
	mean, _ := set.Vector("north american")
	var length float64
	for i := range north {
		length = math.Hypot(length, float64(north[i]+american[i]))
	}
	for i, x := range mean {
		if want := float64(north[i]+american[i]) / length; math.Abs(float64(x)-want) > 1e-6 {
			t.Fatalf("dimension %d is %v, want %v", i, x, want)
		}
	}
	for phrase, want := range map[string][]float32{
		"north-american": mean, "north  zzz american": mean, "zzz north": north, "north's": north, "zzz": nil, " ": nil,
	} {
		if got, ok := set.Vector(phrase); !slices.Equal(got, want) || ok != (want != nil) || set.Has(phrase) {
			t.Errorf("%q: got %v, %v", phrase, got, ok)
		}
	}
}

func TestOppositeWordsHaveNoMean(t *testing.T) {
	t.Parallel()
	if v, ok := load(t, vectortest.WriteFile(t, "v", "up 1 2\ndown -1 -2\n")).Vector("up down"); ok {
		t.Errorf("got %v", v)
	}
}
