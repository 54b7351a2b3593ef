package format

import (
	"strings"
	"testing"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []string{"7/1 @10:30:00 thai, please", "7/2 @10:31:00 at 7"}
	for _, content := range []string{
		"call,id,time,text\n7,1,2024-03-15T10:30:00Z,\"thai, please\"\n7,2,2024-03-15T10:31:00Z,at 7",
		"Call ID;ID;Timestamp;Utterance\n7,0;1;15.03.2024 10:30;thai, please\n7;2;15.03.2024 10:31;at 7\n",
		"sep=;\nSession_Id;id;Date;Time;TEXT\n7;1;3/15/2024;10:30 AM;thai, please\n;;;;\n\n7;2;3/15/2024;10:31:00;at 7\n",
		"Calls, by date\nText,,,\n,,,\ncall,id,time,text,,\n7.0,1.0,45366.4375,\"thai, please\",,\n7,2,45366.438194444,at 7,,\n",
		"\"call\", \"id\", \"time\", \"text\"\n7, 1, 1710498600, \"thai, please\"\n7, 2, 1710498660000, \"at 7\"\n",
		"conversationId|turn|created_at|message\n7|1|2024-03-15 10:30|thai, please\n7|2|2024-03-15 10:31|at 7\n",
		"| call | id | time | text |\n|:--|---|---|--:|\n| 7 | 1 | 2024-03-15 10:30 | thai, please |\n+---+---+\n| 7 | 2 | 2024-03-15 10:31 | at 7 |\n",
		"call,id,time,text\n7,1,2024-03-15 10:30,\"thai,\r\n\r\nplease\"\n\ufeffcall,id,time,text\n7,2,2024-03-15 10:31,at 7\n",
		"text,call,id,channel,time,intent,notes\n\"thai, please\",7,1,voice,2024-03-15 10:30,order\nat 7,7,2,web,2024-03-15 10:31,,\"{\"\"a\"\":1}\"\n",
		`[{"Call ID": 7, "id": 1, "Timestamp": "2024-03-15 10:30", "Utterance": "thai, please"}, {"call": 7, "id": 2, "time": 1710498660, "text": "at 7"}]`,
		`{"session_id": 7, "id": 1, "ts": 1710498600, "utterance": "thai, please"}` + "\n" + `{"session_id": 7, "id": 2, "ts": 1710498660, "utterance": "at 7"}`,
	} {
		check(t, Options{}, content, want...)
	}
}

func TestTableOfOneColumn(t *testing.T) {
	for _, header := range []string{"text\n", "\"Utterance\"\n", "Monday's calls\n\nTranscript\n", "text,\n"} {
		check(t, Options{}, header+"\"thai, please\""+strings.Repeat(",", strings.Count(header, ","))+"\n", "thai, please")
	}
	check(t, Options{}, "text\nyes, please\n", "yes, please")
}

func TestTableFaults(t *testing.T) {
	check(t, Options{}, "id,text\n1,yes, please\n2\n1.23457E+15,a\n4,\"stray\n5,\"b, c\"\n6,caf\xe9\n7,d\n",
		"! the row has more cells...", "! the row has only 1...", "! a spreadsheet has rounded...", `/4 "stray`, "/5 b, c", "! the line is not valid UTF-8...", "/7 d")
	check(t, Options{}, "id,text\n1,a\n2,\"never\nclosed\n", "/1 a", "! a quoted cell is never closed...")
	check(t, Options{}, "id,text\n1,\"stray\n"+strings.Repeat("\n", headSize)+"2,b\n", `/1 "stray`, "/2 b")
	check(t, Options{}, "time,text\n12.5,a\n45366,a\n00:01:15,b\nN/A,c\nsoon,d\n", "a", "a", "b", "c", `! "time" is not a date...`)
}

func TestTableDates(t *testing.T) {
	const unclear = "date,text\n03/04/2024,a\n"
	check(t, Options{}, unclear, `passed: is a table whose dates, such as "03/04/2024", could be read in more than one order: give --date-order dmy or mdy`)
	check(t, Options{}, unclear+"13/04/2024,b\n", "@2024-04-03 00:00:00 a", "@2024-04-13 00:00:00 b")
	check(t, Options{}, unclear+"03/14/2024,b\n", "@2024-03-04 00:00:00 a", "@2024-03-14 00:00:00 b")
	check(t, Options{DateOrder: "mdy"}, unclear+"3/5/24,b\n", "@2024-03-04 00:00:00 a", "@2024-03-05 00:00:00 b")
	check(t, Options{DateOrder: "dmy"}, `{"text":"a","time":"03/04/2024"}`, "@2024-04-03 00:00:00 a")
}

