package english

import (
	"slices"
	"strings"
	"testing"
)

func TestLookupFindsInflections(t *testing.T) {
	for word, want := range map[string]struct {
		lemma string
		part  Part
	}{
		"tickets": {"ticket", Noun}, "cities": {"city", Noun}, "children": {"child", Noun}, "living room": {"living room", Noun},
		"arrives": {"arrive", Verb}, "went": {"go", Verb}, "cheapest": {"cheap", Adjective}, "quickly": {"quickly", Adverb},
	} {
		entry, ok := Lookup(word)
		if !ok || entry.Lemma != want.lemma || entry.Share[want.part] <= 0.5 {
			t.Errorf("%q gives %+v, want %+v", word, entry, want)
		}
	}
	for _, word := range []string{"", "zzzzzz", "!", "living rhubarb", "book\t6300"} {
		if entry, ok := Lookup(word); ok || entry.Lemma != word {
			t.Errorf("%q gives %+v", word, entry)
		}
	}
}

func TestKinds(t *testing.T) {
	entry, _ := Lookup("lisbon")
	var names []string
	for kind := range entry.Kinds[0].Lineage() {
		names = append(names, kind.Name())
	}
	if !entry.Proper || !slices.Contains(names, "location") || names[len(names)-1] != "entity" {
		t.Errorf("lisbon is %+v, of the kinds %v", entry, names)
	}
}

func TestBeginsCompound(t *testing.T) {
	if !BeginsCompound("salt lake") || BeginsCompound("salt lake city") || BeginsCompound("salz") {
		t.Error(`only "salt lake" should begin a compound`)
	}
}

// Bisection needs the lines in order, with the first and the last in reach.
func TestTheDictionaryIsSorted(t *testing.T) {
	lines := strings.Split(strings.TrimSuffix(dictionary, "\n"), "\n")
	if !slices.IsSorted(lines) {
		t.Error("the lines are out of order")
	}
	for _, line := range []string{lines[0], lines[len(lines)-1]} {
		if word, _, _ := strings.Cut(line, "\t"); record(word).Uses == 0 {
			t.Errorf("%q is not found", word)
		}
	}
	if n := len(slices.Collect(CommonWords())); n < 100 || n > 1000 {
		t.Errorf("there are %d common words", n)
	}
}
