package model_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"slotd/internal/synthetic"
	"slotd/model"
	"slotd/speech"
)

var small = model.Sampling{Base: 600, Extra: 200, Words: 300, Calls: 1000}

func sample(t *testing.T, calls []speech.Call) []speech.Call {
	t.Helper()
	got, err := small.Sample(t.Context(), model.InMemory(slices.Concat(calls...)))
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func restaurantCalls(n int, novelty float64) (calls []speech.Call) {
	caller := synthetic.NewCaller(1)
	caller.Novelty = novelty
	for range n {
		calls = append(calls, caller.Call())
	}
	return calls
}

func TestASampleIsBoundedWholeAndIndependentOfOrder(t *testing.T) {
	calls := restaurantCalls(1500, 0.5) // with more words than are tracked
	whole := make(map[string]int)
	for i := range 300 {
		calls = append(calls, speech.Call{{Text: fmt.Sprint("no call ", i%7)}})
	}
	for _, call := range calls {
		whole[call[0].Call] = len(call)
	}
	want := sample(t, calls)
	if n := len(slices.Concat(want...)); n < small.Base-20 || n > small.Base+small.Extra {
		t.Errorf("%d utterances", n)
	}
	for _, call := range want {
		if len(call) != whole[call[0].Call] {
			t.Errorf("a call has %d of its %d turns", len(call), whole[call[0].Call])
		}
	}
	var turns []speech.Call // each on its own, so that calls interleave and their turns come in any order
	for _, u := range slices.Concat(calls...) {
		turns = append(turns, speech.Call{u})
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(turns), reflect.Swapper(turns))
	if got := sample(t, turns); !reflect.DeepEqual(got, want) {
		t.Error("shuffling the corpus changed the sample")
	}
}

func TestANewTopicIsSampledAmongMany(t *testing.T) {
	calls := restaurantCalls(3000, 0)
	for i := range 6 {
		calls = append(calls, speech.Call{{Call: fmt.Sprint("flight", i), Text: "a flight to lisbon"}})
	}
	got := slices.DeleteFunc(sample(t, calls), func(call speech.Call) bool { return !strings.HasPrefix(call[0].Call, "flight") })
	if len(got) < 4 {
		t.Errorf("%d of the 6 calls about flights were sampled", len(got))
	}
}

func TestOneEndlessCallIsSampledInParts(t *testing.T) {
	endless := slices.Concat(restaurantCalls(1500, 0)...)
	for i := range endless {
		endless[i].Call = "default"
	}
	if got := sample(t, []speech.Call{endless}); len(got) < 2 || len(slices.Concat(got...)) > small.Base+small.Extra {
		t.Errorf("%d utterances in %d parts", len(slices.Concat(got...)), len(got))
	}
}

func TestCommonAnswersKeepTheirShareAmongCountlessOthers(t *testing.T) {
	var turns []speech.Call
	for i := range 20 * small.Calls {
		turns = append(turns, speech.Call{{Text: fmt.Sprint("word", i)}}, speech.Call{{Text: "yes"}})
	}
	got := sample(t, turns)
	yes := len(slices.DeleteFunc(slices.Clone(got), func(call speech.Call) bool { return len(call) != 1 || call[0].Text != "yes" }))
	if len(got) < small.Base || yes < 4*len(got)/10 || yes > 6*len(got)/10 {
		t.Errorf("%d of %d are the answer that half of the callers gave", yes, len(got))
	}
}
