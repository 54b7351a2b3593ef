package kv

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"slotd/index"
	"slotd/ingest"
	"slotd/internal/must"
	"slotd/speech"
)

var noon = time.Date(2020, 6, 1, 12, 0, 0, 0, time.UTC)

func forgetBefore(s *Store, t time.Time) (updates []*Update) {
	for update := must.Get(s.ForgetBefore(t)); ; update = must.Get(s.Sweep()) {
		if updates = append(updates, update); !update.Totals.Sweep.Unfinished() {
			return updates
		}
	}
}

func forgetCalls(s *Store, calls ...string) *Update {
	update, _, err := s.ForgetCalls(calls)
	return must.Get(update, err)
}

// again gives entries as another file would send them.
func again(entries []ingest.Entry) []ingest.Entry {
	entries = slices.Clone(entries)
	for i := range entries {
		entries[i].Source += 100
		entries[i].Arrived = time.Now().UnixNano()
	}
	return entries
}

func TestForgettingLeavesTheRestAndTellsOfEachEdit(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	s, entries := openStore(t, newPath(t)), randomEntries(random, 3000)
	for i := range entries {
		entries[i].Utterance.Time = noon.Add(time.Duration(i) * time.Second)
	}
	seen, calls := make(map[string]int64), int64(0)
	follow := func(updates ...*Update) {
		for _, update := range updates {
			for _, edit := range update.Edits() {
				for key, n := range tallied(edit.Turns) {
					seen[key] += edit.Sign * n
				}
				if !edit.Later {
					calls += edit.Sign
				}
			}
		}
		maps.DeleteFunc(seen, func(_ string, n int64) bool { return n == 0 })
	}
	follow(commitEntries(s, entries...))
	want, cut := stored(s), noon.Add(2900*time.Second) // late enough to empty the long call's head
	for _, step := range []struct {
		forget func() []*Update
		gone   func(speech.Utterance) bool
	}{
		{func() []*Update { return []*Update{forgetCalls(s, "call7", "call8")} }, func(u speech.Utterance) bool { return u.Call == "call7" || u.Call == "call8" }},
		{func() []*Update { return forgetBefore(s, cut) }, func(u speech.Utterance) bool { return u.Time.Before(cut) }},
		{func() []*Update { return []*Update{forgetCalls(s, "long")} }, func(u speech.Utterance) bool { return u.Call == "long" }},
	} {
		before := len(want)
		follow(step.forget()...)
		if want = slices.DeleteFunc(want, step.gone); len(want) == before || !maps.Equal(tallied(stored(s)), tallied(want)) {
			t.Fatalf("of %d, %d are stored and %d should be", before, len(stored(s)), len(want))
		}
		if !maps.Equal(seen, tallied(want)) || calls != must.Get(s.Totals()).Calls {
			t.Fatalf("the edits add up to %d calls of %d", calls, must.Get(s.Totals()).Calls)
		}
		checkConsistent(t, s)
	}
}

func TestAnEmptiedHeadIsSucceeded(t *testing.T) {
	s := openStore(t, newPath(t))
	var entries []ingest.Entry
	for i := range 2 * headTurns {
		entries = append(entries, entry(1, i+1, speech.Utterance{Call: "long", ID: fmt.Sprint(i), Time: noon.Add(time.Duration(i) * time.Second)}))
	}
	commitEntries(s, entries...)
	forgetBefore(s, noon.Add((headTurns+10)*time.Second))
	commitEntries(s, again(entries)...)
	beginnings := 0
	for pieces, err := range must.Get(s.Cursor()).Pieces() {
		beginnings += len(slices.DeleteFunc(must.Get(pieces, err), func(p speech.Piece) bool { return p.Later }))
	}
	if beginnings != 1 || len(stored(s)) != headTurns-10 {
		t.Errorf("%d turns, and the call begins %d times", len(stored(s)), beginnings)
	}
}

