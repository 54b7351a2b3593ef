package ingest_test

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/internal/must"
)

// Lines with no time or id can be known again only by where they stood.
func TestForgottenLinesStayForgottenWhateverBecomesOfTheirFile(t *testing.T) {
	old, kept := "yes\n"+lines(0, 20)+"yes\nno newline", lines(20, 50)+"yes\n"
	all := old + "\n" + kept
	for name, c := range map[string]struct {
		happen func(*rig)
		added  string
	}{
		"renamed":             {happen: func(r *rig) { r.rename("log.txt", "log.txt.1") }},
		"copied, truncated":   {happen: func(r *rig) { r.copy("log.txt", "log.txt.1"); r.write("log.txt", "") }},
		"restored":            {happen: func(r *rig) { r.remove("log.txt"); r.sync(); r.write("back.txt", all) }},
		"other line endings":  {happen: func(r *rig) { r.write("log.txt", strings.ReplaceAll(all, "\n", "\r\n")) }},
		"an old line edited":  {happen: func(r *rig) { r.replace("log.txt", strings.Replace(all, "for 7 ", "for seven ", 1)) }},
		"old lines deleted":   {func(r *rig) { r.replace("log.txt", kept+"more\nyes\n") }, "more\nyes"},
		"a line put in front": {func(r *rig) { r.replace("log.txt", "new\n"+all) }, "new"},
		"an old line moved":   {happen: func(r *rig) { r.replace("log.txt", strings.Replace(all, lines(3, 4), "", 1)+lines(3, 4)) }},
	} {
		t.Run(name, func(t *testing.T) {
			upAndDown(t, func(r *rig) {
				r.write("log.txt", old)
				r.expect(old)
				must.Get(r.store.ForgetBefore(time.Now()))
				r.append("log.txt", "\n"+kept)
				r.expect(kept)
				c.happen(r)
				r.expect(kept, c.added)
			})
		})
	}
}

func TestALinePutIntoAnOldFileIsNewWhereverAKillFalls(t *testing.T) {
	t.Parallel()
	var old []string
	for line := range strings.Lines(lines(0, 600)) {
		old = append(old, fmt.Sprintf(`{"text":%q,"prompt":%q}`+"\n", line, strings.Repeat("m", 10_000))) // two batches
	}
	r := newRig(t)
	r.down = true
	r.write("log", strings.Join(old, ""))
	r.sync()
	between := time.Now()
	time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
	r.replace("log", strings.Join(slices.Insert(old, 590, `{"text":"new"}`+"\n"), ""))
	r.store.before = func(batch *ingest.Batch) {
		if len(batch.Entries) > 0 {
			r.store.fault.Store(new(error(syscall.EIO))) // this is the last that is stored
		}
	}
	r.start()
	r.eventually("stored some", func() bool { return r.store.fault.Load() != nil })
	r.halt()
	r.store.before = nil
	r.store.fault.Store(nil)
	r.sync()
	must.Get(r.store.ForgetBefore(between))
	r.expect("new")
}
