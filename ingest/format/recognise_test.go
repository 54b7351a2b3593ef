package format

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestBadLinesDoNotDecideTheFormat(t *testing.T) {
	const good = `{"text":"a"}` + "\n"
	for content, want := range map[string]string{
		"logging started\n" + good:                          "native: ! a",
		`xt":"cut"}` + "\n" + good:                          "native: ! a",
		"\x01\x02\xff\xfe\n" + good:                         "native: ! a",
		"[1,2]\n" + good:                                    "native: ! a",
		"{\n" + good:                                        "native: ! a",
		`{"text":` + "\n" + good:                            "native: ! a",
		`{"text":"b",` + "\nx\n" + good:                     "native: ! ! a",
		`{"kind":"start"}` + "\n" + good:                    "native: ! a",
		good + strings.Repeat("at x.y\n", 4) + good:         "native: a ! ! ! ! a",
		`{"error":"x"}` + "\n":                              "semafor: !",
		`{"frames":[],"tokens":["b"]}` + "\n" + good:        "native: b a",
		`{"text":"cut` + "\nb\nc\n":                         "text: ! b c",
		good + "b\nc\nd\n":                                  "text: a b c d",
		"{laughs}\nb\n":                                     "text: {laughs} b",
		"\x01\x02\xff\xfe\nb\n":                             "text: ! b",
		"b\ncaf\xe9\nc\n":                                   "text: b ! c",
		"b\n\x01\x02\x03x\x00\x04\nc\n":                     "text: b ! c",
		strings.Repeat("\n", 2*headSize) + "b\n\u200b\nc\n": "text: b c",
	} {
		records, end := read(t, content)
		equal(t, content, end.Format+": "+strings.Join(texts(records), " "), want)
	}
}

func TestSpeechThatResemblesOtherFormats(t *testing.T) {
	for _, content := range []string{
		"yes, please\nno, thanks\nhello, there\nwell, maybe\n",
		"call, text, or email\nthai, indian, or chinese\n",
		"yes,please\n",
		"it was $1,200\nabout 2,500\nunder 3,000\n",
		"cheap; not far\nthai; not hot\nnow; not later\n",
		"[noise] hello\n[laughter]\n",
		"[noise]\nhello\n",
		"<unk> food\n<s> yes </s>\n",
		"BMW dealers\n", "ID3 charging\n", "call\ntext\n", "2\n4\n6\n", "10:30\n11:45\n12:15\n",
		"BA1234 please\nUA88 please\nAF1680 please\n",
		"7pm please\n8pm then\n9pm\n",
		"555-010-4477\n555-010-4478\n555-010-4479\n",
		"\"yes\"\n\"no\"\n", "# of people is two\nyes\n", "is it 10.30 11.30 or noon\n", "[noise]\nat 7\n", "example.com\n",
		"我想订位\nنعم\n",
	} {
		records, end := read(t, content)
		if end.Format != Text || len(records) != strings.Count(content, "\n") || strings.Contains(strings.Join(texts(records), ""), "!") {
			t.Errorf("%q was read as %s: %q", content, end.Format, texts(records))
		}
	}
}

