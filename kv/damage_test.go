package kv

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"slotd/internal/must"
	"slotd/speech"
	"slotd/tally"
)

// closedState gives a state file and its utterances.
func closedState(t *testing.T) (path string, utterances []speech.Utterance) {
	path = newPath(t)
	s := must.Get(Open(path))
	defer s.Close()
	entries := randomEntries(rand.New(rand.NewPCG(1, 0)), 1500)
	for i := range entries {
		entries[i].Found, entries[i].Arrived = noon.UnixNano(), noon.UnixNano() // so that the pages are the same each time
	}
	commitEntries(s, entries...)
	must.Get(s.Compact(t.Context(), 0))
	return path, stored(s)
}

// Whatever is spoilt, the state either is refused untouched or has all that it had.
func TestDamageIsAnErrorAndIsNeverOverwritten(t *testing.T) {
	path, want := closedState(t)
	whole, page := must.Get(os.ReadFile(path)), os.Getpagesize()
	random, refused := rand.New(rand.NewPCG(2, 0)), 0
	const trials = 120
	for trial := range trials {
		data, at := slices.Clone(whole), 2*page+random.IntN(len(whole)-2*page)
		switch start := at - at%page; trial % 5 {
		case 0:
			data = data[:at]
		case 1:
			clear(data[start : start+page])
		case 2:
			data[at] ^= 1 << random.IntN(8)
		case 3:
			data[start+random.IntN(48)] ^= 1 << random.IntN(8) // a page's header and first elements
		case 4:
			_, _ = rand.NewChaCha8([32]byte{byte(trial)}).Read(data[start+16 : start+page])
		}
		path := newPath(t)
		must.Get(0, os.WriteFile(path, data, 0o600))
		s, err := Open(path)
		if err == nil {
			if !reflect.DeepEqual(stored(s), want) {
				t.Errorf("trial %d: damage at byte %d went unnoticed", trial, at)
			}
			s.Close()
			continue
		}
		if refused++; !strings.Contains(err.Error(), "damaged") || !bytes.Equal(must.Get(os.ReadFile(path)), data) {
			t.Errorf("trial %d: %v, or the file was changed", trial, err)
		}
	}
	if refused < trials/2 {
		t.Errorf("only %d of %d were refused", refused, trials)
	}
}

func TestAFileThatIsCutShortSaysSo(t *testing.T) {
	path, _ := closedState(t)
	for _, size := range []int64{must.Get(os.Stat(path)).Size() / 2, int64(2 * os.Getpagesize())} {
		must.Do(os.Truncate(path, size))
		if _, err := Open(path); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%d bytes gave %v", size, err)
		}
	}
}

func TestHugeLengthsInAPageAreAnError(t *testing.T) {
	path, want := closedState(t)
	whole, page := must.Get(os.ReadFile(path)), os.Getpagesize()
	for start := 2 * page; start < len(whole); start += page {
		// The top bytes of the page's length, and of its first element's numbers.
		for _, at := range []int{15, 19, 23, 27, 31} {
			data, path := slices.Clone(whole), newPath(t)
			data[start+at] ^= 0x40
			must.Get(0, os.WriteFile(path, data, 0o600))
			if s, err := Open(path); err == nil {
				if !reflect.DeepEqual(stored(s), want) {
					t.Errorf("damage at byte %d went unnoticed", start+at)
				}
				s.Close()
			} else if !strings.Contains(err.Error(), "damaged") {
				t.Errorf("byte %d: %v", start+at, err)
			}
		}
	}
}

func TestDamageBeneathARunningStoreStopsItsWriting(t *testing.T) {
	path, _ := closedState(t)
	s := must.Get(Open(path))
	defer s.Close()
	must.Get(0, os.Truncate(path, int64(2*os.Getpagesize()))) // reading the rest of the map is now a memory fault
	if report := must.Get(s.Check(t.Context())); len(report.Problems) != 1 {
		t.Errorf("got %+v", report)
	}
	before := must.Get(os.ReadFile(path))
	if _, _, err := s.ForgetCalls([]string{"long"}); !errors.Is(err, ErrDamaged) || !bytes.Equal(before, must.Get(os.ReadFile(path))) {
		t.Errorf("got %v", err)
	}
}

func miscount(tx *bolt.Tx) error {
	var wrong tally.Delta
	wrong.Add("Weather", "cheap", 5)
	totals := must.Get(readTotals(tx))
	totals.Calls++
	return errors.Join(addCounts(tx, wrong), writeTotals(tx, totals), tableOf(tx, placesBucket).SetSequence(40))
}

func TestCheckFindsWhatRebuildMends(t *testing.T) {
	path, _ := closedState(t)
	tamper(path, miscount)
	if got := must.Get(CheckFile(t.Context(), path)).Problems; len(got) != 3 {
		t.Errorf("got %q", got)
	}
	s := openStore(t, path)
	got := maps.Collect(must.Get(s.Rebuild(t.Context())).Frames.All())
	if want := (map[tally.Key]int64{{Slot: "Weather", Value: "cheap"}: -5}); !maps.Equal(got, want) {
		t.Errorf("the counts were changed by %v", got)
	}
}

func TestRebuildingAFileNeedsOnlyItsFacts(t *testing.T) {
	for bucket, mendable := range map[string]bool{countsBucket: true, recordsBucket: false} {
		path, want := closedState(t)
		tamper(path, func(tx *bolt.Tx) error {
			key, _ := tableOf(tx, bucket).Cursor().First()
			return tableOf(tx, bucket).Put(key, []byte("rubbish"))
		})
		before := must.Get(os.ReadFile(path))
		if got := must.Get(CheckFile(t.Context(), path)).Problems; len(got) != 1 || !strings.Contains(got[0], bucket) {
			t.Errorf("%s: check gave %q", bucket, got)
		}
		switch _, err := RebuildFile(t.Context(), path); {
		case mendable && (err != nil || !reflect.DeepEqual(stored(openStore(t, path)), want)):
			t.Errorf("%s: not mended: %v", bucket, err)
		case !mendable && (!errors.Is(err, ErrDamaged) || !bytes.Equal(before, must.Get(os.ReadFile(path)))):
			t.Errorf("%s: got %v, or the file was changed", bucket, err)
		}
	}
}

func TestARewritingThatIsGivenUpLeavesNothing(t *testing.T) {
	path, want := closedState(t)
	s := openStore(t, path)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.Compact(ctx, 0)
	if _, left := os.Stat(path + unfinishedEnding); !errors.Is(err, context.Canceled) || left == nil || !reflect.DeepEqual(stored(s), want) {
		t.Errorf("got %v", err)
	}
}