func TestASweepAndTheIndexGoOnAfterARestart(t *testing.T) {
	path := newPath(t)
	s := must.Get(Open(path))
	var entries []ingest.Entry
	for i := range leastFiling + 3000 {
		u := speech.Utterance{ID: fmt.Sprint(i), Time: noon.Add(time.Duration(i) * time.Second)}
		if i%8 == 0 {
			u.Call = u.ID
		}
		entries = append(entries, entry(1, i+1, u))
	}
	for part := range slices.Chunk(entries, leastFiling/8) {
		commitEntries(s, part...)
	}
	if s.recent.filed == 0 || len(s.recent.entries) == 0 {
		t.Fatalf("%d places are filed and %d recent", s.recent.filed, len(s.recent.entries))
	}
	s.Close()
	s = must.Get(Open(path))
	resent := []ingest.Entry{entries[0], entries[1], entries[len(entries)-8], entries[len(entries)-1]}
	for i := range resent {
		resent[i].Number = len(entries) + i + 1
	}
	if got := commitEntries(s, resent...).Totals.Utterances; int(got) != len(entries) {
		t.Errorf("%d are stored of %d", got, len(entries))
	}
	if !must.Get(s.ForgetBefore(entries[len(entries)-5].Utterance.Time)).Totals.Sweep.Unfinished() {
		t.Fatal("the sweep took one step")
	}
	s.Close()
	s = openStore(t, path)
	totals := must.Get(s.Totals())
	for totals.Sweep.Unfinished() {
		totals = must.Get(s.Sweep()).Totals
	}
	if totals.Utterances != 5 {
		t.Errorf("got %+v", totals)
	}
}

func TestWhatWasForgottenIsNotStoredAgain(t *testing.T) {
	s, future := openStore(t, newPath(t)), time.Now().AddDate(1, 0, 0)
	entries := []ingest.Entry{
		entry(1, 1, speech.Utterance{Text: "old", Time: noon}),
		entry(1, 2, speech.Utterance{Text: "timeless", Call: "c", ID: "1"}),
		entry(1, 3, speech.Utterance{Text: "by a wrong clock", Time: future}),
	}
	commitEntries(s, entries...)
	forgetBefore(s, future.Add(time.Hour))
	forgetCalls(s, "unheard")
	totals := commitEntries(s, append(again(entries),
		entry(2, 1, speech.Utterance{Text: "late", Call: "unheard"}),
		entry(2, 2, speech.Utterance{Text: "the same caller, another day", Call: "c", ID: "1"}),
		entry(2, 3, speech.Utterance{Text: "just said", Time: time.Now()}),
	)...).Totals
	if totals.Utterances != 2 || totals.LeftOut != 4 || totals.Forgotten != 3 {
		t.Errorf("got %+v, with %v", totals, stored(s))
	}
}

func TestCompactingErasesAndShrinksBeneathACursor(t *testing.T) {
	random, path := rand.New(rand.NewPCG(4, 0)), newPath(t)
	s := openStore(t, path)
	commitEntries(s, randomEntries(random, 12000)...)
	secret := speech.Utterance{Call: "secret", Text: "zanzibar", Parsed: true, Frames: []speech.Frame{{Name: "Food", Filler: "zanzibar"}}}
	commitEntries(s, entry(9, 1, secret))
	const notes = Journal[string]("notes")
	must.Get(0, s.Write(notes.Put(1, "kept")))
	must.Get(0, s.PutNeighbors("set", map[string][]index.Neighbor{"zanzibar": {{Row: 1}}, "cheap": {{Row: 2}}}))

	cursor, seen := must.Get(s.Cursor()), int64(0)
	var updates []*Update
	for pieces, err := range cursor.Pieces() {
		for _, piece := range must.Get(pieces, err) {
			seen += int64(len(piece.Turns))
		}
		if updates != nil {
			continue
		}
		updates = append(updates, forgetCalls(s, "secret", "long"))
		before := must.Get(os.ReadFile(path))
		totals := must.Get(s.Compact(t.Context(), 1)).Totals
		after := must.Get(os.ReadFile(path))
		if !bytes.Contains(before, []byte("zanzibar")) || bytes.Contains(after, []byte("zanzibar")) || len(after) >= len(before) || totals.Erased != 1 {
			t.Errorf("%d bytes became %d, with %+v", len(before), len(after), totals)
		}
		updates = append(updates, forgetCalls(s, "call1", "call2", "call3"), commitEntries(s, entry(9, 2, speech.Utterance{Call: "new"})))
	}
	for _, update := range updates {
		for _, edit := range cursor.Missed(update.Edits()) {
			seen += edit.Sign * int64(len(edit.Turns))
		}
	}
	if want := must.Get(s.Totals()).Utterances; seen != want {
		t.Errorf("the cursor saw %d of %d", seen, want)
	}
	if len(must.Get(s.Neighbors("set", []string{"cheap"}))) != 1 || !slices.Equal(must.Get(notes.Read(s)), []string{"kept"}) {
		t.Error("a cached filler or a journal was lost")
	}
	if _, err := Open(path); err == nil {
		t.Error("the rewritten file is not locked")
	}
}
