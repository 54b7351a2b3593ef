package discover

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"slotd/speech"
)

func TestLearnIsTheSameOnAnyNumberOfCores(t *testing.T) {
	calls := slices.Concat(coaches.calls(40), diners.calls(40), noise(100))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustLearn(calls)
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		got := mustLearn(calls)
		if !reflect.DeepEqual(got.Slots(), want.Slots()) || !reflect.DeepEqual(tagAll(got.NewTagger(), calls), tagAll(want.NewTagger(), calls)) {
			t.Errorf("the model differs on %d cores", cores)
		}
	}
}

func tagAll(tagger *Tagger, calls []speech.Call) (all [][]Mention) {
	for _, call := range calls {
		for i := range call {
			all = append(all, tagger.Tag(nil, &call[i]))
		}
	}
	return all
}

// noise makes calls of random words, marks and symbols.
func noise(n int) []speech.Call {
	words := strings.Fields(`what how is it the of and or , . ? - ' " $ & [number] <unk> one twenty first 7 9:30 99999999999999999999 1/2
		pm in a half from to Oslo OR La St. n't 's thai food zorbo Quill hundred May nights people é 東京 much there leave today`)
	random := rand.New(rand.NewPCG(5, 6))
	text := func() string {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(words[random.IntN(len(words))] + []string{" ", " ", " ", ""}[random.IntN(4)])
		}
		return text.String()
	}
	calls := make([]speech.Call, n)
	for i := range calls {
		for range 1 + random.IntN(3) {
			calls[i] = append(calls[i], speech.Utterance{Text: text(), Prompt: text(), NBest: []speech.Hypothesis{{Text: text()}, {Text: text()}}})
		}
	}
	return calls
}

func TestAnySampleGivesSoundMentions(t *testing.T) {
	long := queries(strings.Repeat("Zorbo of the one and what is ", 300))
	texts := slices.Concat(noise(400), long)
	for _, sample := range [][]speech.Call{nil, {{}}, queries(""), queries("yes"), noise(1), noise(10), texts, coaches.calls(30)} {
		m := mustLearn(sample)
		tagger := m.NewTagger()
		for _, call := range texts {
			u := &call[0]
			for _, found := range tagger.Tag(nil, u) {
				if found.Slot >= len(m.Slots()) || found.Value == "" || found.End > 0 && u.Text[found.Start:found.End] != found.Said {
					t.Fatalf("%q gives %+v", u.Text, found)
				}
			}
		}
	}
}

func TestTagDependsOnNothingThatWentBefore(t *testing.T) {
	m := coachModel()
	calls := slices.Concat(noise(200), queries("from helsinki", "to Helsinki", "to Helsinki's", "helsinki"))
	for i := range 50 {
		calls = append(calls, queries(fmt.Sprintf("from Zorbo%d to Zorbo%d", i, i/2))...)
	}
	var want [][]Mention
	for _, call := range calls {
		for _, u := range call {
			want = append(want, m.NewTagger().Tag(nil, &u))
		}
	}
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if got := tagAll(m.NewTagger(), calls); !reflect.DeepEqual(got, want) {
				t.Error("a used Tagger differs from a new one")
			}
		})
	}
	group.Wait()
}

func TestATaggerForgets(t *testing.T) {
	tagger := mustLearn(nil).NewTagger()
	for i := range mostRemembered + 100 {
		tagger.Tag(nil, &speech.Utterance{Text: fmt.Sprint(i)})
	}
	if n := len(tagger.reader.met); n > mostRemembered {
		t.Errorf("it remembers %d words", n)
	}
}

func TestLearnStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Learn(ctx, coaches.calls(3), builtin(), Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
