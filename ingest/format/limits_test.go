package format

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"slotd/ingest/format/dialogue"
)

func TestFilesPastALimit(t *testing.T) {
	deep := strings.Repeat("[", maxDepth+1) + strings.Repeat("]", maxDepth+1)
	check(t, Options{}, `[{"text":"a"},{"x":`+deep+`},{"text":"b"}]`, "a", "! the JSON is nested deeper...", "b")
	check(t, Options{}, "<?xml version='1.0'?>"+strings.Repeat("<a>", maxDepth+1), "passed: is XML that is nested deeper...")
	check(t, Options{}, "<datum><rec>"+strings.Repeat("a", maxLine)+"</rec></datum>", "passed: is XML that has an element longer...")
	check(t, Options{}, strings.Repeat(`{"turns":[`, maxWrapping+1)+`{"text":"a"}`+strings.Repeat("]}", maxWrapping+1), "! the record has neither...")
	check(t, Options{}, "id,text\n1,"+strings.Repeat("a", maxLine)+"\n2,b\n", "! the line is longer...", "/2 b")
	check(t, Options{}, `{"alternatives":[`+strings.Repeat(`{"text":"a"},`, maxHypotheses)+`{"text":"a"}]}`, "! the record has more hypotheses...")
	check(t, Options{}, `{"sender_id":"a","events":[{"event":"user","text":"`+strings.Repeat("a", maxText+1)+`"},{"event":"user","text":"b"}]}`,
		"! turn 1 of the 2 that begin here: the text is longer...", "a/ b")
}

func TestNoListIsFollowedFarPastItsLimit(t *testing.T) {
	for _, list := range [][3]string{
		{`"sessionId":"a","inputTranscript":"b","messages":[`, `{}`, `]`},
		{`"sentence":"a","frames":[{"name":"F","elements":[`, `{"name":"a"}`, `]}]`},
		{`"session-id":"a","turns":[{"input":{"live":{"asr-hyps":[],"slu-hyps":[{"slu-hyp":[{"slots":[`, `["a","b"]`, `]}]}]}}}]`},
	} {
		content := "{\n" + list[0] + strings.Repeat(list[1]+",", 300_000) + "null" + list[2] + "}\n"
		if allocated := allocatedBy(func() { read(t, content) }); allocated > 8*uint64(len(content))+16<<20 {
			t.Errorf("%s: %d bytes were allocated for %d", list[0], allocated, len(content))
		}
	}
}

func TestBlankLinesCostOpenSesameNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	sentence := "1\tyes\t_\tyes\t_\tNN\t%d\t_\t_\t_\t_\t_\t_\t_\tO\n\n"
	check(t, Options{}, fmt.Sprintf(sentence+strings.Repeat("\u00a0\n", 50_000)+sentence, 0, 1), "yes", "yes")
}

func TestGzipFaults(t *testing.T) {
	var lines strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&lines, "room", i)
	}
	packed := gzipped(t, lines.String())
	records, _ := read(t, packed[:len(packed)/2])
	last := len(records) - 1
	if !records[last].Unfinished || last < 1000 || records[last-1].Utterance.Text != fmt.Sprint("room ", last-1) {
		t.Errorf("half a file ended in %+v", records[last-1:])
	}
	check(t, Options{}, packed[:len(packed)-8]+"\x00\x00\x00\x00"+packed[len(packed)-4:], "passed: is a damaged gzip file...")
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestABombIsRefusedBeforeItsFirstRecord(t *testing.T) {
	bomb := strings.Repeat(gzipped(t, strings.Repeat("a\n", 1<<20)), 5_000) // 10 GB
	var err error
	allocated := allocatedBy(func() { _, err = NewReader(strings.NewReader(bomb), Position{}) })
	if refusal, _ := errors.AsType[NotSpeechError](err); !strings.Contains(refusal.Reason, "limit of 64 MiB") || allocated > 4<<20 {
		t.Errorf("allocated %d bytes: %v", allocated, err)
	}
}

// A meteredFile counts the bytes that are read from it.
type meteredFile struct {
	io.ReadSeeker
	read int
}

func (f *meteredFile) Read(p []byte) (int, error) {
	n, err := f.ReadSeeker.Read(p)
	f.read += n
	return n, err
}

