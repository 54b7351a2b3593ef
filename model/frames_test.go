package model_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"slotd/index"
	"slotd/internal/must"
	"slotd/model"
	"slotd/rank"
	"slotd/speech"
	"slotd/tally"
)

func builtin(t *testing.T) model.Config {
	sets := must.Get(model.OpenSets(context.Background(), index.Library{}.Load, nil, nil))
	t.Cleanup(func() { sets.Close() })
	return model.Config{Sets: sets, Params: rank.Defaults()}
}

func settle(frames *model.Frames, config model.Config, search model.Search, n int) {
	frames.SetNeighbors(0, search, must.Get(model.FindNeighbors(context.Background(), config.Sets[0], model.Exactly, frames.Wanted(0, search), n)))
}

func TestAnyOrderOfChangesEqualsARecount(t *testing.T) {
	config, random := builtin(t), rand.New(rand.NewPCG(1, 0))
	fillers := []string{"thai", "greek", "cheap", "north", "modern european", "zqxjv", "[number]", "phone", "pizza"}
	frames := model.NewFrames(config.Sets)
	var stored []speech.Utterance
	for round := range 12 {
		var delta tally.Delta
		for range random.IntN(30) {
			if len(stored) > 0 && random.IntN(12) < round {
				at := random.IntN(len(stored))
				delta.Add(stored[at].Frames[0].Name, stored[at].Frames[0].Filler, -1)
				stored = slices.Delete(stored, at, at+1)
			}
			f := speech.Frame{Name: fmt.Sprint("F", random.IntN(4)), Filler: fillers[random.IntN(len(fillers))]}
			delta.Add(f.Name, f.Filler, +1)
			stored = append(stored, speech.Utterance{Parsed: true, Frames: []speech.Frame{f}})
		}
		frames.Apply(delta)
		// A graph's answer, here a very poor one, must leave no trace.
		if settle(frames, config, model.ByGraph, 3); round%3 != 2 {
			continue
		}
		settle(frames, config, model.Exactly, config.Params.N)
		for _, name := range []string{"frequency", "repsim", "neisim", "fusion"} {
			spec := must.Get(model.Parse(name, config.Sets.Names()))
			live := frames.Snapshot().Rank(spec, config.Params.Alpha).Ranking(0)
			if batch := must.Get(model.Induce(t.Context(), model.InMemory(stored), spec, config)).Ranking(0); len(live.Slots) == 0 || !reflect.DeepEqual(live, batch) {
				t.Fatalf("round %d, %s: got %+v, want %+v", round, name, live, batch)
			}
		}
	}
}

// The slow, obvious form of equations 2 to 5, on the real vectors.
func TestCoherenceIsTheMeanOverPairs(t *testing.T) {
	config := builtin(t)
	fillers := []string{"thai", "vietnamese", "cheap", "modern european"}
	u := speech.Utterance{Parsed: true, Frames: []speech.Frame{{Name: "F", Filler: "zqxjv"}, {Name: "F", Filler: "[number]"}, {Name: "F", Filler: "thai"}}}
	described := map[string][]map[uint32]float64{}
	for _, filler := range fillers {
		u.Frames = append(u.Frames, speech.Frame{Name: "F", Filler: filler})
		vector, _ := config.Sets[0].Vector(filler)
		x, r := make(map[uint32]float64), make(map[uint32]float64)
		for i, value := range vector {
			x[uint32(i)] = float64(value)
		}
		for _, n := range must.Get(config.Sets[0].Exact(t.Context(), [][]float32{vector}, config.Params.N))[0] {
			r[n.Row] = float64(n.Similarity)
		}
		described["repsim"], described["neisim"] = append(described["repsim"], x), append(described["neisim"], r)
	}
	dot := func(a, b map[uint32]float64) (sum float64) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	}
	for name, vectors := range described {
		var want float64
		for _, a := range vectors {
			for _, b := range vectors {
				want += dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b)) / float64(len(vectors)*len(vectors))
			}
		}
		result := must.Get(model.Induce(t.Context(), model.InMemory([]speech.Utterance{u}), must.Get(model.Parse(name, config.Sets.Names())), config))
		if got := must.Get(result.Show("F", 0)).Terms[1].Value; math.Abs(got-want) > 1e-4 {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
