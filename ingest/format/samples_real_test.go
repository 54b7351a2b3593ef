package format

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"slotd/ingest/scrub"
	"slotd/internal/shared"
	"slotd/speech"
)

// A count is what a sample holds, found with patterns or encoding/json and no reader.
type count struct {
	Utterances int
	Frames     []string // names, sorted
	Words      string   // letters alone; empty if the check leaves them out
}

var notLetters = regexp.MustCompile(`[^a-z]+`)

func letters(texts ...string) string {
	return notLetters.ReplaceAllString(strings.ToLower(strings.Join(texts, "")), "")
}

func matches(expression, content string) (found []string) {
	for _, match := range regexp.MustCompile(expression).FindAllStringSubmatch(content, -1) {
		found = append(found, match[1])
	}
	return found
}

func decoded[T any](t *testing.T, content string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(content), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// counters has an entry for each folder of transcripts or parses.
var counters = map[string]func(t *testing.T, content string) count{
	"semafor-json": func(_ *testing.T, content string) count {
		return count{Utterances: strings.Count(content, `"frames"`), Frames: matches(`"target":\s*\{[^\[]*?"name":\s*"(\w+)"`, content)}
	},
	"semafor-xml": func(_ *testing.T, content string) (c count) {
		for _, sentence := range strings.Split(content, "<sentence ")[1:] {
			targets := matches(`(?s)frameName="(\w+".*?)</labels>`, regexp.MustCompile(` ID="\d+"`).ReplaceAllString(sentence, ""))
			for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
				c.Frames = append(c.Frames, target[:strings.IndexByte(target, '"')])
			}
			c.Utterances++
		}
		return c
	},
	"open-sesame": func(_ *testing.T, content string) (c count) {
		last, seen := "", map[string]bool{}
		for block := range strings.SplitSeq(strings.TrimSpace(content), "\n\n") {
			frame, target, lost := "", "", false
			for row := range strings.SplitSeq(block, "\n") {
				cells := strings.Split(row, "\t")
				if cells[6] != last {
					last, c.Utterances = cells[6], c.Utterances+1
				}
				if cells[13] != "_" {
					frame, target, lost = cells[13], target+" "+cells[0], lost || strings.EqualFold(cells[1]+cells[3], "unkunk")
				}
			}
			if key := fmt.Sprint(c.Utterances, frame, target); frame != "" && !lost && !seen[key] {
				c.Frames, seen[key] = append(c.Frames, frame), true
			}
		}
		return c
	},
	"kaldi-text": func(_ *testing.T, content string) count {
		return count{Utterances: strings.Count(content, "\n"), Words: letters(matches(`(?m)^\S+(.*)$`, content)...)}
	},
	"vosk": func(_ *testing.T, content string) count {
		finals := matches(`"text" : "(.*)"`, content)
		return count{Utterances: len(finals), Words: letters(finals...)}
	},
	"whisper": func(t *testing.T, content string) count {
		result := decoded[struct {
			Text     string
			Segments []struct{}
		}](t, content)
		return count{Utterances: len(result.Segments), Words: letters(strings.TrimPrefix(result.Text, " Thanks for watching!"))}
	},
	"amazon-transcribe": func(t *testing.T, content string) count {
		result := decoded[struct {
			Results struct{ Transcripts []struct{ Transcript string } }
		}](t, content)
		speakers := slices.Compact(matches(`"speaker_label":\s*"(\w+)"`, content))
		return count{Utterances: len(speakers), Words: letters(result.Results.Transcripts[0].Transcript)}
	},
	"rasa-tracker": func(t *testing.T, content string) (c count) {
		for _, event := range decoded[struct {
			Events []struct{ Event, Text string }
		}](t, content).Events {
			if event.Event == "user" && event.Text[0] != '/' {
				c.Utterances++
			}
		}
		return c
	},
	"dstc2-calls": func(_ *testing.T, content string) count {
		best := matches(`(?s)"live": \{.*?"asr-hyp": "(.*?)"`, content)
		return count{Utterances: strings.Count(content, `"turn-index"`), Words: letters(best...)}
	},
}

// TestRealSamples reads every transcript and parse, and checks that no other sample is taken for speech.
func TestRealSamples(t *testing.T) {
	root, seen := shared.Path(t, "formats"), map[string]bool{}
	everyone := Options{Callers: []string{"spk_0", "spk_1", "spk_2"}}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, content := path[len(root)+1:], contentOf(t, path)
		folder, _, _ := strings.Cut(name, "/")
		records, _, err := readWith(everyone, strings.NewReader(content), Position{})
		if counters[folder] == nil || entry.Name() == "label.json" {
			if _, refused := errors.AsType[NotSpeechError](err); !refused && !slices.Equal(texts(records), []string{"!"}) {
				t.Errorf("%s gave %d records and %v", name, len(records), err)
			}
			return nil
		}
		if seen[folder] = true; err != nil || slices.Contains(texts(records), "!") {
			t.Errorf("%s: %v, %.300q", name, err, brief(records))
		}
		want, got := counters[folder](t, content), count{Utterances: len(records)}
		for _, record := range records {
			for _, frame := range record.Utterance.Frames {
				if got.Frames = append(got.Frames, frame.Name); frame.Filler == "" || strings.Contains(frame.Filler, "b'") || hasLostWord(frame.Filler) {
					t.Errorf("%s has the filler %q", name, frame.Filler)
				}
			}
		}
		if want.Words != "" || folder == "whisper" {
			got.Words = letters(texts(records)...)
		}
		slices.Sort(got.Frames)
		slices.Sort(want.Frames)
		equal(t, name, got, want)
		t.Logf("%s: %d utterances, %d frames", name, got.Utterances, len(got.Frames))
		return nil
	})
	if err != nil || len(seen) != len(counters) {
		t.Errorf("%d folders: %v", len(seen), err)
	}
}

// TestRealDSTC2 compares the calls' folders with the corpus, which another program made of them.
func TestRealDSTC2(t *testing.T) {
	corpus := map[string]labelled{}
	for line := range strings.Lines(contentOf(t, shared.Path(t, "corpora/dstc2-asr.jsonl"))) {
		if strings.Contains(line, "voip-b772dbf437") {
			turn := decoded[labelled](t, line)
			corpus[turn.ID] = turn
		}
	}
	sorted := func(slots []speech.SlotValue) []speech.SlotValue {
		return slices.SortedFunc(slices.Values(slots), func(a, b speech.SlotValue) int { return strings.Compare(a.Slot, b.Slot) })
	}
	folders, _ := filepath.Glob(shared.Path(t, "formats/dstc2-calls/*"))
	for _, folder := range folders {
		turns, _ := read(t, contentOf(t, filepath.Join(folder, "log.json")))
		labels, _, err := readWith(Options{Labelled: true}, strings.NewReader(contentOf(t, filepath.Join(folder, "label.json"))), Position{})
		if err != nil || len(labels) != len(turns) {
			t.Fatalf("%s: %d labels for %d turns: %v", folder, len(labels), len(turns), err)
		}
		for i, turn := range turns {
			u, want := turn.Utterance, corpus[turn.Utterance.ID]
			want.Prompt, want.Slots = scrub.Text(want.Prompt), sorted(want.Slots)
			equal(t, u.ID, labelled{labels[i].Utterance.ID, u.Text, u.Prompt, sorted(labels[i].Labels.Slots)}, want)
		}
	}
	if len(folders) == 0 {
		t.Error("no calls")
	}
}
