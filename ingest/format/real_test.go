package format

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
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

// TestRealSemafor compares the reader with patterns counted in the files' text.
func TestRealSemafor(t *testing.T) {
	target := regexp.MustCompile(`"target":\{[^\[]*?"name":"(\w+)"`)
	for _, name := range []string{"ark-example-kbest.jsonl", "ark-old-flat-spans.jsonl"} {
		content := contentOf(t, shared.Path(t, "formats/semafor-json/"+name))
		var got, want []string
		for _, match := range target.FindAllStringSubmatch(content, -1) {
			want = append(want, match[1])
		}
		records, _ := read(t, content)
		for _, record := range records {
			for _, frame := range record.Utterance.Frames {
				got = append(got, frame.Name)
			}
		}
		if len(want) == 0 || len(records) != strings.Count(content, `"tokens"`) {
			t.Errorf("%s: %d records, and %d frames expected", name, len(records), len(want))
		}
		equal(t, name, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	}
}

// TestRealOtherFormats checks that no other sample is taken for speech.
func TestRealOtherFormats(t *testing.T) {
	files := 0
	err := filepath.WalkDir(shared.Path(t, "formats"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".jsonl" {
			return err
		}
		files++
		records, _, err := readFrom(contentOf(t, path), Position{})
		if _, refused := errors.AsType[NotSpeechError](err); !refused && !slices.Equal(texts(records), []string{"!"}) {
			t.Errorf("%s gave %d records and %v", path, len(records), err)
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Errorf("%d files: %v", files, err)
	}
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

func benchmarkReading(b *testing.B, content string) {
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
}

func BenchmarkRealCorpus(b *testing.B) {
	benchmarkReading(b, contentOf(b, shared.Path(b, "corpora/dstc2-asr.jsonl")))
}

func BenchmarkTinyFile(b *testing.B) {
	for _, name := range fixtures {
		b.Run(name, func(b *testing.B) { benchmarkReading(b, fixture(b, name)) })
	}
}
