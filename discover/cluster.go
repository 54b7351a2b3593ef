package discover

import (
	"math"
	"slices"
)

// A clustering joins the two most alike clusters, again and again.
type clustering struct {
	blend    *Blend
	clusters []cluster
	meaning  *likeness
	sparse   [views]*likeness
	order    matrix // how often a came before b in an utterance, less how often after
}

type cluster struct {
	members []*lexeme // nil once it has joined another
	count   int
	regions [regions]int // its members of each
	nearest partner
}

// A partner is a cluster that is alike enough to join, or noClass.
type partner struct {
	cluster    int
	similarity float64
}

// contextDoubt is the number of mentions at which their contexts are half trusted.
const contextDoubt = 5

// clusterLexemes joins the sets of lexemes that callers use alike. It leaves out those that are said too seldom.
func clusterLexemes(c *corpus, sets [][]*lexeme, blend *Blend) [][]*lexeme {
	groups := poolGroups(sets)
	g := clustering{blend: blend, meaning: meaningLikeness(groups, blend.Pooling), clusters: make([]cluster, len(groups))}
	inParallel(views+1, func(view int) {
		switch view {
		case views:
			g.order = orderOf(c, groups)
		case formView:
			g.sparse[view] = sparseLikeness(groups, view, 0, blend.Pooling)
		default:
			g.sparse[view] = sparseLikeness(groups, view, contextDoubt, blend.Pooling)
		}
	})
	for i, group := range groups {
		g.clusters[i] = cluster{members: slices.Clip(group.members), count: group.count}
		for _, x := range group.members {
			g.clusters[i].regions[x.region]++
		}
	}
	g.run()
	var joined [][]*lexeme
	for _, cl := range g.clusters {
		if cl.members != nil {
			joined = append(joined, cl.members)
		}
	}
	return joined
}

func orderOf(c *corpus, groups []*group) matrix {
	const reach = 8 // lexemes apart; it bounds the cost of a very long utterance
	places := map[key]int{}
	for i, g := range groups {
		for _, x := range g.members {
			places[x.key] = i
		}
	}
	order := newMatrix(len(groups))
	var earlier []int
	for _, t := range c.turns {
		earlier = earlier[:0]
		for _, u := range t.said.units {
			if !u.content {
				continue
			}
			if b, ok := places[u.key]; ok {
				for _, a := range earlier[max(0, len(earlier)-reach):] {
					order.row(a)[b]++
					order.row(b)[a]--
				}
				earlier = append(earlier, b)
			}
		}
	}
	return order
}

func (g *clustering) run() {
	inParallel(len(g.clusters), g.findNearest)
	for {
		a, highest := noClass, math.Inf(-1)
		for i := range g.clusters {
			if n := g.clusters[i].nearest; n.cluster != noClass && n.similarity > highest {
				a, highest = i, n.similarity
			}
		}
		if a == noClass {
			return
		}
		b := g.clusters[a].nearest.cluster
		a, b = min(a, b), max(a, b)
		g.join(a, b)
		for i := range g.clusters {
			if n := g.clusters[i].nearest.cluster; i == a || n == a || n == b {
				g.findNearest(i)
			}
		}
	}
}

func (g *clustering) findNearest(a int) {
	best := partner{noClass, g.blend.Alike}
	for b := range g.clusters {
		if b == a || g.clusters[b].members == nil {
			continue
		}
		if s := g.support(a, b); s > best.similarity {
			if s -= g.objection(a, b); s > best.similarity {
				best = partner{b, s}
			}
		}
	}
	g.clusters[a].nearest = best
}

func (g *clustering) join(a, b int) {
	x, y := &g.clusters[a], &g.clusters[b]
	x.members, x.count = append(x.members, y.members...), x.count+y.count
	for r, n := range y.regions {
		x.regions[r] += n
	}
	y.members, y.nearest.cluster = nil, noClass
	g.order.fold(a, b, -1)
	g.meaning.join(a, b)
	for _, l := range g.sparse {
		l.join(a, b)
	}
}

// support is the mean cosine in the views that every log has, each as far as it
// is trusted. What the system says, where it is known, then adds or takes away.
func (g *clustering) support(a, b int) float64 {
	const indifferent = 0.3 // the cosine at which the system's words say nothing
	meaning, meaningTrust := g.meaning.compare(a, b)
	caller, callerTrust := g.sparse[callerView].compare(a, b)
	form, formTrust := g.sparse[formView].compare(a, b)
	system, systemTrust := g.sparse[systemView].compare(a, b)
	prompt, promptTrust := g.sparse[promptView].compare(a, b)
	callerTrust, formTrust = g.blend.Caller*callerTrust, g.blend.Form*formTrust
	mean := (meaning*meaningTrust + caller*callerTrust + form*formTrust) / (meaningTrust + callerTrust + formTrust + 1e-9)
	return mean + g.blend.System*systemTrust*(system-indifferent) + g.blend.Prompt*promptTrust*(prompt-indifferent)
}

// objection is what speaks against joining two clusters that are alike.
func (g *clustering) objection(a, b int) float64 {
	const long = 30 // members, at which a list counts as half long
	x, y := &g.clusters[a], &g.clusters[b]
	if x.outranks(y) || y.outranks(x) {
		return math.Inf(1)
	}
	// Values of one slot take each other's place, or come in either order.
	together := math.Abs(g.order.at(a, b)) / float64(min(x.count, y.count)+contextDoubt)
	// Two long lists have sure centres, so a difference between them is no chance.
	meaning, _ := g.meaning.compare(a, b)
	shorter := min(len(x.members), len(y.members))
	return g.blend.Together*min(together, 1) + g.blend.Large*max(0, 1-meaning)*ratio(shorter, shorter+long)
}

// outranks reports whether c is a list of countries, or of states, and other a list of something else.
func (c *cluster) outranks(other *cluster) bool {
	const list = 8
	for r := country; r < regions; r++ {
		share := ratio(c.regions[r], len(c.members))
		if c.regions[r] >= list && share > 0.25 && len(other.members) >= list/2 && ratio(other.regions[r], len(other.members)) < share/3 {
			return true
		}
	}
	return false
}
