package discover

import (
	"math"
	"slices"

	"slotd/internal/parallel"
)

// A cluster is lexemes that are taken to be of one class, while clusters are being joined.
type cluster struct {
	members []*lexeme // nil once it has joined another
	mentions
	regions [regions]int // its members of each
	nearest partner
}

// A partner is a cluster that is alike enough to join, or noClass.
type partner struct {
	cluster int
	margin  float64
}

// A linkage judges pairs of clusters, by their numbers.
type linkage interface {
	// margin is above 0 if the two should join. It may give anything lower for a pair that cannot beat rival.
	margin(a, b int, rival float64) float64
	// join pools the evidence of b with that of a.
	join(a, b int)
}

// clusters has one for each group that clustering started from.
type clusters []cluster

func newClusters(groups []*group) clusters {
	cs := make(clusters, len(groups))
	for i, g := range groups {
		cs[i].members = slices.Clip(g.members)
		for _, x := range g.members {
			cs[i].add(x.mentions)
			cs[i].regions[x.region]++
		}
	}
	return cs
}

// agglomerate joins the two most alike clusters, again and again, and gives the members of those that remain.
func (cs clusters) agglomerate(l linkage) [][]*lexeme {
	inParallel(len(cs), func(i int) { cs.findNearest(i, l) })
	var stale []int
	for a := cs.keenest(); a != noClass; a = cs.keenest() {
		b := cs[a].nearest.cluster
		a, b = min(a, b), max(a, b)
		cs[a].absorb(&cs[b])
		l.join(a, b)
		stale = stale[:0]
		for i := range cs {
			if n := cs[i].nearest.cluster; i == a || n == a || n == b {
				stale = append(stale, i)
			}
		}
		parallel.Stretches(len(stale), func(from, to int) {
			for _, i := range stale[from:to] {
				cs.findNearest(i, l)
			}
		})
	}
	var joined [][]*lexeme
	for _, c := range cs {
		if c.members != nil {
			joined = append(joined, c.members)
		}
	}
	return joined
}

// keenest gives the cluster whose partner has the widest margin, or noClass.
func (cs clusters) keenest() int {
	best, highest := noClass, math.Inf(-1)
	for i := range cs {
		if n := cs[i].nearest; n.cluster != noClass && n.margin > highest {
			best, highest = i, n.margin
		}
	}
	return best
}

func (cs clusters) findNearest(a int, l linkage) {
	best := partner{cluster: noClass}
	for b := range cs {
		if b == a || cs[b].members == nil {
			continue
		}
		if m := l.margin(a, b, best.margin); m > best.margin && !cs[a].outranks(&cs[b]) && !cs[b].outranks(&cs[a]) {
			best = partner{b, m}
		}
	}
	cs[a].nearest = best
}

func (c *cluster) absorb(other *cluster) {
	c.members = append(c.members, other.members...)
	c.add(other.mentions)
	for r, n := range other.regions {
		c.regions[r] += n
	}
	other.members, other.nearest.cluster = nil, noClass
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
