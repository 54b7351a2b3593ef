package kv

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"slotd/ingest"
	"slotd/internal/must"
	"slotd/speech"
)

var sentences = []string{"a cheap restaurant", "the address and the price", "chinese food", "yes", "", "the north part of town"}

// randomEntries mixes every kind of identity, with much sent twice and one very long call.
func randomEntries(random *rand.Rand, n int) []ingest.Entry {
	var entries []ingest.Entry
	records := make(map[uint64]int)
	for range n {
		u := speech.Utterance{Text: sentences[random.IntN(len(sentences))]}
		switch random.IntN(4) {
		case 0:
			u.Call = fmt.Sprint("call", random.IntN(n/10))
		case 1, 2:
			u.Call = "long"
		}
		if ids := map[string]int{"long": n, "": n / 10}[u.Call] + 5; random.IntN(5) > 0 {
			u.ID = fmt.Sprint(random.IntN(ids))
		}
		source := 1 + random.Uint64N(3)
		records[source]++
		entries = append(entries, entry(source, records[source], u))
	}
	return entries
}

func describe(u *speech.Utterance) string { return u.Call + "/" + u.ID + "/" + u.Text }

func tallied(utterances []speech.Utterance) map[string]int64 {
	counts := make(map[string]int64)
	for i := range utterances {
		counts[describe(&utterances[i])]++
	}
	return counts
}

func TestAnyBatchingEqualsARecount(t *testing.T) {
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 0))
		entries := randomEntries(random, 1500)
		model, replaced := make(map[ingest.Identity]speech.Utterance), int64(0)
		for _, e := range entries {
			id := ingest.Identify(&e.Utterance, e.Source, e.Number)
			if old, sent := model[id]; sent && old.Text != e.Utterance.Text {
				replaced++
			}
			model[id] = e.Utterance
		}
		s := openStore(t, newPath(t))
		for len(entries) > 0 {
			n := min(len(entries), 1+random.IntN(100<<seed))
			commitEntries(s, entries[:n]...)
			entries = entries[n:]
		}
		if got, want := tallied(stored(s)), tallied(slices.Collect(maps.Values(model))); !maps.Equal(got, want) {
			t.Errorf("seed %d: %d different utterances are stored, want %d", seed, len(got), len(want))
		}
		if got := must.Get(s.Totals()).Replaced; got != replaced {
			t.Errorf("seed %d: %d replaced, want %d", seed, got, replaced)
		}
	}
}

// A source that is read again, however it was edited, leaves just what it now holds.
func TestAnyCorrectionEqualsAFreshReading(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	s := openStore(t, newPath(t))
	var file []speech.Utterance
	for round := range 25 {
		for range 1 + random.IntN(150) {
			u := speech.Utterance{Text: sentences[random.IntN(len(sentences))], Call: []string{"", "long", "long", "long", fmt.Sprint(round)}[random.IntN(5)]}
			if random.IntN(2) == 0 {
				u.ID = fmt.Sprint(random.Uint64())
			}
			if at := random.IntN(len(file) + 1); at < len(file) && random.IntN(25) < round-5 {
				file = slices.Delete(file, at, at+1)
			} else {
				file = slices.Insert(file, at, u)
			}
		}
		if round == 24 {
			file = nil
		}
		var entries []ingest.Entry
		for i, u := range file {
			entries = append(entries, entry(1, i+1, u))
		}
		half := random.IntN(len(entries) + 1)
		commitEntries(s, entries[:half]...)
		must.Get(s.Commit(&ingest.Batch{Arrived: time.Now(), Entries: entries[half:], Cuts: []ingest.Cut{{Source: 1, Records: len(file)}}}))
		if got, want := tallied(stored(s)), tallied(file); !maps.Equal(got, want) || len(must.Get(s.History(1, 0)).Sums) != len(file) {
			t.Fatalf("round %d: got %v, want %v", round, got, want)
		}
		checkConsistent(t, s)
	}
}

func TestRejectionsComeAndGoWithTheirLines(t *testing.T) {
	s := openStore(t, newPath(t))
	var entries []ingest.Entry
	for number := 1; number <= keptRejections+20; number++ {
		entries = append(entries, entry(1, number, speech.Utterance{}))
		entries[number-1].Reason = "bad"
	}
	totals := commitEntries(s, entries...).Totals
	if totals.Rejected != keptRejections+20 || len(totals.Rejections) != keptRejections || totals.Rejections[0].Line != 21 {
		t.Errorf("%d rejected, and %d listed from line %d", totals.Rejected, len(totals.Rejections), totals.Rejections[0].Line)
	}
	totals = commitEntries(s, entry(1, 21, speech.Utterance{Text: "mended"})).Totals
	if totals.Rejected != keptRejections+19 || totals.Rejections[0].Line != 22 || totals.Utterances != 1 {
		t.Errorf("after a mending, %d rejected and listed from line %d", totals.Rejected, totals.Rejections[0].Line)
	}
}

func TestACursorAndWhatItMissedAddUp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	s, entries := openStore(t, newPath(t)), randomEntries(random, 14000)
	var updates []*Update
	commitSome := func(n int) {
		updates, entries = append(updates, commitEntries(s, entries[:n]...)), entries[n:]
	}
	commitSome(10000) // so the cursor is also told of a commit that came before it
	cursor, seen, calls := must.Get(s.Cursor()), make(map[string]int64), int64(0)
	add := func(piece speech.Piece, sign int64) {
		for key, n := range tallied(piece.Turns) {
			seen[key] += sign * n
		}
		if !piece.Later {
			calls += sign
		}
	}
	catchUp := func() {
		for _, update := range updates {
			for _, edit := range cursor.Missed(update.Edits()) {
				add(edit.Piece, edit.Sign)
			}
		}
		updates = nil
	}
	commitSome(500)
	stretches := 0
	for pieces, err := range cursor.Pieces() {
		for _, piece := range must.Get(pieces, err) {
			add(piece, +1)
		}
		if commitSome(500); stretches%2 == 0 {
			catchUp()
		}
		stretches++
	}
	catchUp()
	maps.DeleteFunc(seen, func(_ string, n int64) bool { return n == 0 })
	if stretches < 3 || calls != must.Get(s.Totals()).Calls || !maps.Equal(seen, tallied(stored(s))) {
		t.Errorf("in %d stretches the cursor saw %d different utterances of %d", stretches, len(seen), len(tallied(stored(s))))
	}
}