func TestColumnFlag(t *testing.T) {
	with := func(pairs ...string) Options {
		o := Options{Columns: map[string]string{}}
		for _, pair := range pairs {
			field, heading, _ := strings.Cut(pair, "=")
			o.Columns[field] = heading
		}
		return o
	}
	const odd = "Ticket,What was said,Guess,speaker\n7,hello,greet,u81\n"
	check(t, with("text=what_was_said", "call=1", "intent=Guess", "speaker="), odd, "7/ hello {greet}")
	check(t, with("text=Said"), odd, `passed: is a table with no column "Said"...`)
	check(t, with("text=2", "id=1"), "a1\thello\na2\tyes\n", "/a1 hello", "/a2 yes")
	check(t, with("text=said"), `{"said": "hello", "text": "not this"}`+"\n"+`{"text": "yes"}`, "hello", "yes")
	check(t, with("text=said"), "plain words\n", "plain words")
}

func TestWhoTheCallerIs(t *testing.T) {
	const numbered = "speaker,text\nspk_0,Where to?\nspk_1,York\n"
	check(t, Options{}, numbered, `passed: it is unclear which speaker is the caller ("spk_0", "spk_1"): name one with --caller...`)
	check(t, Options{Callers: []string{"SPK_1"}}, numbered, "<Where to?> York")
	check(t, Options{Callers: []string{"spk_2"}}, numbered, "passed: --caller names none of its speakers...")
	check(t, Options{Callers: []string{"1"}}, "channel,text\n0,Where to?\n1,York\n", "<Where to?> York")
	check(t, Options{}, "role,text\nPriya,Where to?\nＣustomer 1,York\n,Leeds\n", "<Where to?> York", "! the row does not say who spoke")
	check(t, Options{Callers: []string{"agent"}}, "role,text\nuser,Are you open?\nagent,Until six\n", "<Are you open?> Until six")

	check(t, Options{}, fixture(t, "transcribe.json"), `passed: it is unclear which speaker is the caller ("spk_0", "spk_1"): name one with --caller`)
	check(t, Options{}, strings.ReplaceAll(fixture(t, "transcribe.json"), "spk_1", "spk_0"), "job-1/0.5-1.25 Where to?", "job-1/2.0-2.25 York.", "job-1/4.0-4.25 Today.")
	const diarised = `{"segments": [{"start": 0, "text": "Where to?", "speaker": "SPEAKER_00"}, {"start": 1, "text": "York", "speaker": "SPEAKER_01"}]}`
	check(t, Options{Callers: []string{"SPEAKER_01"}}, diarised, "<Where to?> York")

	check(t, Options{}, `{"call":1,"speaker":"bot","utterance":"Where to?"}`+"\n"+`{"call":1,"speaker":"user","utterance":"York"}`, "1/ <Where to?> York")
	check(t, Options{}, `{"speaker":"spk_0","utterance":"Where to?"}`, "passed: it is unclear...")
}

func TestNoOtherKeyChangesANativeLine(t *testing.T) {
	others := []string{
		`"speaker":"bot"`, `"speaker":"spk_0"`, `"role":"agent"`, `"sender":"system"`, `"channel":"ch_1"`, `"speaker_label":"p225"`,
		`"session_id":4,"turn":2,"timestamp":1710498600,"utterance":"no"`, `"event":"asr","sender_id":"a"`, `"event":"bot"`,
		`"sessionId":"a","sessionState":{}`, `"sender_id":"a","events":[]`, `"session-id":"a","turns":[]`, `"results":{"transcripts":[]}`,
		`"segments":[],"language":"en"`, `"transcription":[{"text":"no"}]`, `"partial":"Y","alternatives":[{"text":"no"}]`, `"score":NaN`,
	}
	for _, o := range []Options{{}, {Callers: []string{"spk_1"}}, {Columns: map[string]string{"text": "Said"}}, {Labelled: true}} {
		for _, other := range others {
			check(t, o, strings.Repeat(`{"text":"York",`+other+"}\n", 2), "York", "York")
		}
		for _, other := range []string{`"event":"bot","sender_id":"a"`, `"segments":[{"start":0,"text":"no"}]`} {
			check(t, o, `{"call":1,"text":"York",`+other+"}\n", "1/ York")
		}
	}
}

func TestNativeLinesWithSpeakersNameTheFlagThatMakesThemATable(t *testing.T) {
	const lines = `{"call":1,"speaker":"user","text":"Hello"}` + "\n" + `{"call":1,"speaker":"bot","text":"Where to?"}` + "\n" + `{"call":1,"speaker":"user","text":"York"}`
	records, _ := read(t, lines)
	if len(records) != 3 || records[0].Note != "" || !strings.HasSuffix(records[2].Note, "give --column speaker=speaker") {
		t.Errorf("got %+v", records)
	}
	check(t, Options{Columns: map[string]string{"speaker": "speaker"}}, lines, "1/ Hello", "1/ <Where to?> York")
	check(t, Options{Format: JSON}, lines, "1/ Hello", "1/ <Where to?> York")
}
