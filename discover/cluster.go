package discover

import (
	"math"
	"slices"
)

// An item is where clustering starts: a frequent term, or rare terms that look
// alike and stand after the same word.
type item struct {
	terms   []*term
	count   int
	meaning vector  // the weighted sum of its terms'
	mass    float64 // the sum of those weights
	views   [views]bag
	seen    [views]int
}

const (
	mostItems      = 1500
	fewestMentions = 3
)

// seedGroups gives each frequent term a group of its own, and pools the rare ones that look alike.
func seedGroups(terms []*term) [][]*term {
	var groups [][]*term
	pools := map[key]int{}
	for _, t := range terms {
		k := t.cue.then(t.shape)
		_, varies := pools[t.family()]
		t.kin = varies && groups[pools[t.family()]][0].count >= 10
		switch {
		case t.count >= fewestMentions || varies:
			k = t.family()
		case t.region != 0:
			k = key(t.region)
		case t.kind != 0:
			k = t.shape.then(key(t.kind))
		case !t.isName():
			continue
		}
		if _, ok := pools[k]; !ok {
			pools[k], groups = len(groups), append(groups, nil)
		}
		groups[pools[k]] = append(groups[pools[k]], t)
	}
	return groups
}

func gatherItems(groups [][]*term) []*item {
	var items []*item
	for _, terms := range groups {
		it := &item{terms: terms}
		for _, t := range terms {
			it.count += t.count
		}
		if it.count >= fewestMentions {
			items = append(items, it)
		}
	}
	slices.SortStableFunc(items, func(a, b *item) int { return b.count - a.count })
	items = items[:min(len(items), mostItems)]
	for _, it := range items {
		for _, t := range it.terms {
			if weight := math.Sqrt(float64(t.count)); t.meaning != nil {
				it.meaning, it.mass = it.meaning.plus(weight, t.meaning), it.mass+weight
			}
			for v := range views {
				it.views[v] = append(it.views[v], t.views[v]...)
				it.seen[v] += t.seen[v]
			}
		}
		for v := range views {
			it.views[v] = it.views[v].packed()
		}
	}
	return items
}

// A matrix is square, with a row and a column for each cluster.
type matrix struct {
	n     int
	cells []float32
}

func newMatrix(n int) matrix { return matrix{n, make([]float32, n*n)} }

func (m matrix) row(i int) []float32 { return m.cells[i*m.n : (i+1)*m.n] }

// fold adds row and column b to row and column a.
func (m matrix) fold(a, b int) {
	blas.Saxpy(m.n, 1, m.row(b), 1, m.row(a), 1)
	for i := range m.n {
		m.cells[i*m.n+a] += m.cells[i*m.n+b]
	}
}

// A likeness compares clusters in one view. A cluster is the weighted sum of its
// items' unit vectors, so the inner products of a union are sums of those of its parts.
type likeness struct {
	weight   float64
	doubt    float64 // mentions at which the view is half trusted
	products matrix
	mass     []float64 // the sum of the weights
	seen     []float64
	trust    []float64
	scale    []float64
}

func newLikeness(n int, weight, doubt float64) *likeness {
	return &likeness{
		weight: weight, doubt: doubt, products: newMatrix(n),
		mass: make([]float64, n), seen: make([]float64, n), trust: make([]float64, n), scale: make([]float64, n),
	}
}

// refresh derives what comparisons need of cluster i. With pooling 0 they give the
// mean cosine between items, and with 1 the cosine between the clusters' means.
func (l *likeness) refresh(i int, pooling float64) {
	if square := float64(l.products.row(i)[i]); square > 0 {
		l.trust[i] = math.Sqrt(l.weight * l.seen[i] / (l.seen[i] + l.doubt))
		l.scale[i] = l.trust[i] / (math.Pow(square, pooling/2) * math.Pow(l.mass[i], 1-pooling))
	}
}

func itemMass(it *item) float64 { return math.Sqrt(float64(it.count)) }

func meaningLikeness(items []*item, doubt float64) *likeness {
	l := newLikeness(len(items), 1, doubt)
	for i, a := range items {
		if a.meaning == nil {
			continue
		}
		l.mass[i], l.seen[i] = a.mass, float64(len(a.terms))
		for j, b := range items[:i+1] {
			product := float32(a.meaning.dot(b.meaning))
			l.products.row(i)[j], l.products.row(j)[i] = product, product
		}
	}
	return l
}

// sparseLikeness weighs a feature by the root of its count and by how few items have it.
func sparseLikeness(items []*item, view int, weight, doubt float64) *likeness {
	type posting struct {
		item   int
		weight float32
	}
	holders := map[key]int{}
	for _, it := range items {
		for _, f := range it.views[view] {
			holders[f.feature]++
		}
	}
	l := newLikeness(len(items), weight, doubt)
	postings := map[key][]posting{}
	var scaled bag
	for i, it := range items {
		scaled = scaled[:0]
		for _, f := range it.views[view] {
			if n := holders[f.feature]; n > 1 {
				scaled.add(float32(math.Sqrt(float64(f.weight))*math.Log(float64(len(items)+1)/float64(n))), f.feature)
			}
		}
		if len(scaled) == 0 {
			continue
		}
		l.mass[i], l.seen[i] = itemMass(it), float64(it.seen[view])
		scale, row := float32(l.mass[i]/math.Sqrt(scaled.dot(scaled))), l.products.row(i)
		for _, f := range scaled {
			list := append(postings[f.feature], posting{i, scale * f.weight})
			postings[f.feature] = list
			for _, other := range list {
				row[other.item] += scale * f.weight * other.weight
			}
		}
		for j, product := range row[:i] {
			l.products.row(j)[i] = product
		}
	}
	return l
}

