package kv

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"slotd/frame"
	"slotd/index"
	"slotd/ingest"
	"slotd/ingest/format"
	"slotd/internal/must"
	"slotd/speech"
	"slotd/tally"
)

// openStore gives a store that is checked against a recount when the test ends.
func openStore(t *testing.T, path string) *Store {
	t.Helper()
	s := must.Get(Open(path))
	t.Cleanup(func() {
		checkConsistent(t, s)
		s.Close()
	})
	return s
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "state.db") }

func stored(s *Store) (all []speech.Utterance) {
	for utterances, err := range s.Utterances() {
		all = append(all, must.Get(utterances, err)...)
	}
	return all
}

func checkConsistent(t *testing.T, s *Store) {
	t.Helper()
	var recount tally.Delta
	calls, all := make(map[string]bool), stored(s)
	loners := 0
	for i := range all {
		for _, f := range frame.Append(nil, &all[i]) {
			recount.Add(f.Name, f.Filler, 1)
		}
		if all[i].Call == "" {
			loners++
		} else {
			calls[all[i].Call] = true
		}
	}
	if got, want := maps.Collect(must.Get(s.Frames(tally.Sieve{})).All()), maps.Collect(recount.All()); !maps.Equal(got, want) {
		t.Errorf("the counts are %v, and a recount gives %v", got, want)
	}
	if totals := must.Get(s.Totals()); int(totals.Utterances) != len(all) || int(totals.Calls) != len(calls)+loners {
		t.Errorf("the totals say %d utterances in %d calls, of %d in %d", totals.Utterances, totals.Calls, len(all), len(calls)+loners)
	}
	if problems := must.Get(s.Check(context.Background())).Problems; len(problems) > 0 {
		t.Error(problems)
	}
}

func entry(source uint64, number int, u speech.Utterance) ingest.Entry {
	now := time.Now().UnixNano()
	return ingest.Entry{Source: source, Found: now, Arrived: now, Number: number, Line: number, Utterance: u}
}

func commitEntries(s *Store, entries ...ingest.Entry) *Update {
	return must.Get(s.Commit(&ingest.Batch{Arrived: time.Now(), Entries: entries}))
}

// tamper changes a closed state file behind the package's back.
func tamper(path string, change func(*bolt.Tx) error) {
	db := must.Get(bolt.Open(path, 0o600, nil))
	must.Get(0, errors.Join(db.Update(change), db.Close()))
}

func requireEveryField[T any](t *testing.T, value T) {
	t.Helper()
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if field.IsExported() && reflect.ValueOf(value).FieldByIndex(field.Index).IsZero() {
			t.Fatalf("give %s a value here, and store it", field.Name)
		}
	}
}

