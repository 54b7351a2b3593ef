package model_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"slotd/model"
)

// FuzzParse holds that a name is refused with a reason, or gives voters whose own names mean the same.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"", "Discover:glove", "fusion", "fusion:glove, kmeans", "neisim:a:b,repsim", "frequency:glove", ","} {
		f.Add(seed)
	}
	sets := []string{"builtin", "glove", "a:b"}
	f.Fuzz(func(t *testing.T, name string) {
		spec, err := model.Parse(name, sets)
		if err != nil {
			if _, ok := errors.AsType[*model.SpecError](err); !ok {
				t.Errorf("%v is no SpecError", err)
			}
			return
		}
		var names []string
		for _, voter := range spec.Voters {
			names = append(names, voter.Name)
		}
		if again, err := model.Parse(strings.Join(names, ","), sets); err != nil || !slices.Equal(again.Voters, spec.Voters) {
			t.Errorf("%v came back as %v (error: %v)", spec.Voters, again.Voters, err)
		}
	})
}
