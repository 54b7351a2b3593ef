package model_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"slotd/discover"
	"slotd/index"
	"slotd/model"
	"slotd/speech"
)

func TestASpotterGivesWhatATaggerDoes(t *testing.T) {
	calls := restaurantCalls(300, 0.2)
	set, err := index.Library{}.Load(t.Context(), index.Builtin, nil)
	if err != nil {
		t.Fatal(err)
	}
	learnt, err := discover.Learn(t.Context(), calls[:150], set, discover.Defaults())
	if err != nil {
		t.Fatal(err)
	}
	turns, random := slices.Concat(calls...), rand.New(rand.NewPCG(1, 2))
	turns = append(turns, slices.Repeat([]speech.Utterance{{Text: "7"}, {Text: "zorbian"}}, 50)...)
	pick := func() speech.Utterance { return turns[random.IntN(len(turns))] }
	spotter, tagger := model.NewSpotter(learnt), learnt.NewTagger()
	for range 20_000 {
		u := speech.Utterance{Text: pick().Text, Prompt: pick().Prompt}
		switch random.IntN(3) {
		case 0:
			u.NBest = []speech.Hypothesis{{Text: u.Text}, {Text: pick().Text}}
		case 1:
			u.Parsed, u.Frames = true, []speech.Frame{{Name: "Origin", Filler: u.Text}}
		}
		if got, want := spotter.Tag(nil, &u), tagger.Tag(nil, &u); !slices.Equal(got, want) {
			t.Fatalf("%+v gives %v, want %v", u, got, want)
		}
	}
}
