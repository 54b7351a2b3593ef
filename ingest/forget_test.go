package ingest_test

import (
	"strings"
	"testing"
	"time"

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
