package discover

import (
	"math"
	"slices"
)

// A sorter puts a rare or unseen lexeme in the class that it fits best, by where
// it stands, its form and its meaning.
type sorter struct {
	p     *Sorting
	open  []openClass
	bayes *bayes
}

// An openClass is one with enough members to take more.
type openClass struct {
	class   int
	size    int
	prior   float64 // the logarithm of that
	regions int     // members that are countries or states
	meaning vector  // the sum of the members'
	square  float64
}

const (
	mostOpen = 64
	// sideWeight is that of the other views, where the words around a lexeme have 1.
	sideWeight = 0.5
)

// profile gives a lexeme's features, with each view scaled down as if it had few mentions.
func (x *lexeme) profile() bag {
	const few = 9
	all := make(bag, 0, len(x.views[callerView])+len(x.views[formView])+len(x.views[systemView])+len(x.views[promptView]))
	for v, view := range x.views {
		scale := math.Sqrt(float64(min(x.seen[v], few))) / float64(x.seen[v])
		if v != callerView {
			scale *= sideWeight
		}
		for _, f := range view {
			all.add(float32(scale)*f.weight, f.feature)
		}
	}
	return all
}

// newSorter learns from the lexemes' present classes.
func newSorter(lexemes []*lexeme, profiles []bag, p *Sorting) *sorter {
	sizes := tally[int]{}
	for _, x := range lexemes {
		sizes[x.class]++
	}
	s := &sorter{p: p}
	for _, class := range sizes.ranked() {
		if class != noClass && sizes[class] > 1 && len(s.open) < mostOpen {
			s.open = append(s.open, openClass{class: class, size: sizes[class], prior: math.Log(float64(sizes[class]))})
		}
	}
	s.bayes = newBayes(len(s.open))
	for i, x := range lexemes {
		own := s.place(x.class)
		s.bayes.learn(own, profiles[i])
		if own != noClass {
			s.open[own].meaning = s.open[own].meaning.plus(1, x.meaning)
			s.open[own].regions += count(x.region != noRegion)
		}
	}
	s.bayes.settle()
	for i, c := range s.open {
		s.open[i].square = c.meaning.dot(c.meaning)
	}
	return s
}

// place gives the index of a class in s.open, or noClass.
func (s *sorter) place(class int) int {
	return slices.IndexFunc(s.open, func(c openClass) bool { return c.class == class })
}

// rate sets scores to how well x fits each open class. Own is as for bayes.evidence.
func (s *sorter) rate(scores []float64, x *lexeme, profile bag, own int) {
	const (
		unknown  = 0.27 // the cosine assumed for a word that the vectors lack
		outsider = 3    // the cost of joining a list of countries without being one
	)
	s.bayes.evidence(scores, profile, own)
	for i, c := range s.open {
		cosine, prior := unknown, c.prior
		if i == own {
			prior = math.Log(float64(c.size - 1))
		}
		if x.meaning != nil {
			dot, square := x.meaning.dot(c.meaning), c.square
			if i == own {
				dot, square = dot-1, square-2*dot+1
			}
			cosine = dot / math.Sqrt(max(square, 1e-3))
		}
		beside := 0
		for _, other := range x.beside {
			beside += count(other.class == c.class && other.count > x.count)
		}
		scores[i] = s.p.Context*scores[i] + s.p.Meaning*cosine + prior -
			s.p.Beside*ratio(beside, min(x.count, besideMentions)+1)
		if x.region == noRegion {
			scores[i] -= outsider * ratio(c.regions, c.size+10)
		}
	}
}

// best gives the class with the highest score, or noClass if none is good enough.
func (s *sorter) best(scores []float64) int {
	best, highest := noClass, s.p.Floor
	for i, score := range scores {
		if score > highest {
			best, highest = s.open[i].class, score
		}
	}
	return best
}

// sortLexemes numbers the clusters as classes, moves each rare lexeme to the
// class that fits it, and gives the members of each class, commonest first.
func sortLexemes(lexemes []*lexeme, profiles []bag, clusters [][]*lexeme, p Sorting) [][]*lexeme {
	for _, x := range lexemes {
		x.class = noClass
	}
	for class, members := range clusters {
		for _, x := range members {
			x.class = class
		}
	}
	fixed := map[key]bool{} // a variant of a frequent lexeme stays with it
	for _, x := range lexemes {
		if float64(x.count) >= p.Rare {
			fixed[x.family()] = true
		}
	}
	s := newSorter(lexemes, profiles, &p)
	choices := make([]int, len(lexemes))
	withWorkers(len(lexemes), func() func(int) {
		scores := make([]float64, len(s.open))
		return func(i int) {
			x := lexemes[i]
			if choices[i] = x.class; !fixed[x.family()] {
				s.rate(scores, x, profiles[i], s.place(x.class))
				choices[i] = s.best(scores)
			}
		}
	})
	classes := make([][]*lexeme, len(clusters))
	for i, x := range lexemes {
		if x.class = choices[i]; x.class == noClass && x.count >= fewestMentions {
			x.class, classes = len(classes), append(classes, nil)
		}
		if x.class != noClass {
			classes[x.class] = append(classes[x.class], x)
		}
	}
	return classes
}
