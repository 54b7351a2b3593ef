package format

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// checkAnyFile checks that a file is refused or read, that what is read can be
// written and read again, and that reading can stop at any byte and resume.
func checkAnyFile(t *testing.T, o Options, content string, cut uint) {
	t.Helper()
	whole, end, err := readWith(o, strings.NewReader(content), Position{})
	if _, refused := errors.AsType[NotSpeechError](err); refused {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	for _, record := range whole {
		if record.Reason == "" {
			checkRoundTrip(t, record.Utterance)
		}
	}
	start := content[:cut%uint(len(content)+1)]
	first, at, err := readWith(o, strings.NewReader(start), Position{})
	if err != nil || at.Format != end.Format || at.Values != end.Values || strings.HasSuffix(string(trim([]byte(start))), "}") && len(first) > 1 && start[len(start)-1] != '\n' {
		return // the start alone may be judged otherwise than the whole, and a document ends without a newline
	}
	if at.Format == SemaforXML || at.Format == InCar {
		return // so does XML, after which anything spoils it
	}
	rest, _, err := readWith(o, strings.NewReader(content), at)
	if err != nil || at.Records > len(whole) {
		t.Fatalf("resuming after %d of %d records: %v", at.Records, len(whole), err)
	}
	equal(t, "resumed", append(whole[:at.Records:at.Records], rest...), whole)
}

// fuzzFormat holds a reader to its format, so that no time goes on files that are refused.
func fuzzFormat(f *testing.F, format string, seeds ...string) {
	f.Helper()
	for _, file := range sampleFiles {
		if file.format == format {
			seeds = append(seeds, fixture(f, file.name))
		}
	}
	for _, seed := range seeds {
		f.Add(seed, uint(len(seed)/2))
	}
	f.Fuzz(func(t *testing.T, content string, cut uint) {
		checkAnyFile(t, Options{Format: format, Callers: callers.Callers, Labelled: cut%2 == 1}, content, cut/2)
	})
}

func FuzzNative(f *testing.F)  { fuzzFormat(f, Native, fixture(f, "native.jsonl")) }
func FuzzSemafor(f *testing.F) { fuzzFormat(f, Semafor, fixture(f, "semafor.txt")) }
func FuzzXML(f *testing.F)     { fuzzFormat(f, InCar, fixture(f, "semafor.xml")) }
func FuzzSesame(f *testing.F)  { fuzzFormat(f, Sesame) }
func FuzzKaldi(f *testing.F)   { fuzzFormat(f, Kaldi) }
func FuzzRasa(f *testing.F)    { fuzzFormat(f, "rasa") }
func FuzzDSTC2(f *testing.F)   { fuzzFormat(f, "dstc2", fixture(f, "dstc2/label.json")) }
func FuzzWhisper(f *testing.F) { fuzzFormat(f, "whisper") }
func FuzzVosk(f *testing.F)    { fuzzFormat(f, "vosk") }

func FuzzTranscribe(f *testing.F)  { fuzzFormat(f, "transcribe") }
func FuzzTransformer(f *testing.F) { fuzzFormat(f, "frame-semantic-transformer") }

func FuzzRows(f *testing.F) {
	fuzzFormat(f, JSON, `[{"id":1,"utterance":"a","slots":[{"slot":"b","value":"a"}]},"c"]`)
}

func FuzzLex(f *testing.F) {
	fuzzFormat(f, "lex", `{"logEvents":[{"message":"{\"sessionId\":\"s\",\"inputTranscript\":\"a\"}"}]}{"logEvents":[]}`)
}

func FuzzTable(f *testing.F) {
	fuzzFormat(f, CSV, fixture(f, "turns.tsv"), "Title\ndate;time;text;slots\n13/04/2024;10:30;a;b=c\n", "sender_id,data\na,\"{\"\"event\"\":\"\"user\"\"}\"\n")
}

// FuzzReader covers recognition, gzip and the encodings.
func FuzzReader(f *testing.F) {
	for _, name := range fixtures {
		for _, content := range savings(f, fixture(f, name)) {
			f.Add(content, uint(len(content)/2))
		}
	}
	for _, file := range sampleFiles {
		f.Add(fixture(f, file.name), uint(200))
	}
	f.Fuzz(func(t *testing.T, content string, cut uint) { checkAnyFile(t, callers, content, cut) })
}

func TestHalfABlockIsOfTheSameSentenceAsTheWhole(t *testing.T) {
	row := func(word string, sentence int) string {
		return fmt.Sprintf("1\t%s\t_\t_\t_\tNN\t%d\t_\t_\t_\t_\t_\t_\t_\tO", word, sentence)
	}
	for name, content := range map[string]string{
		"a bad byte":           row("a", 0) + "\n\n" + row("a", 0) + "\n" + row("b", 0) + "\xad\n\n",
		"two sentence numbers": strings.Repeat(row("a", 0)+"\n"+row("b", 1)+"\n\n", 2) + row("c", 2) + "\n\n",
	} {
		t.Run(name, func(t *testing.T) {
			for cut := range len(content) {
				checkAnyFile(t, Options{Format: Sesame}, content, uint(cut))
			}
		})
	}
}

// TestDamagedFixtures is a short, seeded stand-in for the fuzzers.
func TestDamagedFixtures(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", `"`, ",", "\n", "\r", "\t", "{", "}", "[", "]", "<", "-1", "9", "null", "\xff", "\x00", " "}
	for _, file := range sampleFiles {
		clean := fixture(t, file.name)
		for range 200 {
			content := clean
			for range 1 + random.IntN(3) {
				at := random.IntN(len(content))
				content = content[:at] + pieces[random.IntN(len(pieces))] + content[min(len(content), at+random.IntN(4)):]
			}
			cut := random.UintN(uint(len(content)))
			if checkAnyFile(t, callers, content, cut); t.Failed() {
				t.Fatalf("%s as %q, cut at %d", file.name, content, cut)
			}
		}
	}
}
