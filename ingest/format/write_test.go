package format

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"slotd/ingest/scrub"
	"slotd/speech"
)

func TestAbsentKeysAreLeftOut(t *testing.T) {
	equal(t, "bare", string(AppendNative([]byte("x"), &speech.Utterance{})), `x{"text":""}`+"\n")
	equal(t, "parsed", string(AppendNative(nil, &speech.Utterance{Text: "<a>", Parsed: true})), `{"text":"<a>","frames":[]}`+"\n")
}

func randomUtterance(r *rand.Rand) speech.Utterance {
	words := []string{"Thai", "five", "double", "555", "1234", "10:30", "jo@example.com", "at", "dot", `"`, `\`, "\n", "é", "\u2028", "😀", "{"}
	text := func() string {
		parts := make([]string, r.IntN(6))
		for i := range parts {
			parts[i] = words[r.IntN(len(words))]
		}
		return strings.Join(parts, " ")
	}
	u := speech.Utterance{ID: text(), Call: text(), Text: text(), Prompt: text(), Parsed: r.IntN(2) == 0}
	if r.IntN(2) == 0 {
		u.Time = time.Unix(0, r.Int64N(4e18)).UTC()
	}
	for i := range r.IntN(3) {
		u.NBest = append(u.NBest, speech.Hypothesis{Text: text()})
		if r.IntN(3) > 0 {
			u.NBest[i].Score, u.NBest[i].Scored = r.Float64()-float64(i), true
		}
	}
	for u.Parsed && r.IntN(2) == 0 {
		frame := speech.Frame{Name: "F" + text(), Filler: text()}
		for r.IntN(2) == 0 {
			frame.Elements = append(frame.Elements, speech.Element{Name: text(), Text: text()})
		}
		u.Frames = append(u.Frames, frame)
	}
	if r.IntN(2) == 0 {
		u.Understood = &speech.Reading{Intent: text(), Missed: r.IntN(2) == 0}
		for r.IntN(2) == 0 {
			u.Understood.Slots = append(u.Understood.Slots, speech.SlotValue{Slot: text(), Value: text()})
		}
	}
	return u
}

func checkRoundTrip(t *testing.T, u speech.Utterance) {
	t.Helper()
	line := string(AppendNative(nil, &u))
	records, _ := read(t, line)
	if len(records) != 1 || records[0].Reason != "" {
		t.Fatalf("%s gave %+v", line, records)
	}
	equal(t, line, records[0].Utterance, u)
}

func TestRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1_000 {
		u := randomUtterance(r)
		scrub.Utterance(&u)
		checkRoundTrip(t, u)
	}
}
