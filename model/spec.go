package model

import (
	"fmt"
	"slices"
	"strings"
)

// A Kind is a family of models.
type Kind string

// The kinds. All but Discover rank FrameNet's frames, as the papers do.
const (
	Discover  Kind = "discover"
	Frequency Kind = "frequency"
	KMeans    Kind = "kmeans"
	Spectral  Kind = "spectral"
	RepSim    Kind = "repsim"
	NeiSim    Kind = "neisim"
	Fusion    Kind = "fusion"
)

// Default is the model that is used when none is named.
const Default = Discover

// Kinds lists the kinds, for messages and help.
func Kinds() []Kind { return []Kind{Discover, Frequency, KMeans, Spectral, RepSim, NeiSim, Fusion} }

func (k Kind) usesVectors() bool { return k != Frequency && !k.Clusters() }

// A Spec is a model's name, understood: one ranking, or several that vote.
type Spec struct {
	Name   string
	Voters []Voter
}

// A Voter is one ranking.
type Voter struct {
	Kind Kind   // never Fusion
	Set  int    // which vector set, if the kind uses any
	Name string // such as neisim:glove
}

// A SpecError says that a model's name cannot be understood.
type SpecError struct{ Reason string }

func (e *SpecError) Error() string { return e.Reason }

// Parse understands a model's name, given the names of the vector sets that are
// loaded. The empty name is the default model.
func Parse(name string, sets []string) (Spec, error) {
	if name = strings.TrimSpace(name); name == "" {
		name = string(Default)
	}
	spec := Spec{Name: name}
	for part := range strings.SplitSeq(name, ",") {
		voters, err := parseVoters(strings.TrimSpace(part), sets)
		if err != nil {
			return Spec{}, err
		}
		for _, voter := range voters {
			if !slices.Contains(spec.Voters, voter) {
				spec.Voters = append(spec.Voters, voter)
			}
		}
	}
	if spec.Has(Discover) && len(spec.Voters) > 1 {
		return Spec{}, &SpecError{"discover cannot vote in a list: its slots are not the other models' frames"}
	}
	return spec, nil
}

func parseVoters(part string, sets []string) ([]Voter, error) {
	kindName, setName, named := strings.Cut(part, ":")
	kind, set := Kind(strings.ToLower(kindName)), max(0, slices.Index(sets, setName))
	switch {
	case !slices.Contains(Kinds(), kind):
		return nil, &SpecError{fmt.Sprintf("there is no model %q; the models are %s", kindName, join(Kinds()))}
	case named && !kind.usesVectors():
		return nil, &SpecError{fmt.Sprintf("%s uses no vectors: leave out %q", kind, ":"+setName)}
	case named && sets[set] != setName:
		return nil, &SpecError{fmt.Sprintf("no vector set %q is loaded; --vectors has given %s", setName, join(sets))}
	case !kind.usesVectors():
		return []Voter{{Kind: kind, Name: string(kind)}}, nil
	}
	voter := func(kind Kind, set int) Voter { return Voter{kind, set, string(kind) + ":" + sets[set]} }
	if kind != Fusion {
		return []Voter{voter(kind, set)}, nil
	}
	var voters []Voter
	for i := range sets {
		if !named || i == set {
			voters = append(voters, voter(RepSim, i), voter(NeiSim, i))
		}
	}
	return voters, nil
}

// Has reports whether any voter is of one of the kinds.
func (s Spec) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(s.Voters, func(v Voter) bool { return slices.Contains(kinds, v.Kind) })
}

func join[S ~string](names []S) string {
	var all []string
	for _, name := range names {
		all = append(all, string(name))
	}
	return strings.Join(all, ", ")
}
