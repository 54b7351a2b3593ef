package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"slotd/internal/harness"
)

const formatFixtures = "../ingest/format/testdata"

func TestInspect(t *testing.T) {
	u := harness.New(t)
	path := u.Write("calls.csv", "Call ID;Who;Said\n7;spk_0;Your number?\n7;spk_1;it is 555 010 4477\n7;spk_1;a;b\n7;spk_1;bye\n")
	u.Fails(1, "--column text=HEADING", "inspect", path)
	u.Fails(1, "name one with --caller", "inspect", path, "--column", "Said")
	u.Fails(2, "the formats are", "inspect", path, "--format", "excel")
	u.Fails(2, "the fields are", "inspect", path, "--column", "words=Said")

	got := u.Try("", "inspect", path, "--column", "text=said", "--caller", "spk_1", "-n", "1")
	want := path + `: csv, text from "Said", call from "Call ID", speaker from "Who"
2 utterances

call    7
prompt  Your number?
text    it is [number]
`
	if got.Stdout != want || got.Status != 0 || !strings.Contains(got.Stderr, "calls.csv:4: the row has more cells") {
		t.Errorf("got %+v", got)
	}
	if _, err := os.Stat(u.Dir); err == nil {
		t.Error("inspect made a state folder")
	}
}

func TestInspectHidesPrivateIDsAsTheStateDoes(t *testing.T) {
	u := harness.New(t)
	path := u.Write("calls.jsonl", `{"call":"+441632960123","id":"jo@example.org","text":"yes"}`+"\n"+`{"call":"c7","id":"1","text":"no"}`+"\n")
	for _, got := range []string{u.Run("inspect", path), u.Run("inspect", path, "--json")} {
		if strings.Count(got, "private-") != 2 || strings.Contains(got, "1632960") || strings.Contains(got, "example") || !strings.Contains(got, "c7") {
			t.Errorf("got %s", got)
		}
	}
}

type inspection struct {
	Format     string
	Count      int
	Complete   bool
	Utterances []struct{ Text, Prompt string }
}

func TestInspectStopsEarly(t *testing.T) {
	u := harness.New(t)
	got := u.JSON[inspection]("inspect", u.Write("long.txt", strings.Repeat("yes\n", 10_001)))
	if got.Format != "text" || got.Count != 10_000 || got.Complete || len(got.Utterances) != 10 {
		t.Errorf("got %+v", got)
	}
}

// TestEveryFormatInTheFolder has each file arrive in two halves, with a restart
// between them, and then be gzipped. The daemon must hold what one reading gives.
func TestEveryFormatInTheFolder(t *testing.T) {
	u := harness.New(t)
	flags := []string{"--caller", "spk_1", "--caller", "ch_1"}
	paths, _ := filepath.Glob(formatFixtures + "/*.*")
	contents := map[string]string{}
	for _, path := range append(paths, formatFixtures+"/dstc2/log.json", formatFixtures+"/dstc2/label.json") {
		content, err := os.ReadFile(path)
		u.Check(err)
		contents[filepath.Base(path)] = string(content)
		u.Write(filepath.Base(path), string(content[:len(content)/2]))
	}
	u.Serve(flags...)
	u.Sync()
	u.Run("stop")
	for name, content := range contents {
		file, err := os.OpenFile(filepath.Join(u.Calls, name), os.O_APPEND|os.O_WRONLY, 0)
		u.Check(err)
		_, err = file.WriteString(content[len(content)/2:])
		u.Check(err)
		u.Check(file.Close())
	}
	u.Serve(flags...)
	u.Sync()
	for name, content := range contents {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := w.Write([]byte(content))
		u.Check(err)
		u.Check(w.Close())
		u.Write(name+".gz", packed.String())
	}
	u.Sync()

	var got, want []string
	for line := range strings.Lines(u.Run("dump")) {
		var turn struct{ Text, Prompt string }
		u.Check(json.Unmarshal([]byte(line), &turn))
		got = append(got, turn.Prompt+" > "+turn.Text)
	}
	for _, turn := range u.JSON[inspection](slices.Concat([]string{"inspect", "--all", formatFixtures + "/dstc2"}, paths, flags)...).Utterances {
		want = append(want, turn.Prompt+" > "+turn.Text)
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) || !slices.Contains(got, "How long? > two nights") {
		t.Errorf("the daemon has\n%s\nand one reading gives\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if status := u.Run("status", "--json"); !strings.Contains(status, "labels of a DSTC2 call") {
		t.Errorf("label.json is not listed: %s", status)
	}
	if filled := u.Run("fill", "--json", formatFixtures+"/transcribe.json", "--caller", "spk_1"); !strings.Contains(filled, "York. Today.") {
		t.Errorf("fill gave %s", filled)
	}
	u.Run(append([]string{"induce", formatFixtures}, flags...)...)
}

func TestATrackerIsSavedAgain(t *testing.T) {
	u := harness.New(t)
	u.Serve()
	events := `{"event": "action", "name": "action_listen"}`
	for turns := range 3 {
		events += `, {"event": "bot", "text": "More?"}, {"event": "user", "text": "yes"}`
		u.Write("ann.json", `{"sender_id": "ann", "events": [`+events+"]}")
		if status := u.Sync(); status.Utterances != int64(turns+1) || status.Replaced != 0 {
			t.Fatalf("after %d turns: %+v", turns+1, status)
		}
	}
}

func TestWhispersFiveFilesCountOnce(t *testing.T) {
	u := harness.New(t)
	u.Write("a.json", `{"text": " A taxi.", "segments": [{"start": 0, "end": 2, "text": " A taxi."}], "language": "en"}`)
	u.Write("a.txt", "A taxi.\n")
	u.Write("a.tsv", "start\tend\ttext\n0\t2000\tA taxi.\n")
	u.Write("a.srt", "1\n00:00:00,000 --> 00:00:02,000\nA taxi.\n")
	u.Write("a.vtt", "WEBVTT\n\n00:00.000 --> 00:02.000\nA taxi.\n")
	if got := u.JSON[inspection]("inspect", u.Calls); got.Format != "whisper" || got.Count != 1 {
		t.Errorf("got %+v", got)
	}
}
