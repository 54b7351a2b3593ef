package ingest_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/internal/must"
)

func TestWithoutEventsScansFindEverything(t *testing.T) {
	for name, cause := range map[string]error{"a silent file system": nil, "exhausted watches": syscall.ENOSPC} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.scan, r.prepare = 5*time.Millisecond, func(w *ingest.Watcher) { w.Deafen(cause) }
			r.write("calls.log", lines(0, 10))
			r.sync()
			if said := r.watcher.Status().Unwatched; strings.Contains(said, "max_user_watches") != (cause != nil) {
				t.Errorf("the status says %q", said)
			}
			r.append("calls.log", lines(10, 20))
			r.rename("calls.log", "calls.log.1")
			r.write("new/calls.log", lines(20, 30))
			r.eventually("scanned", func() bool { return len(r.utterances()) >= 30 })
			r.expect(lines(0, 30))
		})
	}
}

func TestAnOverflowBringsAScan(t *testing.T) {
	r := newRig(t)
	r.prepare = func(w *ingest.Watcher) { w.Deafen(nil) }
	r.sync()
	r.write("lost.txt", lines(0, 3))
	r.watcher.Overflow()
	r.eventually("scanned", func() bool { return len(r.utterances()) == 3 })
}

func TestTheFolderIsDeletedAndMadeAgain(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls.log", lines(0, 10))
		r.sync()
		r.remove(".")
		r.write("calls.log", lines(10, 20))
		r.expect(lines(0, 20))
		if r.append("calls.log", "heard\n"); !r.down {
			r.eventually("watched again", func() bool { return len(r.utterances()) == 21 })
		}
	})
}

func TestManyTinyFilesThatBeginAlikeAndAreDeletedOnceRead(t *testing.T) {
	upAndDown(t, func(r *rig) {
		var all string
		for round := range 3 {
			for i := range 60 {
				text := "hello\n" + lines(100*round+i, 100*round+i+1)
				r.write(fmt.Sprintf("spool/%d.txt", i), text)
				all += text
			}
			r.expect(all)
			r.remove("spool")
		}
	})
}

func TestLinesThatOnlyLookedLikeSpeechAreTakenBack(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("notes", "WEBSITE\n")
		r.expect("WEBSITE")
		r.append("notes", strings.Repeat("\x00\x01\x02\x03\xff\x00\x80\n", 40))
		if r.expect(); r.watcher.Status().PassedOver != 1 {
			r.Errorf("passed over: %v", r.watcher.Status().Passed)
		}
		r.write("notes", lines(0, 3))
		r.expect(lines(0, 3))
	})
}

func TestALiveFileGoesAheadOfABacklogAndIsNotUndoneByIt(t *testing.T) {
	t.Parallel()
	const backlog = 12000 // three batches, at this length
	r := newRig(t)
	r.write("backlog.jsonl", strings.Repeat(`{"text":"yes","prompt":"`+strings.Repeat("m", 1000)+`"}`+"\n", backlog)+turn("x", "1", "won"))
	r.store.before = func(*ingest.Batch) {
		if _, err := os.Stat(r.path("live.jsonl")); err != nil {
			r.replace("live.jsonl", turn("x", "1", "one"))
			time.Sleep(50 * time.Millisecond) // for its event to come
		}
	}
	r.sync()
	got := texts(r.utterances())
	if at := slices.Index(got, "one"); len(got) != backlog+1 || at < 0 || at == backlog {
		t.Errorf("of %d stored, the live utterance is number %d", len(got), at)
	}
}

func TestIgnoring(t *testing.T) {
	r := newRig(t)
	r.ignore = must.Get(ingest.NewIgnore([]string{"test-*", "staging/eu/", "+4400*", r.path("old/*.log")}))
	for _, name := range []string{"test-1.txt", "a/test-2/b.txt", "x/staging/eu/c.txt", "old/d.log"} {
		r.write(name, "ignored\n")
	}
	for _, name := range []string{"latest-1.txt", "staging/us/c.txt", "old/d.txt"} {
		r.write(name, "kept\n")
	}
	r.write("mixed", turn("test-7", "1", "ignored")+turn("+440012345678", "1", "ignored")+turn("real", "test-1", "kept"))
	r.expect(strings.Repeat("kept\n", 4))
	once := must.Get(ingest.ReadFiles(t.Context(), []string{r.dir}, ingest.ReadOptions{Ignore: r.ignore}))
	if r.expect(texts(once.Utterances)...); must.Get(r.store.Totals()).LeftOut != 2 || r.watcher.Status().PassedOver != 4 || len(once.Passed) != 4 {
		t.Errorf("passed over %v and %v", r.watcher.Status().Passed, once.Passed)
	}
	if _, err := ingest.NewIgnore([]string{"test-["}); err == nil {
		t.Error("a broken pattern was taken")
	}
}