// A clustering joins the two most alike clusters, again and again.
type clustering struct {
	p          *Params
	blend      *Blend
	regions    [][regions]int
	members    [][]*term // nil once joined to another
	counts     []float64
	likenesses []*likeness
	order      matrix // how often a came before b in an utterance, less how often after
}

// clusterTerms groups terms that callers use alike.
func clusterTerms(c *corpus, groups [][]*term, b *Blend, p *Params) [][]*term {
	items := gatherItems(groups)
	g := clustering{p: p, blend: b, regions: make([][regions]int, len(items)), order: orderOf(c, items), likenesses: []*likeness{
		meaningLikeness(items, b.MeaningDoubt),
		sparseLikeness(items, callerView, b.Caller, p.ContextDoubt),
		sparseLikeness(items, formView, b.Form, 0),
		sparseLikeness(items, systemView, b.System, p.ContextDoubt),
		sparseLikeness(items, promptView, b.Prompt, p.ContextDoubt),
	}}
	for i, it := range items {
		g.members, g.counts = append(g.members, it.terms), append(g.counts, float64(it.count))
		for _, l := range g.likenesses {
			l.refresh(i, b.Pooling)
		}
		for _, t := range it.terms {
			g.regions[i][t.region]++
		}
	}
	g.run()
	return slices.DeleteFunc(g.members, func(terms []*term) bool { return terms == nil })
}

func orderOf(c *corpus, items []*item) matrix {
	const reach = 8 // items apart; it bounds the cost of a very long utterance
	index := map[key]int{}
	for i, it := range items {
		for _, t := range it.terms {
			index[t.key] = i
		}
	}
	order := newMatrix(len(items))
	var present []int
	for _, t := range c.turns {
		present = present[:0]
		for _, u := range t.said.units {
			if b, ok := index[u.key]; ok {
				for _, a := range present[max(0, len(present)-reach):] {
					order.row(a)[b]++
					order.row(b)[a]--
				}
				present = append(present, b)
			}
		}
	}
	return order
}

// similarity is the mean of the views' cosines, each as far as it is trusted.
// Values of one slot take each other's place, so it is less for clusters that
// are said together in a fixed order.
func (g *clustering) similarity(a, b int) float64 {
	var cosines [5]float64
	trust := 1e-9
	for i, l := range g.likenesses {
		cosines[i] = float64(l.products.row(a)[b]) * l.scale[a] * l.scale[b]
		if i < 3 {
			trust += l.trust[a] * l.trust[b]
		} else {
			cosines[i] -= g.p.DialogBase * l.trust[a] * l.trust[b]
		}
	}
	together := math.Abs(float64(g.order.row(a)[b])) / (min(g.counts[a], g.counts[b]) + g.p.ContextDoubt)
	similarity := (cosines[0]+cosines[1]+cosines[2])/trust + cosines[3] + cosines[4] - g.blend.Together*min(together, 1)
	if similarity > g.blend.Alike && (g.apart(a, b) || g.apart(b, a)) {
		return 0
	}
	return similarity
}

// apart reports whether a is a list of countries, or of states, and b a list of something else.
func (g *clustering) apart(a, b int) bool {
	const list = 8
	for r := country; r < regions; r++ {
		if n := g.regions[a][r]; n >= list && 2*n > len(g.members[a]) && len(g.members[b]) >= list/2 && 4*g.regions[b][r] < len(g.members[b]) {
			return true
		}
	}
	return false
}

type partner struct {
	cluster    int
	similarity float64
}

func (g *clustering) nearest(a int) partner {
	best := partner{noClass, g.blend.Alike}
	for b, members := range g.members {
		if b != a && members != nil {
			if s := g.similarity(a, b); s > best.similarity {
				best = partner{b, s}
			}
		}
	}
	return best
}

func (g *clustering) run() {
	nearest := make([]partner, len(g.members))
	for a := range nearest {
		nearest[a] = g.nearest(a)
	}
	for {
		a := noClass
		for i, n := range nearest {
			if n.cluster != noClass && (a == noClass || n.similarity > nearest[a].similarity) {
				a = i
			}
		}
		if a == noClass {
			return
		}
		a, b := min(a, nearest[a].cluster), max(a, nearest[a].cluster)
		g.join(a, b)
		nearest[b].cluster = noClass
		for i, n := range nearest {
			if i == a || n.cluster == a || n.cluster == b {
				nearest[i] = g.nearest(i)
			}
		}
	}
}

func (g *clustering) join(a, b int) {
	g.members[a], g.members[b] = append(g.members[a], g.members[b]...), nil
	g.counts[a] += g.counts[b]
	for r, n := range g.regions[b] {
		g.regions[a][r] += n
	}
	g.order.fold(a, b)
	for _, l := range g.likenesses {
		l.products.fold(a, b)
		l.mass[a] += l.mass[b]
		l.seen[a] += l.seen[b]
		l.refresh(a, g.blend.Pooling)
	}
}
