package frame

import (
	"crypto/sha256"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"slotd/english"
	"slotd/speech"
)

func tag(text string) string {
	var found []string
	for _, f := range Append(nil, &speech.Utterance{Text: text}) {
		found = append(found, f.Name+":"+f.Filler)
	}
	return strings.Join(found, ", ")
}

var examples = []struct{ why, text, want string }{
	{"the papers' example", "can i have a cheap restaurant", "Expensiveness:cheap, Locale_by_use:restaurant"},
	{"inflected forms", "cheapest hotels", "Expensiveness:cheapest, Buildings:hotels"},
	{"capitals", "ITALIAN Food!", "Origin:italian, Food:food"},
	{"an irregular verb", "she bought it", "Commerce_buy:bought"},
	{"a phrase beats its words", "two practical jokes", "Cardinal_numbers:two, Prank:practical jokes"},
	{"a phrase that is begun and not finished", "a piece of bread", "Part_piece:piece, Food:bread"},
	{"hyphens", "my mother-in-law", "Kinship:mother in law"},
	{"hyphens unspoken", "my mother in law", "Kinship:mother in law"},
	{"a dash parts words", "mother - in law", "Kinship:mother, Kinship:in law"},
	{"so does a mark", "mother [noise] in law", "Kinship:mother, Kinship:in law"},
	{"a possessive", "my sister's", "Kinship:sister"},
	{"a preposition selects the frame", "looking for it", "Seeking:looking"},
	{"another preposition", "looking at it", "Perception_active:looking"},
	{"function words", "i am in there and it is what you would have", ""},
	{"formulae", "good morning, good food, thank you", "Desirability:good, Food:food"},
	{"marks", "[number] [email] <noise>", ""},
	{"nothing said", "", ""},
	{"other scripts and broken bytes", "寿司 \xff food", "Food:food"},
	{"a word longer than any form", strings.Repeat("food", 50) + " food", "Food:food"},
}

func TestTagging(t *testing.T) {
	var group sync.WaitGroup
	for _, e := range examples {
		group.Go(func() {
			if got := tag(e.text); got != e.want {
				t.Errorf("%s: %q gives %q, want %q", e.why, e.text, got, e.want)
			}
		})
	}
	group.Wait()
}

func TestParsedFramesAreUsedAsGiven(t *testing.T) {
	given := []speech.Frame{{Name: "Capability", Filler: "can i"}}
	if got := Append(nil, &speech.Utterance{Text: "cheap food", Parsed: true, Frames: given}); !reflect.DeepEqual(got, given) {
		t.Errorf("got %v", got)
	}
	if got := Append(nil, &speech.Utterance{Text: "cheap food", Parsed: true}); len(got) != 0 {
		t.Errorf("parsed with nothing found, but got %v", got)
	}
}

func TestAppendGeneric(t *testing.T) {
	got := AppendGeneric(nil, &speech.Utterance{Text: "can i, thank you"})
	want := []speech.Frame{{Name: "Capability", Filler: "can"}, {Name: "Judgment_direct_address", Filler: "thank"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestLookup(t *testing.T) {
	if e, _ := Lookup("bought"); e != (Entry{Frame: "Commerce_buy", Lemma: "buy", Verb: 1}) {
		t.Errorf("bought: %+v", e)
	}
	if e, _ := Lookup("price"); e.Lemma != "price" || e.Noun < 0.8 || math.Abs(e.Noun+e.Verb+e.Adjective+e.Adverb-1) > 1e-9 {
		t.Errorf("price: %+v", e)
	}
	for _, phrase := range []string{"", "the", "can", "thanks", "gastropub", "mother in", "looking for"} {
		if e, known := Lookup(phrase); known {
			t.Errorf("%q: %+v", phrase, e)
		}
	}
}

func TestEveryFormIsWellMadeAndFound(t *testing.T) {
	shape := regexp.MustCompile(`^([^\t+]+)( \+[a-z]+)?\t([A-Z][\w-]*)\t[^\t]*\t\d+ \d+ \d+ \d+\n$`)
	for line := range strings.Lines(lexiconText) {
		if line[0] == '#' || line[0] == '~' {
			continue
		}
		columns := shape.FindStringSubmatch(line)
		if columns == nil {
			t.Fatalf("malformed line %q", line)
		}
		form, text := columns[1], columns[1]+strings.Replace(columns[2], "+", "", 1)
		if got, want := tag(text), columns[3]+":"+form; got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
		if english.IsFunctionWord(form) {
			t.Errorf("the function word %q is a target: run `make lexicon`", form)
		}
	}
}

func TestVersionFollowsTagging(t *testing.T) {
	digest := sha256.New()
	// Tagging the lexicon as one text runs every form into its neighbours.
	fmt.Fprint(digest, lexiconText, tag(lexiconText))
	for _, e := range examples {
		fmt.Fprintln(digest, tag(e.text))
	}
	if want := fmt.Sprintf("%.8x", digest.Sum(nil)); Version != want {
		t.Errorf("tagging has changed: set Version to %q", want)
	}
}

var typical = speech.Utterance{Text: "i am looking for a cheap hotel near the station"}

func BenchmarkAppend(b *testing.B) {
	frames := Append(nil, &typical)
	b.ReportAllocs()
	for b.Loop() {
		frames = Append(frames[:0], &typical)
	}
}
