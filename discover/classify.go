package discover

import (
	"math"
	"slices"
)

// A sorter puts a rare or unseen term in the class that it fits best, by where
// it stands, its form and its meaning.
type sorter struct {
	p       *Params
	classes []int // those with enough values to take more
	bayes   *bayes
	sums    []vector // of the members' meanings
	squares []float64
}

const (
	fewestMembers = 2
	mostOpen      = 64 // classes that can take new values
)

// profile gives a term's features, with each view scaled down as if it had few mentions.
func (t *term) profile(p *Params) bag {
	var all bag
	weights := [views]float64{1, p.SortSystem, p.SortPrompt, p.SortForm}
	for v, view := range t.views {
		seen := float64(t.seen[v])
		scale := float32(weights[v] * math.Sqrt(min(seen, 9)) / seen)
		for _, f := range view {
			if scale > 0 {
				all.add(scale*f.weight, f.feature)
			}
		}
	}
	return all
}

// sortTerms numbers the clusters as classes, and then moves each rare term to the class that fits it.
func sortTerms(terms []*term, profiles []bag, clusters [][]*term, p *Params) [][]*term {
	for _, t := range terms {
		t.class = noClass
	}
	for class, members := range clusters {
		for _, t := range members {
			t.class = class
		}
	}
	s := newSorter(terms, profiles, p)
	scores := make([]float64, len(s.classes))
	sorted := make([][]*term, len(clusters))
	for i, t := range terms {
		if float64(t.count) < p.RareTerm && !t.kin {
			own := slices.Index(s.classes, t.class)
			if class := s.best(scores, profiles[i], t, true, own); class != noClass || own != noClass || t.count < fewestMentions {
				t.class = class
			}
		}
		if t.class == noClass && t.count >= fewestMentions {
			t.class, sorted = len(sorted), append(sorted, nil)
		}
		if t.class != noClass {
			sorted[t.class] = append(sorted[t.class], t)
		}
	}
	return sorted
}

func newSorter(terms []*term, profiles []bag, p *Params) *sorter {
	sizes := tally[int]{}
	for _, t := range terms {
		if t.class != noClass {
			sizes[t.class]++
		}
	}
	classes := slices.DeleteFunc(sizes.ranked(), func(class int) bool { return sizes[class] < fewestMembers })
	classes = classes[:min(len(classes), mostOpen)]
	s := &sorter{p: p, classes: classes, bayes: newBayes(len(classes), p.SortSmoothing), sums: make([]vector, len(classes))}
	for i, t := range terms {
		own := slices.Index(classes, t.class)
		s.bayes.learn(own, profiles[i])
		if own != noClass {
			s.sums[own] = s.sums[own].plus(1, t.meaning)
		}
	}
	for _, sum := range s.sums {
		s.squares = append(s.squares, sum.dot(sum))
	}
	return s
}

// best gives the class for a term, or noClass. Own is the index in s.classes of the class that it was learnt in.
func (s *sorter) best(scores []float64, profile bag, t *term, learnt bool, own int) int {
	meaning := t.meaning
	s.bayes.evidence(scores, profile, learnt, own)
	best, highest := noClass, s.p.SortFloor
	for i, class := range s.classes {
		size := s.bayes.sizes[i]
		dot, square := meaning.dot(s.sums[i]), s.squares[i]
		if i == own {
			size--
			if meaning != nil {
				dot, square = dot-1, square-2*dot+1
			}
		}
		cosine := dot / math.Sqrt(max(square, 1e-3))
		if meaning == nil {
			cosine = s.p.SortUnknown
		}
		if score := s.p.SortContext*scores[i] + s.p.SortMeaning*cosine + math.Log(size); score > highest {
			best, highest = class, score
		}
	}
	return best
}
