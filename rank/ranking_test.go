package rank

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func names(list []Ranked) string {
	var all []string
	for _, r := range list {
		all = append(all, r.Name)
	}
	return strings.Join(all, " ")
}

// Of ten mentions, a has five and h = 0.1, b has four and h = 0.8, and c has one
// and no vector. At α = 0.2:
//
//	w(a) = 0.8 ln 0.5 + 0.2 ln 0.1   = −1.0150
//	w(b) = 0.8 ln 0.4 + 0.2 ln 0.8   = −0.7777
//	w(c) = 0.8 ln 0.1 + 0.2 ln 0.001 = −3.2236
func TestByWeight(t *testing.T) {
	candidates := []Candidate{{"c", 1, 0}, {"a", 5, 0.1}, {"gone", 0, 1}, {"b", 4, 0.8}}
	list := ByWeight(candidates, 0.2)
	if names(list) != "b a c" {
		t.Fatalf("order is %s", names(list))
	}
	for i, want := range []float64{-0.7777, -1.0150, -3.2236} {
		if r := list[i]; math.Abs(r.Score-want) > 1e-4 || r.Score != r.FrequencyTerm+r.CoherenceTerm {
			t.Errorf("%+v, want score %v", r, want)
		}
	}
	if list = ByFrequency(candidates); names(list) != "a b c" || list[0].Score != math.Log(0.5) {
		t.Errorf("by frequency: %+v", list)
	}
}

func TestTiesGoByName(t *testing.T) {
	if got := names(ByWeight([]Candidate{{"b", 2, -1}, {"c", 2, 0}, {"a", 2, 1e-9}}, 0.5)); got != "a b c" {
		t.Errorf("order is %s", got)
	}
}

// a stands 1st, 3rd and 2nd (mean 2); b 2nd, 1st and 1st (4/3); c 3rd, 2nd and
// after the end of the last list (8/3).
func TestFuse(t *testing.T) {
	list := func(order ...string) (ranked []Ranked) {
		for _, name := range order {
			ranked = append(ranked, Ranked{Name: name})
		}
		return ranked
	}
	fused := Fuse(list("a", "b", "c"), list("b", "c", "a"), list("b", "a"))
	if names(fused) != "b a c" || fused[1].Score != -2 || !slices.Equal(fused[2].Positions, []int{3, 2, 3}) {
		t.Errorf("%+v", fused)
	}
}

func TestValidate(t *testing.T) {
	if err := Defaults().Validate(); err != nil {
		t.Error(err)
	}
	for want, change := range map[string]func(*Params){
		"alpha is NaN":     func(p *Params) { p.Alpha = math.NaN() },
		"alpha is 1.5":     func(p *Params) { p.Alpha = 1.5 },
		"neighbours is 0":  func(p *Params) { p.N = 0 },
		"clusters is 9999": func(p *Params) { p.K = 9999 },
	} {
		p := Defaults()
		change(&p)
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
