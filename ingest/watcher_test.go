package ingest_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/internal/must"
)

func TestEventsAloneFindNewFilesAndFolders(t *testing.T) {
	r := newRig(t)
	r.write("old.txt", "there before\n")
	r.expect("there before")
	stored := func(n int) { r.eventually("stored", func() bool { return len(r.utterances()) == n }) }
	r.write("2030/01/02/new.txt", "deep down\n")
	stored(2)
	r.rename("2030", "archive")
	r.append("archive/01/02/new.txt", "after a move\n")
	stored(3)
	r.append("archive/01/02/new.txt", "and again\n")
	stored(4)
	r.expect("there before", "deep down", "after a move", "and again")
}

func TestTheScanFindsWhatSendsNoEvent(t *testing.T) {
	r, elsewhere := newRig(t), newRig(t)
	r.scan = 10 * time.Millisecond
	elsewhere.write("log.txt", "first\n")
	must.Do(os.Symlink(elsewhere.path("log.txt"), r.path("link.txt")))
	r.expect("first")
	elsewhere.append("log.txt", "second\n")
	r.eventually("scanned", func() bool { return len(r.utterances()) == 2 })
	r.remove(".")
	r.write("again.txt", "third\n")
	r.eventually("found the folder again", func() bool { return len(r.utterances()) == 3 })
}

func TestAHalfWrittenLineIsNeitherLostNorDoubled(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("a.jsonl", `{"text":"whole"}`+"\n"+`{"text":"ha`)
		r.write("b.txt", "no new")
		r.expect("whole", "no new")
		if got := r.watcher.Status().Unfinished; len(got) != 1 || got[0] != (ingest.Unfinished{File: r.path("a.jsonl"), Line: 2}) {
			r.Errorf("unfinished: %v", got)
		}
		r.append("a.jsonl", `lf"}`)
		r.append("b.txt", "line yet")
		r.expect("whole", "half", "no newline yet")
		r.append("a.jsonl", "\n"+`{"text":"next"}`)
		r.append("b.txt", "\nnow\n")
		r.expect("whole", "half", "next", "no newline yet", "now")
		if totals := must.Get(r.store.Totals()); totals.Rejected != 0 || len(r.watcher.Status().Unfinished) != 0 {
			r.Errorf("%d rejected, unfinished %v", totals.Rejected, r.watcher.Status().Unfinished)
		}
	})
}

func TestAFileMayArriveInAnyPieces(t *testing.T) {
	upAndDown(t, func(r *rig) {
		random := rand.New(rand.NewPCG(5, 0))
		for name, text := range map[string]string{
			"a": "\ufeff" + turn("c", "1", "crème brûlée") + "not json\r\n\n" + `{"text":"naïve"}` + "\r\n" + `{"text":"last"}`,
			"b": "café\r\n\r\nyes\nyes\n日本料理",
			"c": "\xff\xfeo\x00k\x00\r\x00\n\x00n\x00o\x00",
		} {
			for text != "" {
				n := min(len(text), 1+random.IntN(4))
				r.append(name, text[:n])
				r.sync()
				text = text[n:]
			}
		}
		r.expect("crème brûlée", "naïve", "last", "café", "yes", "yes", "日本料理", "ok", "no")
		if totals := must.Get(r.store.Totals()); totals.Rejected != 1 || totals.Rejections[0].Line != 2 {
			r.Errorf("rejections: %+v", totals.Rejections)
		}
	})
}

func TestAMisleadingFirstLineIsReadAgain(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("log", "logging started\n")
		r.expect("logging started")
		r.append("log", turn("c", "1", "one")+turn("c", "2", "two"))
		r.expect("one", "two")
	})
}

func TestALineOfOtherJSONIsAStrayUntilSpeechFollows(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("call.json", `{"duration":31,"codec":"opus"}`+"\n")
		r.expect()
		if passed, totals := r.watcher.Status().Passed, must.Get(r.store.Totals()); len(passed) != 1 || totals.Rejected != 0 {
			r.Errorf("%v is passed over, and %d rejected", passed, totals.Rejected)
		}
		r.append("call.json", turn("x", "1", "hello"))
		r.expect("hello")
	})
}

func TestStraysArePassedOverWithAReason(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls/a.txt", "speech\n")
		for _, name := range []string{".hidden", "a.txt~", "b.txt.part", "README.md", ".git/config"} {
			r.write(name, "not speech\n")
		}
		r.write("call.wav", "RIFF\x24\x08\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00")
		must.Do(errors.Join(
			syscall.Mkfifo(r.path("pipe"), 0o644), os.Symlink(r.dir, r.path("calls/loop")),
			os.Symlink("calls", r.path("alias")), os.Symlink("nowhere", r.path("dangling")),
			os.Link(r.path("calls/a.txt"), r.path("hard.txt")),
		))
		r.expect("speech")
		if status := r.watcher.Status(); status.PassedOver != 7 {
			r.Errorf("passed over: %v", status.Passed)
		}
		r.rename("b.txt.part", "b.txt")
		r.remove("call.wav")
		r.expect("speech", "not speech")
		if status := r.watcher.Status(); status.PassedOver != 5 {
			r.Errorf("passed over: %v", status.Passed)
		}
	})
}

func TestAFailingStorePausesAndResumes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sync()
	r.store.fault.Store(new(error(syscall.ENOSPC)))
	r.write("a.txt", lines(0, 10))
	if err := r.watcher.Sync(t.Context()); err == nil || !strings.Contains(r.watcher.Status().Paused, "no space") {
		t.Errorf("sync gave %v while paused by %q", err, r.watcher.Status().Paused)
	}
	if lag := r.watcher.Status().Lag; lag <= 0 {
		t.Errorf("the lag is %v", lag)
	}
	r.append("a.txt", lines(10, 20))
	r.store.fault.Store(nil)
	r.eventually("resumed", func() bool { return r.watcher.Status().Paused == "" })
	r.expect(lines(0, 20))
}

func TestStoppingInTheMiddleOfAFile(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write("big.txt", lines(0, 30000))
	for pause := time.Millisecond; must.Get(r.store.Totals()).Utterances < 30000; pause *= 2 {
		r.start()
		time.Sleep(pause)
		r.halt()
	}
	r.expect(lines(0, 30000))
}

func TestBadFolders(t *testing.T) {
	r := newRig(t)
	r.write("file", "")
	for folder, want := range map[string]string{"none": "no such folder", "file": "it is a file", ".": "also the state folder"} {
		if _, err := ingest.NewWatcher(ingest.Options{Folders: []string{r.path(folder)}, Exclude: r.dir}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", folder, err, want)
		}
	}
}
