package format

import (
	"fmt"
	"strings"
	"testing"

	"slotd/speech"
)

// A sampleFile is a fixture, with what it must give.
type sampleFile struct {
	name, format string
	whole        bool // it means nothing until it is complete
	want         []string
}

// callers settles the fixtures whose speakers are only numbered.
var callers = Options{Callers: []string{"spk_1", "ch_1"}}

var sampleFiles = []sampleFile{
	{"tracker.json", "rasa", true, []string{
		"ann/m1 @10:30:00.25 <Hello. What would you like?> thai for two {inform food=thai people=2}",
		"ann/1710498610 @10:30:10 <Your number?> it is [number] {nlu_fallback missed phone=[number]}",
	}},
	{"rasa.jsonl", "rasa", false, []string{
		"ann/1710498600 @10:30:00 <Which area?> the café side {inform}",
		"ann/1710498605 @10:30:05 hello again",
		"bo/1710498606 @10:30:06 <What time?> at seven",
	}},
	{"lex.jsonl", "lex", false, []string{
		"s1/r2 @10:30:20 <Welcome. Bed & breakfast?> two nights {Book Guests=2 Nights=2}",
		"s1/r1 @10:30:10 <Welcome. Bed & breakfast?> two of us in leeds (two of us in leeds 0.8) (two of us in leads 0.1) {Book City=Leeds Guests=2}",
		"s1/r2 @10:30:20 <How long?> two nights {Book Nights=2}",
		"s1/r4 @10:30:40 <Anything else?> is there a sauna {FallbackIntent missed}",
	}},
	{"dstc2/log.json", "dstc2", true, []string{
		"voip-1/voip-1-0 @10:30:02.5 <How can I help?> korean dishes (korean dishes -0.5) ( -2) {inform food=korean}",
		"voip-1/voip-1-1 @10:30:09 <Try Seoul Kitchen.> their phone (their phone -1) { missed}",
	}},
	{"in-car.xml", "in-car", true, []string{
		"#1/ <hello()> a pub by the river (a pub by the river -0.25) (a club by the river -2.5)", "#1/ where is it (where is it 0)", "#2/",
	}},
	{"whisper.json", "whisper", true, []string{"#1/ A table.", "#1/ Ring [number]", "#1/", "#1/", "#1/ By the window.", "#1/"}},
	{"vosk.json", "vosk", false, []string{"taxi", "", "to perth (to perth 209.5) (to bath 190.5)"}},
	{"vosk-transcriber.json", "vosk", true, []string{"#1/ a taxi", "#1/ now"}},
	{"transcribe.json", "transcribe", true, []string{"job-1/2.0-2.25 <Where to?> York. Today."}},
	{"transcribe-channels.json", "transcribe", true, []string{"job-2/0.75-1.5 <Where to?> To York."}},
	{"kaldi.txt", "kaldi", false, []string{"/spk1_001 a table <unk>", "/spk1_002", "/spk2_001 Friday [noise]"}},
	{"semafor.xml", "semafor-xml", true, []string{"😀 I can't eat soup. Sorry parsed Capability:can[Entity:I] Food:soup", "Fish & chips. parsed"}},
	{"sesame.conll", "open-sesame", false, []string{
		"i can't eat tofu <unk> parsed Capability:can[Entity:i][Event:eat tofu] Food:tofu[Food:tofu]", "pick up parsed Getting:pick up", "soup",
	}},
	{"transformer.json", "frame-semantic-transformer", true, []string{
		"Café's drop-off, please. parsed Locale_by_use:café Delivery:drop-off[Goal:Café's]", "Okay. parsed",
	}},
	{"calls.csv", "csv", false, []string{
		`7/ @10:30:05 <Hello, how can I help?> A "quiet" room, please`, "8/ @10:30:06 <Which café?> The one by the park", "8/ @10:30:09",
	}},
	{"turns.tsv", "tsv", false, []string{`7/1 "yes" he said`, "7/2 no, thanks"}},
	{"rows.json", "json", true, []string{"7/ @10:30:00 <Which day?> Friday", "8/ A refund"}},
}

// brief writes each record as a line that is easy to check by eye. Calls that
// are named after their recording are numbered.
func brief(records []Record) (lines []string) {
	recordings := map[string]string{}
	for _, record := range records {
		u := record.Utterance
		if strings.HasPrefix(u.Call, "recording-") {
			if recordings[u.Call] == "" {
				recordings[u.Call] = fmt.Sprint("#", len(recordings)+1)
			}
			u.Call = recordings[u.Call]
		}
		if record.Reason != "" {
			lines = append(lines, "! "+record.Reason)
		} else {
			lines = append(lines, strings.Join(strings.Fields(briefly(&u)), " "))
		}
	}
	return lines
}

