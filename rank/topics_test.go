package rank

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"slotd/speech"
)

// contextsOf takes each word in capitals to evoke a frame of that name.
func contextsOf(texts ...string) *Contexts {
	c := new(Contexts)
	for _, text := range texts {
		var frames []speech.Frame
		for word := range strings.FieldsSeq(text) {
			if word != strings.ToLower(word) {
				frames = append(frames, speech.Frame{Name: word})
			}
		}
		c.Add(text, frames)
	}
	return c
}

// chatter is utterances that each keep to one of three vocabularies: A a0 a1 and so on.
func chatter(random *rand.Rand, n int) (texts []string) {
	for range n {
		topic := 'a' + rune(random.IntN(3))
		text := strings.ToUpper(string(topic))
		for word := range 12 {
			if random.IntN(10) < 7 {
				text += fmt.Sprintf(" %c%d", topic, word)
			}
		}
		texts = append(texts, text, text[:random.IntN(2)*len(text)])
	}
	return texts
}

var methods = map[string]func(*Contexts, context.Context, Params) (*Topics, error){
	"kmeans": (*Contexts).KMeans, "spectral": (*Contexts).Spectral,
}

func TestNearestEqualsThePapersDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	texts := append(chatter(random, 30), "rare", "rare", "rarer a1", "odd pair", "odd pair", "b2 b2 twice")
	c := contextsOf(texts...)
	var features [][]float64 // a 0 or 1 for each utterance, as the paper has it
	for _, word := range slices.Sorted(slices.Values(c.words.names)) {
		feature := make([]float64, len(texts))
		for i, text := range texts {
			if slices.Contains(strings.Fields(strings.ToLower(text)), word) {
				feature[i] = 1
			}
		}
		features = append(features, feature)
	}
	const n = 15
	links, err := nearest(t.Context(), c.features(c.order()), n)
	if err != nil {
		t.Fatal(err)
	}
	for word, list := range links {
		var all []float64
		for _, other := range features {
			all = append(all, floats.Distance(features[word], other, 1)) // the square of Euclid's, for 0 and 1
		}
		want := slices.Sorted(slices.Values(all))[1 : n+1]
		for i := range want {
			if l := list[i]; math.Abs(l.square-want[i]) > 1e-9 || all[l.word] != want[i] || int(l.word) == word {
				t.Fatalf("word %d: neighbours %v, want squared distances %v", word, list, want)
			}
		}
	}
}

// Words 0 and 1 name each other at Dist² = 1, and 2 names 1 at Dist² = 4. So Σ²
// is 2, A₀₁ = e^(−1/4) and A₁₂ = e^−1. The degrees are A₀₁, A₀₁ + A₁₂ and A₁₂.
func TestAffinityAndNormalisation(t *testing.T) {
	graph := heatKernel([][]link{{{1, 1}}, {{0, 1}}, {{1, 4}}})
	a, b := math.Exp(-0.25), math.Exp(-1)
	if got := dense(graph).RawMatrix().Data; !floats.EqualApprox(got, []float64{0, a, 0, a, 0, b, 0, b, 0}, 1e-12) {
		t.Errorf("A is %v", got)
	}
	normaliseByDegree(graph)
	a, b = a/math.Sqrt(a*(a+b)), b/math.Sqrt(b*(a+b))
	if got := dense(graph).RawMatrix().Data; !floats.EqualApprox(got, []float64{0, a, 0, a, 0, b, 0, b, 0}, 1e-12) {
		t.Errorf("normalised, it is %v", got)
	}
}

func TestClustersAreTheVocabularies(t *testing.T) {
	c, p := contextsOf(chatter(rand.New(rand.NewPCG(7, 8)), 200)...), Defaults()
	p.K = 3
	for name, method := range map[string]func(context.Context, *sparse, Params) ([]int32, error){"kmeans": kMeans, "spectral": spectral} {
		clusters, err := method(t.Context(), c.features(c.order()), p)
		if err != nil {
			t.Fatal(err)
		}
		// In alphabetical order, each vocabulary is a run of 13 words.
		first := []int32{clusters[0], clusters[13], clusters[26]}
		slices.Sort(first)
		if runs := slices.Compact(slices.Clone(clusters)); len(runs) != 3 || !slices.Equal(first, []int32{0, 1, 2}) {
			t.Errorf("%s: %v", name, clusters)
		}
	}
}

// With F and p in one cluster and G and q in the other, F's three utterances have
// the cluster vectors (2, 0), (2, 0) and (3, 4). The cosines of the three pairs are
// 1, 0.6 and 0.6, each counted both ways: h(F) = 4.4/9. G has one utterance and no
// pair. Of five mentions F has four, so at α = 0.5, w(F) = ln 0.8 + 0.5 ln (4.4/9).
func TestCoherenceAndWeightOf2013(t *testing.T) {
	c := contextsOf("F p", "p p", "F p", "F F p G q q q, [noise]")
	topics := c.topics(c.order(), []int32{0, 1, 0, 1}, 2)
	list := ByWeight2013(topics.Candidates(nil), 0.5)
	if f := list[0]; f.Count != 4 || math.Abs(f.Score-(math.Log(0.8)+0.5*math.Log(4.4/9))) > 1e-12 {
		t.Errorf("F: %+v", f)
	}
	if g := list[1]; g.Name != "G" || g.Coherence != 0 {
		t.Errorf("G: %+v", g)
	}
	// Four times the first utterance alone: twelve pairs of cosine 1, over 16.
	if list = ByWeight2013(topics.Candidates([]int64{4, 0, 0}), 0.5); len(list) != 1 || list[0].Coherence != 0.75 {
		t.Errorf("resampled: %+v", list)
	}
}

func TestOrderAndCoresDoNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	texts := chatter(random, 60)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, method := range methods {
		var first []Candidate
		for cores := 1; cores <= 3; cores++ {
			runtime.GOMAXPROCS(cores)
			random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
			topics, err := method(contextsOf(texts...), t.Context(), Defaults())
			if err != nil {
				t.Fatal(err)
			}
			if got := topics.Candidates(nil); first == nil {
				first = got
			} else if len(got) != 3 || !reflect.DeepEqual(got, first) {
				t.Errorf("%s: %v, and before that %v", name, got, first)
			}
		}
	}
}

// Tiny corpora have fewer words than clusters, equal words and isolated ones.
func TestTinyCorpora(t *testing.T) {
	corpora := [][]string{{}, {""}, {"?"}, {"A"}, {"A", "A"}, {"A b c d"}, {"A", "B"}}
	random := rand.New(rand.NewPCG(11, 12))
	for range 60 {
		var texts []string
		for range 1 + random.IntN(25) {
			text := fmt.Sprintf("A%d w%d", random.IntN(15), random.IntN(30))
			texts = append(texts, slices.Repeat([]string{text}, 1<<(random.IntN(4)*random.IntN(4)))...)
		}
		corpora = append(corpora, texts)
	}
	for name, method := range methods {
		for _, texts := range corpora {
			topics, err := method(contextsOf(texts...), t.Context(), Defaults())
			if err != nil {
				t.Fatalf("%s on %q: %v", name, slices.Compact(texts), err)
			}
			for _, c := range topics.Candidates(nil) {
				if !(c.Coherence >= 0 && c.Coherence < 1) {
					t.Errorf("%s on %q: %+v", name, slices.Compact(texts), c)
				}
			}
		}
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, method := range methods {
		if _, err := method(contextsOf("A b", "b c"), ctx, Defaults()); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