func TestAnAppendCostsNoMoreThanTheReach(t *testing.T) {
	padding := strings.Repeat(" ", 8<<10)
	var log strings.Builder
	log.WriteString("call,speaker,text\nold,agent,Too long ago\n")
	for log.Len() < 3*dialogue.Reach {
		fmt.Fprintf(&log, "%d,agent,Hello%s\n%[1]d,caller,yes\n", log.Len(), padding)
	}
	log.WriteString("new,agent,Which day?\nother,caller,no\n")
	_, at := read(t, log.String())
	log.WriteString("new,caller,friday\nold,caller,still here\n")

	file := &meteredFile{ReadSeeker: strings.NewReader(log.String())}
	records, _, err := readAll(file, at)
	if err != nil || file.read > dialogue.Reach+3*headSize {
		t.Errorf("read %d bytes: %v", file.read, err)
	}
	equal(t, "resumed", brief(records), []string{"new/ <Which day?> friday", "old/ still here"})
	whole, _ := read(t, log.String())
	equal(t, "in one reading", whole[at.Records:], records)
}

// growths make a file of each kind with n turns.
var growths = []struct{ name, start, turn, end string }{
	{"native", "", `{"call":"c%[1]d","text":"a table for %[1]d"}` + "\n", ""},
	{"array", "[", `{"utterance":"a table for %d"},` + "\n", "null]"},
	{"csv", "call,speaker,time,text\n", "c%[1]d,agent,2024-03-15 10:30,\"Hello, yes?\"\nc%[1]d,caller,2024-03-15 10:31,a table for %[1]d\n", ""},
	{"kaldi", "", "utt_%d A TABLE FOR TWO\n", ""},
	{"rasa-stream", "", `{"sender_id":"c%[1]d","event":"bot","text":"Hello"}` + "\n" + `{"sender_id":"c%[1]d","event":"user","text":"a table"}` + "\n", ""},
	{"rasa-tracker", "{\n\"sender_id\":\"a\",\"events\":[", `{"event":"bot","text":"Hello"},{"event":"user","message_id":"%d","text":"a table"},`, "null]}"},
	{"lex", "", `{"sessionId":"s","requestId":"%d","inputTranscript":"a table","messages":[{"content":"Hello"}]}` + "\n", ""},
	{"dstc2", "{\n\"session-id\":\"a\",\"turns\":[", `{"turn-index":%d,"input":{"live":{"asr-hyps":[{"asr-hyp":"a table","score":0}]}}},`, "null]}"},
	{"whisper", "{\n\"segments\":[", `{"start":%d,"text":" A table for two."},`, "null]}"},
	{"vosk", "", "{\n\"partial\":\"a\"\n}\n{\n\"text\":\"a table for %d\"\n}\n", ""},
	{"transcribe", "{\n\"results\":{\"transcripts\":[],\"items\":[", `{"start_time":"%d0","alternatives":[{"content":"table"}]},`, "null]}}"},
	{"open-sesame", "", "1\ttable\t_\ttable\t_\tNN\t%d\t_\t_\t_\t_\t_\ttable.n\tFurniture\tO\n\n", ""},
	{"semafor-xml", "<corpus><documents>", "<sentence ID='%d'><text>a table</text></sentence>\n", "</documents></corpus>"},
	{"in-car", "<data>", "<datum><turnnum>%d</turnnum><asrhyps><hyp p='0'>A TABLE</hyp></asrhyps></datum>\n", "</data>"},
}

// BenchmarkGrowth shows the cost of a turn in a file of the usual size, and in one ten times as large.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growths {
		for _, turns := range []int{25_000, 250_000} {
			b.Run(fmt.Sprint(g.name, "/", turns), func(b *testing.B) {
				var content strings.Builder
				content.WriteString(g.start)
				for i := range turns {
					fmt.Fprintf(&content, g.turn, i+1)
				}
				content.WriteString(g.end)
				allocated := allocatedBy(func() {
					if read := benchmarkReading(b, content.String()); read != turns {
						b.Fatalf("read %d turns", read)
					}
				})
				b.ReportMetric(float64(allocated)/float64(b.N*turns), "B/turn")
			})
		}
	}
}
