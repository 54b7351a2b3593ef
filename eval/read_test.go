package eval

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"slotd/speech"
)

func fileOf(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "labelled.jsonl")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, text string) *Corpus {
	t.Helper()
	c, err := Read(fileOf(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

const threeTurns = `{"call": "tapas", "id": 1, "text": "café for 2", "slots": [{"slot": "people", "value": 2}]}
{"call": "other", "id": 1, "nbest": ["the hours"], "slots": null, "requests": ["hours"]}
{"call": "tapas", "id": 2, "text": "ring 07700 900123"}
`

func TestReadKeepsLabelsFromUtterances(t *testing.T) {
	c := read(t, threeTurns)
	want := []label{
		{0, "café for 2", []speech.SlotValue{{Slot: "people", Value: "2"}}, nil},
		{1, "the hours", nil, []string{"hours"}},
		{0, "ring 07700 900123", nil, nil},
	}
	if !reflect.DeepEqual(c.labels, want) || c.calls != 2 {
		t.Errorf("labels %+v in %d calls", c.labels, c.calls)
	}
	seen := fmt.Sprintf("%+v", c.Utterances())
	for _, hidden := range []string{"people", "tapas", "900123"} {
		if strings.Contains(seen, hidden) {
			t.Errorf("a model would see %q: %s", hidden, seen)
		}
	}
}

func TestReadFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(threeTurns)
	if err != nil {
		t.Fatal(err)
	}
	want := read(t, threeTurns)
	for name, text := range map[string]string{
		"a byte-order mark": "\ufeff" + threeTurns,
		"UTF-16":            utf16,
		"CRLF":              strings.ReplaceAll(threeTurns, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(threeTurns, "\n", "\r"),
		"blank lines":       "\n \n" + strings.ReplaceAll(threeTurns, "\n", "\n\n"),
		"no last newline":   strings.TrimSpace(threeTurns),
		"decomposed":        strings.ReplaceAll(threeTurns, "é", "e\u0301"),
		"sent twice":        strings.ReplaceAll(threeTurns, "hours", "days") + threeTurns,
	} {
		if got := read(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestASlotHasOneSpelling(t *testing.T) {
	c := read(t, `{"text": "a", "requests": ["Opening Hours ", "opening_hours", "ｏｐｅｎｉｎｇ_ｈｏｕｒｓ", "opening_hours", "Phone"]}`)
	if got := strings.Join(c.labels[0].requests, " "); got != strings.Repeat("opening_hours ", 4)+"Phone" {
		t.Errorf("got %s", got)
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no turn has labels",
		`{"text": "hello"}`:          "no turn has labels",
		"plain words\n":              "no turn has labels",
		threeTurns + `{"text": "cut`: "line 4: ",
		threeTurns + `{"text": "a", "slots": {"food": "thai"}}`: "line 4: a labelled turn",
		`{"text": "a", "slots": [{"slot": "food"}]}`:            "line 1: a labelled turn",
		`{"text": "a", "slots": [{"slot": "a", "value": [1]}]}`: "line 1: a labelled turn",
		`{"text": "a", "requests": "phone"}`:                    "line 1: a labelled turn",
	} {
		if _, err := Read(fileOf(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := ReadMapping(fileOf(t, strings.Repeat("a,b\n", largestMapping))); err == nil || !strings.Contains(err.Error(), "limit of 1.0 MiB") {
		t.Errorf("a huge mapping: %v", err)
	}
}

func TestSplitKeepsCallsWhole(t *testing.T) {
	c := read(t, threeTurns)
	first, rest, err := c.Split(1)
	if err != nil || first.Size() != (Size{2, 1}) || rest.Size() != (Size{1, 1}) || rest.labels[0].call != 0 {
		t.Errorf("%+v, %+v, %v", first, rest, err)
	}
	if checkApart(first, rest) != nil || checkApart(first, c) == nil {
		t.Error("the parts are apart from each other, and not from the whole")
	}
	for _, turns := range []int{-1, 0, 2, 9} {
		if _, _, err := c.Split(turns); err == nil {
			t.Errorf("a split after %d turns has an empty part, and was allowed", turns)
		}
	}
}
