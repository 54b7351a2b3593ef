package format

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func quoted(t *testing.T, text string) string {
	t.Helper()
	encoded, err := json.Marshal(text)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestJSONInAnyLayout(t *testing.T) {
	for _, content := range []string{
		`[{"text":"a"},{"text":"b"}]`, "[\n{\"text\":\"a\"},\n{\"text\":\"b\"}\n]\n", `["a", "b"]`, `{"text":"a"}{"text":"b"}`,
		"{\n  \"text\": \"a\"\n}\n{\n  \"text\": \"b\"\n}", "{\"text\": \"a\",\n \"x\": \"]}\\\"\"}\n{\"text\":\"b\"}\n",
		"{\"turns\": [\n{\"text\":\"a\"},\n{\"text\":\"b\"}\n]}\n", `{"data":[{"text":"a"},{"text":"b"}]}`,
		"[{\"text\":\"a\"}]\n[{\"text\":\"b\"},]\n", `[{"text":"a"}, null, {"text":"b"}]`,
	} {
		check(t, Options{}, content, "a", "b")
	}
	check(t, Options{}, "[]\n")
}

func TestJSONBelowOtherLinesIsNotPlainText(t *testing.T) {
	check(t, Options{}, "LOG (VoskAPI) Loading\n{\n  \"text\" : \"a\"\n}\n", "! invalid JSON...", "a")
	check(t, Options{}, "```json\n[\n  {\n    \"text\": \"a\"\n  }\n]\n```\n", "! invalid JSON...", "a", "! invalid JSON...")
	check(t, Options{}, "  \"id\": 1,\n  \"text\": \"a\"\n}\n", "passed: looks like indented JSON that has lost its start...")
}

func TestABadValueCostsNoOther(t *testing.T) {
	check(t, Options{}, "[\n {\"text\": \"a\"},\n {\"id\": 1,\n  \"text\": b},\n 7,\n {\"text\": \"c\"}\n]", "a", "! invalid JSON at byte 11 of the line", "! the record has neither...", "c")
	records, _ := read(t, "{\n \"text\": \"a\"\n}\n{\n \"text\": \"bro\n{\n \"text\":\n x}\n{\n \"text\": \"c\"\n}\n")
	equal(t, "records", texts(records), []string{"a", "!", "!", "c"})
	equal(t, "lines", []int{records[2].Line, records[3].Line}, []int{8, 9})
}

func TestCloudWatchWrappers(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(fixture(t, "lex.jsonl")), "\n")
	each := func(pattern, separator string, quote bool, order ...int) string {
		var parts []string
		for _, i := range order {
			if quote {
				parts = append(parts, fmt.Sprintf(pattern, quoted(t, lines[i])))
			} else {
				parts = append(parts, fmt.Sprintf(pattern, lines[i]))
			}
		}
		return strings.Join(parts, separator)
	}
	const event = `{"timestamp":1710498600000,"message":%s}`
	want := outcome(Options{}, each("%s", "\n", false, 0, 2, 1, 3, 4))
	if len(want) != 3 {
		t.Fatalf("in order, the log gave %q", want)
	}
	subscription := func(order ...int) string {
		return `{"messageType":"DATA_MESSAGE","logEvents":[` + each(event, ",", true, order...) + "]}"
	}
	const control = `{"messageType":"CONTROL_MESSAGE","logEvents":[{"message":"CWL CONTROL MESSAGE"}]}`
	for _, content := range []string{
		"{\n \"events\": [\n  " + each(event, ",\n  ", true, 4, 1, 0, 3, 2) + "],\n \"searchedLogStreams\": []\n}\n",
		gzipped(t, control) + gzipped(t, subscription(2, 0)) + gzipped(t, subscription(1, 4, 3)),
		each("2024-03-15T10:30:00.000Z %s", "\n", false, 0, 2, 1, 3, 4),
		"[" + each(`{"@timestamp":"2024-03-15","@message":%s}`, ",", false, 0, 2, 1, 3, 4) + "]",
		"timestamp,message\n1,\"" + strings.ReplaceAll(strings.ReplaceAll(each("%s", "\n", false, 0, 2, 1, 3, 4), `"`, `""`), "\n", "\"\n1,\"") + "\"\n",
	} {
		check(t, Options{}, content, want...)
	}
}