func TestNotSpeech(t *testing.T) {
	speech := []byte(strings.Repeat(`{"text":"a"}`+"\n", 5))
	var zipped, tarred bytes.Buffer
	pack := func(w io.Writer, err error, c io.Closer) {
		if err == nil {
			_, err = w.Write(speech)
		}
		if err := errors.Join(err, c.Close()); err != nil {
			t.Fatal(err)
		}
	}
	z, a := zip.NewWriter(&zipped), tar.NewWriter(&tarred)
	member, err := z.CreateHeader(&zip.FileHeader{Name: "a", Method: zip.Store})
	pack(member, err, z)
	pack(a, a.WriteHeader(&tar.Header{Name: "a", Size: int64(len(speech))}), a)
	noise := make([]byte, 5_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)

	for want, contents := range map[string][]string{
		"gzipped twice":          {gzipped(t, gzipped(t, string(speech)))},
		"zip archive":            {zipped.String()},
		"tar archive":            {tarred.String()},
		"binary":                 {string(noise), strings.Repeat("\xff\x7f\xfe", 100), "SQLite format 3\x00\x10\x00\x01\x01\x00@  "},
		"recording":              {"RIFF$\x00\x00\x00WAVEfmt \x10\x00\x00\x00"},
		"image":                  {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"},
		"PDF":                    {"%PDF-1.7\n1 0 obj\n"},
		"no byte-order mark":     {"y\x00e\x00s\x00\n\x00n\x00o\x00\n\x00", "\x00{\x00\"\x00t\x00\"\x00\n"},
		"--column text=2":        {"a1,hello,0.9\na2,thai food,0.8\n", "\"a\",\"x\"\n\"b\",\"y\"\n\"c\",\"z\"\n", "1\thello\n2\tthai food\n"},
		"--column text=HEADING":  {"timestamp,level,message\n2024-03-15,INFO,started\n", "call,id,label\n1,2,greeting\n"},
		"beside its JSON":        {"start\tend\ttext\n0\t2000\thello\n"},
		"labels of a DSTC2 call": {fixture(t, "dstc2/label.json")},
		"XML":                    {"<?xml version=\"1.0\"?>\n<a/>\n", "<calls>\n<turn>hello</turn>\n</calls>\n", "<!DOCTYPE html>\n<p>hi\n"},
		"CoNLL":                  {"1\tthai\t_\tthai\t_\tJJ\n2\tfood\t_\tfood\t_\tNN\n"},
		"subtitles":              {"1\n00:00:01,000 --> 00:00:02,000\nhello\n", "WEBVTT\n\n"},
		"JSON of another kind": {
			strings.Repeat(`{"level":"info","message":"up"}`+"\n", 20), "{\n  \"name\": \"bot\"\n}\n", `[{"value":"thai","synonyms":[]}]`, "[1, 2]",
			"{\n  \"items\": [{\"price\": 1}]\n}\n", "{\n  \"events\": [{\"message\": \"START\"}]\n}\n",
		},
		"program's log": {"2024-03-15 10:30:00 started\n2024-03-15 10:30:01 listening\n"},
		"Kaldi table": {
			"spk1_001 spk1\nspk1_002 spk1\nspk2_001 spk2\n", "spk1_001 /audio/1.wav\n", "spk1_001 rec1 0.00 2.50\n", "spk1_001 sox a.flac -t wav - |\n",
		},
		"both speakers":      {"Agent: hello\nCaller: a table\n"},
		"Markdown":           {"# Calls\n\nThis folder has the logs.\n"},
		"YAML":               {"version: 3\nslots:\n  - food\n", "[ZoneTransfer]\r\nZoneId=3\r\n"},
		"RTF":                {"{\\rtf1\\ansi\n{\\fonttbl\\f0 Helvetica;}\n\\f0 thai food\\\ngreek}"},
		"LFS":                {"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"},
		"checksums":          {"d41d8cd98f00b204e9800998ecf8427e  a.jsonl\n", strings.Repeat(strings.Repeat("e3b0", 16)+" *a.wav\n", 3)},
		"list of recordings": {"/calls/a.wav\n/calls/b.WAV\n", "#EXTM3U\n#EXTINF:31,Monday\na.mp3\n"},
		"CTM, STM or RTTM": {
			"utt1 1 0.10 0.30 thai 0.98\nutt1 1 0.40 0.30 food 0.99\n", "sw_1 A jo 0.5 2.25 thai food\n", "SPEAKER a 1 0.5 1.2 <NA> <NA> spk0 <NA> <NA>\n",
		},
	} {
		for _, content := range contents {
			records, _, err := readFrom(content, Position{})
			if refusal, ok := errors.AsType[NotSpeechError](err); !ok || !strings.Contains(refusal.Reason, want) {
				t.Errorf("%.60q gave %.60q and %v, want %q", content, texts(records), err, want)
			}
		}
	}
}

func TestAnUnsettledFormatIsRecognisedAgain(t *testing.T) {
	_, end := read(t, `{"te`)
	equal(t, "before a complete record", end, Position{})

	_, end = read(t, "logging started\n")
	records, end, err := readFrom("logging started\n"+`{"text":"a"}`+"\nnoise\n", end)
	if err != nil || end.Format != Native {
		t.Fatalf("resumed as %q: %v", end.Format, err)
	}
	equal(t, "records", texts(records), []string{"a", "!"})
}

func TestKaldiIDsOfManyCorpora(t *testing.T) {
	for _, id := range []string{"5fe0a33f_", "00001-A-000376-00055", "011c020", "sw02001-A_00009", "1272-128104-000", "utt"} {
		check(t, Options{}, id+"1 A TAXI\n"+id+"2 NO\n"+id+"3 YES\n", "/"+id+"1 a taxi", "/"+id+"2 no", "/"+id+"3 yes")
	}
}
