package eval

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"slotd/index"
	"slotd/model"
	"slotd/rank"
	"slotd/speech"
)

// options gives the models of those names, on the builtin vectors.
func options(t *testing.T, names ...string) Options {
	t.Helper()
	sets, err := model.OpenSets(t.Context(), index.Library{}.Load, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { sets.Close() })
	o := Options{Config: model.Config{Sets: sets, Params: rank.Defaults()}}
	for _, name := range names {
		spec, err := model.Parse(name, sets.Names())
		if err != nil {
			t.Fatal(err)
		}
		o.Models = append(o.Models, spec)
	}
	return o
}

func evaluate(t *testing.T, c *Corpus, o Options) *Report {
	t.Helper()
	report, err := Evaluate(t.Context(), c, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestReplayEqualsInductionOnTheResampledCalls(t *testing.T) {
	vocabulary := strings.Fields("cheap costly free rice soup tea indian french north south hotel pub want buy walk run gastropub")
	random := rand.New(rand.NewPCG(1, 2))
	var lines string
	for turn := range 40 {
		pick := func() string { return vocabulary[random.IntN(len(vocabulary))] }
		lines += fmt.Sprintf(`{"call": %d, "text": "%s or %s", "requests": ["x"]}`+"\n", turn/2, pick(), pick())
	}
	c, o := read(t, lines), options(t, append(PapersModels(), "spectral,neisim")...)
	var settings []setting
	for i, spec := range o.Models {
		// With one cluster a resample's clusters are the corpus's, as the replay takes them to be.
		params := o.Config.Params
		params.Alpha, params.N, params.K = 0.6, 5+40*i, 1
		settings = append(settings, setting{spec, params})
	}
	replay, err := newReplay(t.Context(), c, o.Config.Sets, settings)
	if err != nil {
		t.Fatal(err)
	}
	player := replay.player()
	for number := range 3 {
		var utterances []speech.Utterance
		for turn, times := range c.Resample(number) {
			utterances = append(utterances, slices.Repeat(c.utterances[turn:turn+1], times)...)
		}
		for i, got := range player.rankings(c.draw(number)) {
			want, err := induce(t.Context(), utterances, settings[i], o.Config)
			if err != nil || !slices.Equal(got, want.Ranking) {
				t.Errorf("%s on resample %d: %v, want %v (%v)", settings[i].spec.Name, number, got, want.Ranking, err)
			}
		}
	}
}

// twoFrames gives parsed calls in which Mixed is commoner than Alike, by 3 to 2.
// Alike has one filler, so h = 1. Mixed has three with no neighbour in common, so
// h = 1/3. Alike leads once α·ln 3 > (1 − α)·ln 1.5, which is from α = 0.27 on.
func twoFrames(t *testing.T, name, labelled string) *Corpus {
	t.Helper()
	var lines string
	for call := range 40 {
		for _, filler := range []string{"soup", "soup", "carburettor", "jealous", "tuesday"} {
			frame, slots := "Mixed", ""
			if filler == "soup" {
				frame = "Alike"
			}
			if frame == labelled {
				slots = fmt.Sprintf(`{"slot": "x", "value": %q}`, filler)
			}
			lines += fmt.Sprintf(`{"call": "%s%d", "text": "%s %s", "frames": [{"frame": %q, "filler": %q}], "slots": [%s]}`+"\n",
				name, call, name, filler, frame, filler, slots)
		}
	}
	return read(t, lines)
}

func TestSearchFollowsTheDevelopmentPartAlone(t *testing.T) {
	o := options(t, "frequency", "neisim")
	o.Search, o.Resamples = NewSearch(twoFrames(t, "early", "Alike")), LeastResamples
	for labelled, want := range map[string]float64{"Alike": 1, "Mixed": 0.5} {
		report := evaluate(t, twoFrames(t, "late", labelled), o)
		got, gain := report.Models[1], report.Differences[0].Scores[AP]
		if got.Settings() != "α 0.3, N 100" || len(got.Trials) != 55 || got.Scores[AP].Value != want {
			t.Errorf("with %s labelled in the test: %s after %d trials, AP %v", labelled, got.Settings(), len(got.Trials), got.Scores[AP].Value)
		}
		if difference := 2*want - 1.5; gain.Value != difference || *gain.Interval != (Interval{difference, difference}) {
			t.Errorf("with %s labelled in the test: a gain of %v, %v", labelled, gain.Value, gain.Interval)
		}
	}
	if _, err := Evaluate(t.Context(), o.Search.Development, o); !errors.Is(err, errOverlap) {
		t.Errorf("searching on the test part: %v", err)
	}
}

func TestDiscoverHasNoIntervalForThePapersAP(t *testing.T) {
	o := options(t, "frequency", "discover")
	o.Mapping, o.Resamples, o.Search = mappingOf(t, "Alike,x"), LeastResamples, NewSearch(twoFrames(t, "b", "Alike"))
	report := evaluate(t, twoFrames(t, "a", "Alike"), o)
	frames, discovered := report.Models[0], report.Models[1]
	if frames.Scores[AP].Interval == nil || discovered.Scores[APFHard].Interval == nil || discovered.Trials != nil ||
		discovered.Scores[AP].Interval != nil || report.Differences[0].Scores[AP].Interval != nil {
		t.Errorf("%+v", report)
	}
}

func TestReportsAreRepeatable(t *testing.T) {
	c, o := twoFrames(t, "a", "Alike"), options(t, "spectral", "repsim")
	o.Mapping, o.Resamples = mappingOf(t, "Alike,x"), LeastResamples
	o.Search = NewSearch(twoFrames(t, "b", "Alike"))
	first := evaluate(t, c, o)
	if !reflect.DeepEqual(first, evaluate(t, c, o)) || first.Models[1].Scores[APFHard].Value != 1 {
		t.Errorf("%+v", first)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Evaluate(ctx, c, o); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