func TestRasaStoreAndTrackerAgree(t *testing.T) {
	const bot, user = `{"event":"bot","timestamp":1710498599,"text":"Hi"}`, `{"event":"user","timestamp":1710498600.0,"text":"a taxi"}`
	inCell := strings.NewReplacer(`"`, `""`).Replace
	for _, content := range []string{
		`{"sender_id":"ann","events":[` + bot + "," + user + "]}",
		`[{"sender_id":"ann","type_name":"bot","data":` + quoted(t, bot) + `},{"sender_id":"ann","data":` + quoted(t, user) + "}]",
		"id,sender_id,type_name,data\n1,ann,bot,\"" + inCell(bot) + "\"\n2,ann,user,\"" + inCell(user) + "\"\n",
	} {
		check(t, Options{}, content, "ann/1710498600 @10:30:00 <Hi> a taxi")
	}
	check(t, Options{}, `{"sender_id":"a","events":[`+user+","+user+"]}", "a/1710498600 @10:30:00 a taxi", "a/1710498600#2 @10:30:00 a taxi")
}

func TestATrackerSavedAgainKeepsItsSums(t *testing.T) {
	tracker := fixture(t, "tracker.json")
	before, _ := read(t, tracker)
	after, _ := read(t, strings.Replace(tracker, `{"event": "rewind"`, `{"event": "user", "text": "bye"}, {"event": "rewind"`, 1))
	if len(after) != 3 {
		t.Fatalf("got %q", brief(after))
	}
	equal(t, "the first turns", after[:2], before)
}

func TestFormatFlag(t *testing.T) {
	check(t, Options{Format: Text}, "call,text\nspk1_001 yes\n", "call,text", "spk1_001 yes")
	check(t, Options{Format: Kaldi}, "one yes\ntwo no\n", "/one yes", "/two no")
	check(t, Options{Format: TSV}, "start\tend\ttext\n0\t2000\thello\n", "hello")
	check(t, Options{Format: Native}, `{"text":"a","speaker":"bot"}`, "a")
	check(t, Options{Format: "vosk"}, "{\n\"text\": \"a\"\n}\n", "a")
	check(t, Options{Format: "whisper"}, `{"text":"a"}`, "! the record does not have the shape of --format whisper")
	check(t, Options{Format: CSV}, "hello\n", "passed: has no header that slotd knows...")
	check(t, Options{Format: InCar}, "hello\n", "passed: is not XML...")
	check(t, Options{Format: Text}, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "passed: looks like an image...")
}

func TestLabelsAreNotSpeech(t *testing.T) {
	check(t, Options{}, `{"id":"1","slots":[{"slot":"food","value":"thai"}]}`+"\n", "passed: holds labels and no speech...")
	for _, name := range []string{"in-car.xml", "native.jsonl"} {
		records, _ := read(t, fixture(t, name))
		if records[0].Labels != nil {
			t.Errorf("%s gave labels that nobody asked for", name)
		}
	}
}

func TestPythonsNaNIsNull(t *testing.T) {
	check(t, Options{}, `{"segments": [{"start": 0, "text": "NaN \"Infinity\"", "avg_logprob": NaN, "x": [-Infinity]}]}`, `NaN "Infinity"`)
	check(t, Options{}, "{\n\"id\": NaN,\n\"text\": \"a\"\n}\n", "a")
}

func TestWhisperCpp(t *testing.T) {
	check(t, Options{}, `{"transcription": [{"timestamps": {}, "text": " A taxi."}, {"timestamps": {}, "text": " Now."}]}`, "#1/ A taxi.", "#1/ Now.")
}
