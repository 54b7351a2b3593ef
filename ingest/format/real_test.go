package format

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"slotd/internal/shared"
	"slotd/speech"
)

func contentOf(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

type labelled struct {
	ID, Text, Prompt string
	Slots            []speech.SlotValue
}

// TestRealCorpora checks each utterance against encoding/json's reading, that only
// what is private is masked, and that no other labelled value is lost.
func TestRealCorpora(t *testing.T) {
	plain, _ := filepath.Glob(shared.Path(t, "corpora/*.jsonl"))
	harder, _ := filepath.Glob(shared.Path(t, "corpora/harder/*.jsonl"))
	private := regexp.MustCompile(`(?:\d[- ]?){7}|@| dot com`)
	if len(plain) == 0 {
		t.Fatal("no corpora")
	}
	for _, path := range append(plain, harder...) {
		content := contentOf(t, path)
		records, _ := read(t, content)
		lines := slices.Collect(strings.Lines(content))
		if len(records) != len(lines) {
			t.Fatalf("%s: %d records from %d lines", path, len(records), len(lines))
		}
		var said strings.Builder
		masked := 0
		for i, line := range lines {
			var want labelled
			if err := json.Unmarshal([]byte(line), &want); err != nil {
				t.Fatal(err)
			}
			got := records[i].Utterance
			isMasked := strings.Contains(got.Text, speech.MaskedNumber) || strings.Contains(got.Text, speech.MaskedEmail)
			if got.ID != want.ID || isMasked && !private.MatchString(want.Text) || isLeak(got.Text) || isLeak(got.Prompt) {
				t.Errorf("%s: %s gave %+v", path, line, records[i])
			}
			if isMasked {
				masked++
				checkLabelsSurvive(t, want, got.Text, private)
			}
			said.WriteString(got.Text + "\n")
		}
		t.Logf("%s: %d of %d texts masked", filepath.Base(path), masked, len(lines))
		if _, end := read(t, said.String()); end.Format != Text {
			t.Errorf("%s as plain text was read as %s", path, end.Format)
		}
	}
}

var isLeak = regexp.MustCompile(`(?:\d[- ]?){10}|\w@\w`).MatchString

func checkLabelsSurvive(t *testing.T, want labelled, got string, private *regexp.Regexp) {
	t.Helper()
	for _, slot := range want.Slots {
		if strings.Contains(want.Text, slot.Value) && !strings.Contains(got, slot.Value) && !private.MatchString(slot.Value) {
			t.Errorf("%q lost %q: %q", want.Text, slot.Value, got)
		}
	}
}

// benchmarkReading gives the number of records in content.
func benchmarkReading(b *testing.B, content string) int {
	b.ReportAllocs()
	b.SetBytes(int64(len(content)))
	records := 0
	for b.Loop() {
		reader, err := NewReader(strings.NewReader(content), Position{})
		for ; err == nil; records++ {
			_, err = reader.Next()
		}
		if records--; !errors.Is(err, io.EOF) {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(records)/b.Elapsed().Seconds(), "utterances/s")
	return records / b.N
}

func BenchmarkRealCorpus(b *testing.B) {
	benchmarkReading(b, contentOf(b, shared.Path(b, "corpora/dstc2-asr.jsonl")))
}

func BenchmarkTinyFile(b *testing.B) {
	for _, name := range fixtures {
		b.Run(name, func(b *testing.B) { benchmarkReading(b, fixture(b, name)) })
	}
}