func TestEveryFieldSurvivesAReopening(t *testing.T) {
	full := speech.Utterance{
		Call: "c", ID: "1", Time: time.Date(1492, 10, 12, 2, 0, 0, 7, time.UTC), Text: "cheap food", Prompt: "Yes?",
		NBest:  []speech.Hypothesis{{Text: "cheap food", Score: -0.25, Scored: true}, {Text: "sheep food"}},
		Parsed: true, Frames: []speech.Frame{{Name: "Food", Filler: "food", Elements: []speech.Element{{Name: "Descriptor", Text: "cheap"}}}},
		Understood: &speech.Reading{Intent: "inform", Missed: true, Slots: []speech.SlotValue{{Slot: "price", Value: "cheap"}}},
	}
	path, arrived := newPath(t), time.Date(2030, 1, 2, 3, 4, 5, 6, time.UTC)
	source := &ingest.Source{
		ID: 1, Path: "/calls/caf\xe9.txt", Stamp: ingest.Stamp{File: ingest.FileID{Inode: 2, Born: 3}, Size: 4, Modified: -5}, Racy: true, Seal: 6,
		Read: format.Position{Offset: 9}, Partial: true, Found: 7, Records: 2, First: 8, Closed: 9, Open: 10, Unfinished: 11,
		CopyOf: "other", Released: 12, Awaited: true, Flags: 13, Spread: true,
	}
	requireEveryField(t, full)
	requireEveryField(t, *source)
	timeless := entry(1, 2, speech.Utterance{})
	timeless.Arrived = arrived.UnixNano()
	s := must.Get(Open(path))
	must.Get(s.Commit(&ingest.Batch{Entries: []ingest.Entry{entry(1, 1, full), timeless}, Sources: map[uint64]*ingest.Source{1: source}}))
	s.Close()

	s = openStore(t, path)
	if got, want := stored(s), []speech.Utterance{full, {Time: arrived}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := must.Get(s.Source(1)); !reflect.DeepEqual(got, source) {
		t.Errorf("got the sources %+v", got)
	}
}

func TestAFailedCommitStoresNothing(t *testing.T) {
	s := openStore(t, newPath(t))
	_, err := s.Commit(&ingest.Batch{
		Entries: []ingest.Entry{entry(1, 1, speech.Utterance{Text: "cheap"}), entry(1, 3, speech.Utterance{Text: "food"})},
		Sources: map[uint64]*ingest.Source{1: {ID: 1}},
	})
	if err == nil || len(stored(s)) != 0 || s.Sources(func(*ingest.Source) { t.Error("a source was stored") }) != nil {
		t.Errorf("a batch with a gap gave %v, and left %v", err, stored(s))
	}
}

func TestRefusedFilesAreUntouched(t *testing.T) {
	for want, prepare := range map[string]func(path string){
		"it has format 2, and this slotd reads up to format 1": func(path string) {
			must.Get(Open(path)).Close()
			tamper(path, func(tx *bolt.Tx) error { return tableOf(tx, versionBucket).Put(formatKey, []byte("2")) })
		},
		"not slotd's state": func(path string) {
			tamper(path, func(tx *bolt.Tx) error { _, err := tx.CreateBucket([]byte("other")); return err })
		},
		"invalid database": func(path string) { must.Get(0, os.WriteFile(path, bytes.Repeat([]byte("text"), 9000), 0o600)) },
		"in use":           func(path string) { openStore(t, path) },
	} {
		path := newPath(t)
		prepare(path)
		before := must.Get(os.ReadFile(path))
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if !bytes.Equal(before, must.Get(os.ReadFile(path))) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

func TestAnotherTaggersCountsAreRedone(t *testing.T) {
	path := newPath(t)
	s := must.Get(Open(path))
	commitEntries(s, entry(1, 1, speech.Utterance{Text: "cheap"}))
	s.Close()
	tamper(path, func(tx *bolt.Tx) error {
		var wrong tally.Delta
		wrong.Add("Weather", "cheap", 5)
		return errors.Join(addCounts(tx, wrong), tableOf(tx, metaBucket).put(taggerKey, []byte("older")))
	})
	got := maps.Collect(must.Get(openStore(t, path).Frames(tally.Sieve{})).All())
	if want := (map[tally.Key]int64{{Slot: "Expensiveness", Value: "cheap"}: 1}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDamagedRecordsAreAnError(t *testing.T) {
	var c codec
	whole := c.encode(&record{call: "c", head: true, turns: []turn{{Utterance: &speech.Utterance{Text: "cheap food"}}}})
	for cut := range whole {
		if _, err := c.decode(&record{}, nil, 1, whole[:cut]); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d of %d bytes gave %v", cut, len(whole), err)
		}
	}
}

func TestNeighborCaches(t *testing.T) {
	s := openStore(t, newPath(t))
	thai := map[string][]index.Neighbor{"thai": {{Row: 7, Similarity: 1}, {Row: 1 << 31, Similarity: -0.5}}}
	must.Get(0, errors.Join(s.PutNeighbors("old", thai), s.PutNeighbors("new", thai), s.KeepNeighbors([]string{"new"})))
	if got := must.Get(s.Neighbors("new", []string{"thai", "greek"})); !reflect.DeepEqual(got, thai) {
		t.Errorf("got %v, want %v", got, thai)
	}
	if got := must.Get(s.Neighbors("old", []string{"thai"})); len(got) != 0 {
		t.Errorf("a dropped cache gave %v", got)
	}
}

func TestEverNewFillersAreLoadedInBoundedMemory(t *testing.T) {
	s := openStore(t, newPath(t))
	u := speech.Utterance{Text: "food", Parsed: true}
	for i := range 200 {
		u.Frames = append(u.Frames, speech.Frame{Name: "Food", Filler: strings.Repeat("a", i+1)})
	}
	commitEntries(s, entry(1, 1, u))
	sieve := tally.Sieve{Most: 10}
	loaded := must.Get(s.Frames(sieve))
	if held := len(maps.Collect(loaded.All())); held > sieve.Most+1 {
		t.Errorf("%d counts are held", held)
	}
	if table, _ := sieve.Table().With(loaded); table.Slot("Food").Count != 200 {
		t.Errorf("the frame has %d mentions of 200", table.Slot("Food").Count)
	}
}