func briefly(u *speech.Utterance) string {
	var b strings.Builder
	if u.Call+u.ID != "" {
		fmt.Fprintf(&b, "%s/%s", u.Call, u.ID)
	}
	if !u.Time.IsZero() {
		b.WriteString(" @" + strings.TrimPrefix(u.Time.Format("2006-01-02 15:04:05.999"), "2024-03-15 "))
	}
	if u.Prompt != "" {
		fmt.Fprintf(&b, " <%s>", u.Prompt)
	}
	b.WriteString(" " + u.Text)
	for _, h := range u.NBest {
		fmt.Fprintf(&b, " (%s %v)", h.Text, h.Score)
	}
	if u.Parsed {
		b.WriteString(" parsed")
	}
	for _, frame := range u.Frames {
		fmt.Fprintf(&b, " %s:%s", frame.Name, frame.Filler)
		for _, element := range frame.Elements {
			fmt.Fprintf(&b, "[%s:%s]", element.Name, element.Text)
		}
	}
	if reading := u.Understood; reading != nil {
		b.WriteString(" {" + reading.Intent + map[bool]string{true: " missed"}[reading.Missed])
		for _, slot := range reading.Slots {
			fmt.Fprintf(&b, " %s=%s", slot.Slot, slot.Value)
		}
		b.WriteString("}")
	}
	return b.String()
}

// outcome gives the brief of a file's records, or the reason why it is passed over.
func outcome(o Options, content string) []string {
	records, _, err := readWith(o, strings.NewReader(content), Position{})
	if err != nil {
		return []string{"passed: " + err.Error()}
	}
	return brief(records)
}

// check compares a file's outcome with lines, of which one that ends in "..." need only begin alike.
func check(t *testing.T, o Options, content string, want ...string) {
	t.Helper()
	got := outcome(o, content)
	for i := range min(len(got), len(want)) {
		if start, cut := strings.CutSuffix(want[i], "..."); cut && strings.HasPrefix(got[i], start) {
			got[i] = want[i]
		}
	}
	equal(t, content, got, want)
}

func TestEveryFormat(t *testing.T) {
	for _, file := range sampleFiles {
		content := fixture(t, file.name)
		records, end, err := readWith(callers, strings.NewReader(content), Position{})
		if err != nil || end.Format != file.format {
			t.Errorf("%s was read as %q: %v", file.name, end.Format, err)
		}
		equal(t, file.name, brief(records), file.want)
		for _, record := range records {
			checkRoundTrip(t, record.Utterance)
		}
		forced := callers
		forced.Format = file.format
		check(t, forced, content, file.want...)
	}
}

func TestEveryFormatSavedAnyWay(t *testing.T) {
	for _, file := range sampleFiles {
		clean := fixture(t, file.name)
		want, _, _ := readWith(callers, strings.NewReader(clean), Position{})
		ways := savings(t, clean)
		for _, way := range []string{"BOM", "CRLF", "CR", "UTF-16LE", "UTF-16BE", "DOS", "gzip", "gzip of UTF-16"} {
			got, _, err := readWith(callers, strings.NewReader(ways[way]), Position{})
			if err != nil {
				t.Errorf("%s %s: %v", file.name, way, err)
			}
			if way == "CR" && strings.HasSuffix(file.name, ".xml") {
				equal(t, file.name, brief(got), brief(want)) // encoding/xml counts only LF
			} else {
				equal(t, file.name+" "+way, got, want)
			}
		}
	}
}

// TestEveryFormatResumes stops after each record, as a daemon that is killed does.
func TestEveryFormatResumes(t *testing.T) {
	for _, file := range sampleFiles {
		ways := savings(t, fixture(t, file.name))
		for _, way := range []string{"clean", "CR", "gzip of UTF-16"} {
			want, _, _ := readWith(callers, strings.NewReader(ways[way]), Position{})
			var got []Record
			for at := (Position{}); len(got) < len(want); {
				reader, err := callers.NewReader(strings.NewReader(ways[way]), at)
				if err != nil {
					t.Fatalf("%s %s from %+v: %v", file.name, way, at, err)
				}
				record, err := reader.Next()
				if err != nil {
					t.Fatalf("%s %s from %+v: %v", file.name, way, at, err)
				}
				got, at = append(got, record), reader.Position()
			}
			equal(t, file.name+" "+way, got, want)
		}
	}
}

// TestEveryFormatGrows reads a file again after each few bytes that are written to it.
func TestEveryFormatGrows(t *testing.T) {
	for _, file := range sampleFiles {
		ways := savings(t, fixture(t, file.name))
		for way, step := range map[string]int{"clean": 1, "CRLF": 3, "gzip": 7} {
			content := ways[way]
			var stored []Record
			var at Position
			for size := len(content) % step; size <= len(content); size += step {
				records, end, err := readWith(callers, strings.NewReader(content[:size]), at)
				if err == nil && at.Format != "" && end.Format != at.Format { // as a daemon does
					at = Position{}
					records, end, err = readWith(callers, strings.NewReader(content[:size]), at)
				}
				if file.whole && size > 0 && size < len(content)-2 && way != "gzip" && (len(records) != 1 || !records[0].Unfinished) {
					t.Fatalf("%s %s at %d bytes gave %q and %v", file.name, way, size, brief(records), err)
				}
				if err == nil {
					stored, at = append(stored[:at.Records], records...), end
				}
			}
			equal(t, file.name+" "+way, brief(stored), file.want)
		}
	}
}
