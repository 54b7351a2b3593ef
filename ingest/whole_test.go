package ingest_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"slotd/internal/must"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	must.Do(errors.Join(err, w.Close()))
	return packed.String()
}

func TestARotatedFileIsGzippedLater(t *testing.T) {
	sizes(t, func(r *rig, n int) {
		r.write("calls.log", lines(0, n))
		r.sync()
		r.rename("calls.log", "calls.log.1")
		packed := gzipped(lines(0, n))
		for _, part := range []string{packed[:1], packed[1:12], packed[12 : len(packed)/2], packed[len(packed)/2 : len(packed)-3], packed[len(packed)-3:]} {
			r.append("calls.log.1.gz", part)
			r.expect(lines(0, n))
		}
		r.remove("calls.log.1")
		r.rename("calls.log.1.gz", "calls.log.2.gz")
		r.write("calls.log", lines(n, 2*n))
		r.expect(lines(0, 2*n))
		// This time all of it happens unseen, and to lines that were not yet read.
		r.write("calls.log.1.gz.tmp", gzipped(lines(n, 2*n+2)))
		r.remove("calls.log")
		r.rename("calls.log.1.gz.tmp", "calls.log.1.gz")
		r.expect(lines(0, 2*n+2))
		if rejected := must.Get(r.store.Totals()).Rejections; len(rejected) > 0 {
			r.Errorf("rejected: %v", rejected)
		}
	})
}

// jsonArray gives an indented document with no ids.
func jsonArray(text string) string {
	var items []string
	for line := range strings.Lines(text) {
		items = append(items, fmt.Sprintf("  {\n    \"text\": %q\n  }", strings.TrimSpace(line)))
	}
	return "[\n" + strings.Join(items, ",\n") + "\n]\n"
}

// rasaTracker gives a conversation as Rasa saves it, whole each time.
func rasaTracker(text string) string {
	var events []string
	for line := range strings.Lines(text) {
		at := 1700000000 + 10*len(events)
		events = append(events, fmt.Sprintf(`{"event":"bot","timestamp":%d,"text":"Anything else?"}`, at),
			fmt.Sprintf(`{"event":"user","timestamp":%d,"text":%q,"parse_data":{"intent":{"name":"inform"},"entities":[]}}`, at+1, strings.TrimSpace(line)))
	}
	return "{\n\"sender_id\": \"s\",\n\"events\": [\n" + strings.Join(events, ",\n") + "\n]\n}\n"
}

func TestADocumentIsCaughtHalfWrittenAndSavedAgainWithMore(t *testing.T) {
	for name, document := range map[string]func(string) string{"array": jsonArray, "tracker": rasaTracker} {
		t.Run(name, func(t *testing.T) {
			upAndDown(t, func(r *rig) {
				stored := ""
				for _, n := range []int{2, 3, 40} {
					text := document(lines(0, n))
					r.write("call.json", "")
					for _, part := range []string{text[:2], text[2 : len(text)/2], text[len(text)/2 : len(text)-3]} {
						r.append("call.json", part)
						r.expect(stored)
					}
					if len(r.watcher.Status().Unfinished) != 1 {
						r.Errorf("the status is %+v", r.watcher.Status())
					}
					r.append("call.tmp", text)
					late := time.Now().Add(time.Minute) // its writer paused for long
					must.Do(os.Chtimes(r.path("call.tmp"), late, late))
					r.rename("call.tmp", "call.json")
					stored = lines(0, n)
					r.expect(stored)
				}
				if totals := must.Get(r.store.Totals()); totals.Rejected+totals.Replaced != 0 {
					r.Errorf("%+v", totals)
				}
			})
		})
	}
}

func TestATableGrowsFromItsHeader(t *testing.T) {
	upAndDown(t, func(r *rig) {
		r.write("calls.csv", "call id,text\n")
		r.sync()
		r.append("calls.csv", "a,\"thai,\n")
		r.sync()
		r.append("calls.csv", "please\"\nb,yes")
		r.expect("thai, please", "yes")
		r.append("calls.csv", " please\nb,no\n")
		r.expect("thai, please", "yes please", "no")
	})
}

func TestWhispersPlainCopyCountsInNoOrderOfArrival(t *testing.T) {
	const transcript = `{"text": " A taxi. Now.", "segments": [{"start": 0, "text": " A taxi."}, {"start": 2, "text": " Now."}]}`
	upAndDown(t, func(r *rig) {
		r.write("a.txt", "A taxi.\nNow.\n")
		r.expect("A taxi.", "Now.")
		r.write("a.json", transcript[:50])
		r.expect("A taxi.", "Now.")
		r.append("a.json", transcript[50:])
		r.expect("A taxi.", "Now.")

		r.write("b.json", strings.ReplaceAll(transcript, "taxi", "bus"))
		r.sync()
		r.write("b.txt", "A bus.\nNow.\n")
		r.write("c.json", `{"duration": 3}`)
		r.write("c.txt", "Only here.\n")
		all := "A taxi.\nNow.\nA bus.\nNow.\nOnly here."
		r.expect(all)
		r.remove("a.json")
		r.write("b.txt.gz", gzipped("A bus.\nNow.\n"))
		r.remove("b.txt")
		r.expect(all)
	})
}
