package discover

import "math"

// A matrix is square, with a row and a column for each cluster.
type matrix struct {
	n     int
	cells []float32
}

func newMatrix(n int) matrix { return matrix{n, make([]float32, n*n)} }

func (m matrix) row(i int) []float32 { return m.cells[i*m.n : (i+1)*m.n] }

func (m matrix) at(i, j int) float64 { return float64(m.cells[i*m.n+j]) }

// add counts a before b, in a matrix that is symmetric or antisymmetric by its sign, as for fold.
func (m matrix) add(a, b int, sign float32) {
	if m.n > 0 {
		m.row(a)[b]++
		m.row(b)[a] += sign
	}
}

// fold adds row and column b to row and column a of a matrix that is symmetric,
// with sign 1, or antisymmetric, with sign -1.
func (m matrix) fold(a, b int, sign float32) {
	row := m.row(a)
	blas.Saxpy(m.n, 1, m.row(b), 1, row, 1)
	row[a] += row[b]
	for i, cell := range row {
		m.cells[i*m.n+a] = sign * cell
	}
}

// mirror copies the cells below the diagonal to those above it.
func (m matrix) mirror() {
	for i := range m.n {
		for j, cell := range m.row(i)[:i] {
			m.cells[j*m.n+i] = cell
		}
	}
}

// A likeness compares clusters in one view. A cluster is a weighted sum of unit
// vectors, so the inner products of a union are sums of those of its parts.
type likeness struct {
	doubt    float64 // the evidence at which the view is half trusted
	pooling  float64 // as in Seeding
	products matrix

	// By cluster:
	mass  []float64 // the sum of the weights
	seen  []float64 // the evidence
	trust []float64 // the root of how far that is believed
	scale []float64 // what turns its inner products into cosines
}

func newLikeness(n int, doubt, pooling float64) *likeness {
	return &likeness{
		doubt: doubt, pooling: pooling, products: newMatrix(n),
		mass: make([]float64, n), seen: make([]float64, n), trust: make([]float64, n), scale: make([]float64, n),
	}
}

// compare gives the cosine of two clusters, and how far to trust it, from 0 to 1.
func (l *likeness) compare(a, b int) (cosine, trust float64) {
	return l.products.at(a, b) * l.scale[a] * l.scale[b], l.trust[a] * l.trust[b]
}

// across gives the mean cosine of a member of one cluster with a member of the other.
func (l *likeness) across(a, b int) float64 { return l.products.at(a, b) / (l.mass[a] * l.mass[b]) }

func (l *likeness) join(a, b int) {
	l.products.fold(a, b, 1)
	l.mass[a] += l.mass[b]
	l.seen[a] += l.seen[b]
	l.refresh(a)
}

func (l *likeness) refresh(i int) {
	if square := l.products.at(i, i); square > 0 {
		l.trust[i] = math.Sqrt(l.seen[i] / (l.seen[i] + l.doubt))
		l.scale[i] = 1 / (math.Pow(square, l.pooling/2) * math.Pow(l.mass[i], 1-l.pooling))
	}
}

// meaningLikeness compares groups by their vectors. The more that centres are
// compared, the less one word's vector is trusted to give a centre.
func meaningLikeness(groups []*group, pooling float64) *likeness {
	l := newLikeness(len(groups), pooling*pooling, pooling)
	inParallel(len(groups), func(i int) {
		l.mass[i], l.seen[i] = groups[i].mass, float64(len(groups[i].members))
		for j, other := range groups[:i+1] {
			l.products.row(i)[j] = float32(groups[i].meaning.dot(other.meaning))
		}
		l.refresh(i)
	})
	l.products.mirror()
	return l
}

// sparseLikeness compares groups in one of their sparse views. It weighs a
// feature by the root of its count, and by how few groups have it.
func sparseLikeness(groups []*group, view int, doubt, pooling float64) *likeness {
	// unshared discounts a feature that one group has alone. Seen once, it is chance.
	const unshared = 0.3
	type posting struct {
		group  int32
		weight float32
	}
	type feature struct {
		holders  int
		postings []posting
	}
	features := map[key]*feature{}
	held := make([][]*feature, len(groups))
	for i, g := range groups {
		held[i] = make([]*feature, len(g.views[view]))
		for j, w := range g.views[view] {
			f := features[w.feature]
			if f == nil {
				f = &feature{}
				features[w.feature] = f
			}
			f.holders++
			held[i][j] = f
		}
	}
	l := newLikeness(len(groups), doubt, pooling)
	var weights []float64
	for i, g := range groups {
		weights = weights[:0]
		square := 0.0
		for j, f := range held[i] {
			n := float64(g.views[view][j].weight)
			if f.holders == 1 {
				n = unshared * max(0, n-1)
			}
			weight := math.Sqrt(n) * math.Log(ratio(len(groups)+1, f.holders))
			weights, square = append(weights, weight), square+weight*weight
		}
		if square == 0 {
			continue
		}
		l.mass[i], l.seen[i] = math.Sqrt(float64(g.count)), float64(g.seen[view])
		row := l.products.row(i)
		for j, f := range held[i] {
			weight := float32(weights[j] * l.mass[i] / math.Sqrt(square))
			f.postings = append(f.postings, posting{int32(i), weight})
			for _, other := range f.postings {
				row[other.group] += weight * other.weight
			}
		}
		l.refresh(i)
	}
	l.products.mirror()
	return l
}
