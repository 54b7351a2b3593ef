package discover

import "math"

// A seeding is the linkage of single lexemes. It compares two clusters by the cosine of their mean pair of members.
type seeding struct {
	clusters
	p       *Seeding
	meaning *likeness
	sparse  [views]*likeness
	order   matrix
}

// contextDoubt is the number of mentions at which their contexts are half trusted.
const contextDoubt = 5

// seedClasses joins the lexemes that callers plainly use alike. It leaves out those that are said too seldom.
func seedClasses(c *corpus, lexemes []*lexeme, p *Seeding) [][]*lexeme {
	groups := poolGroups(seedGroups(lexemes))
	s := &seeding{clusters: newClusters(groups), p: p, meaning: meaningLikeness(groups, p.Pooling)}
	inParallel(views+1, func(view int) {
		switch view {
		case views:
			s.order = newMatrix(len(groups))
			meetings{order: s.order}.count(c, groups)
		case formView:
			s.sparse[view] = sparseLikeness(groups, view, 0, p.Pooling)
		default:
			s.sparse[view] = sparseLikeness(groups, view, contextDoubt, p.Pooling)
		}
	})
	return s.agglomerate(s)
}

func (s *seeding) join(a, b int) {
	s.order.fold(a, b, -1)
	s.meaning.join(a, b)
	for _, l := range s.sparse {
		l.join(a, b)
	}
}

func (s *seeding) margin(a, b int, rival float64) float64 {
	margin := s.support(a, b) - s.p.Alike
	if margin <= rival {
		return margin
	}
	return margin - s.objection(a, b)
}

// support is the mean cosine in the views that every log has, each as far as it
// is trusted. What the system says, where it is known, then adds or takes away.
func (s *seeding) support(a, b int) float64 {
	const indifferent = 0.3 // the cosine at which the system's words say nothing
	meaning, meaningTrust := s.meaning.compare(a, b)
	caller, callerTrust := s.sparse[callerView].compare(a, b)
	form, formTrust := s.sparse[formView].compare(a, b)
	system, systemTrust := s.sparse[systemView].compare(a, b)
	prompt, promptTrust := s.sparse[promptView].compare(a, b)
	callerTrust, formTrust = s.p.Caller*callerTrust, s.p.Form*formTrust
	mean := (meaning*meaningTrust + caller*callerTrust + form*formTrust) / (meaningTrust + callerTrust + formTrust + 1e-9)
	return mean + s.p.System*systemTrust*(system-indifferent) + s.p.Prompt*promptTrust*(prompt-indifferent)
}

// objection is what speaks against joining two clusters that are alike.
func (s *seeding) objection(a, b int) float64 {
	x, y := &s.clusters[a], &s.clusters[b]
	// Values of one slot take each other's place, or come in either order.
	together := math.Abs(s.order.at(a, b)) / float64(min(x.count, y.count)+contextDoubt)
	meaning, trust := s.meaning.compare(a, b)
	if trust == 0 {
		meaning = 1
	}
	return s.p.Together*min(together, 1) + s.p.Large*max(0, 1-meaning)*bothLong(x, y)
}

// bothLong nears 1 as the shorter of two lists grows. Long lists have sure centres, so a difference between them is no chance.
func bothLong(x, y *cluster) float64 {
	const halfLong = 30 // members
	shorter := min(len(x.members), len(y.members))
	return ratio(shorter, shorter+halfLong)
}
