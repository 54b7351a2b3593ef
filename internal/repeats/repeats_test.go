package repeats

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRepeatsAreCountedAndTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		handler := Limit(slog.NewTextHandler(&out, nil))
		log := slog.New(handler)
		want := func(lines int, last string) {
			t.Helper()
			synctest.Wait()
			handler.recent.mu.Lock() // which the timers hold as they write
			defer handler.recent.mu.Unlock()
			if text := out.String(); strings.Count(text, "\n") != lines || !strings.HasSuffix(text, last+"\n") {
				t.Fatalf("want %d lines, ending in %q:\n%s", lines, last, text)
			}
		}
		for i := range 100 {
			log.With("task", "a").Warn("failed", "try", i)
		}
		want(Burst, "try=4")
		log.Info("another")
		want(Burst+1, "msg=another")

		time.Sleep(Period)
		want(Burst+2, "msg=failed task=a try=99 repeats=95")
		for range Burst + 1 {
			log.Warn("failed")
		}
		want(2*Burst+2, "msg=failed")
		handler.Flush()
		time.Sleep(2 * Period)
		want(2*Burst+3, "msg=failed repeats=1")
	})
}
