package ingest_test

import (
	"strings"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/internal/must"
)

// restart has the next watcher run with other flags.
func (r *rig) restart(input format.Options, ignored ...string) {
	r.halt()
	r.input, r.ignore = input, must.Get(ingest.NewIgnore(ignored))
}

func TestOtherFlagsReadTheFilesAgain(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("plain.txt", "yes\nyes\n")
		r.write("refused.csv", "speaker,text\nspk_0,Where to?\nspk_1,York\n")
		r.write("both.jsonl", `{"speaker":"bot","text":"When?"}`+"\n"+`{"speaker":"user","text":"today"}`+"\n")
		r.write("dates.jsonl", `{"time":"03/04/2024","text":"dated"}`+"\n"+turn("test-1", "1", "testing"))
		if r.expect("yes", "yes", "When?", "today", "testing"); len(r.watcher.Status().Notes) != 1 {
			r.Errorf("the notes are %v", r.watcher.Status().Notes)
		}
		r.restart(format.Options{Callers: []string{"spk_1"}, Columns: map[string]string{"speaker": "speaker"}, DateOrder: "dmy"}, "test-*")
		r.expect("yes", "yes", "York", "today", "dated")
		r.restart(format.Options{Callers: []string{"spk_0"}, DateOrder: "dmy"})
		r.expect("yes", "yes", "Where to?", "When?", "today", "dated", "testing")
		if totals := must.Get(r.store.Totals()); totals.Rejected+totals.LeftOut != 0 {
			r.Errorf("%+v", totals)
		}
	})
}

func TestAMistakenFlagTakesNothingBack(t *testing.T) {
	upAndDown(t, func(r *rig) {
		right := format.Options{Callers: []string{"spk_1"}}
		r.restart(right)
		r.write("calls.csv", "speaker,text\nspk_0,Where to?\nspk_1,York\n")
		r.write("calls.jsonl", turn("a", "1", "yes"))
		r.expect("York", "yes")
		r.restart(format.Options{Format: "whisper"})
		r.append("calls.csv", "spk_1,Leeds\n")
		if r.expect("York", "yes"); r.watcher.Status().PassedOver != 2 || !strings.Contains(r.watcher.Status().Passed[0].Reason, "other flags") {
			r.Errorf("passed over: %v", r.watcher.Status().Passed)
		}
		r.restart(right)
		r.expect("York", "Leeds", "yes")
	})
}

func TestOtherFlagsBringBackNothingThatWasForgotten(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls.csv", "text,said\none,won\ntwo,too\n")
		r.sync()
		must.Get(r.store.ForgetBefore(time.Now()))
		r.append("calls.csv", "four,for\n")
		r.expect("four")
		r.restart(format.Options{Columns: map[string]string{"text": "said"}})
		r.expect("for")
	})
}
