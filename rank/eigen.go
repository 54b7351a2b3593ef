package rank

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"slotd/internal/parallel"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	eigenTolerance = 1e-6 // on |Mx − λx|, for each unit eigenvector x
	mostSweeps     = 60   // more could only turn vectors whose eigenvalues are all but equal
	mostDegree     = 50   // of one sweep's polynomial
	firstGain      = 1e6  // of the first sweep, between two vectors; more would drown the weaker in rounding
	laterGain      = 1e12 // by then the weaker has lost all but 1/firstGain of the stronger
	leastGain      = 10   // of one sweep at mostDegree, for a wanted vector over the damped ones
)

var errNoEigenvectors = errors.New("the word graph's eigenvectors could not be found")

// topEigenvectors gives the k largest eigenvalues of m, in rising order, and
// their eigenvectors as columns. m must be symmetric, with eigenvalues from −1
// to 1.
//
// The method is subspace iteration with a Chebyshev filter. It touches m only
// through products, so it needs memory for a few blocks of vectors and no more.
// It moves a whole block at once because a word graph has repeated eigenvalues,
// whose copies Lanczos's single vector would miss.
func topEigenvectors(ctx context.Context, m *sparse, k int, seed uint64) ([]float64, *mat.Dense, error) {
	n := m.height()
	// Spare vectors speed up the last wanted ones. Rows of whole cache lines are the quickest to combine.
	width := min(n, (k+max(k/2, 8)+3)&^7)
	s := subspace{m: m, x: mat.NewDense(n, width, nil), y: mat.NewDense(n, width, nil)}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range s.x.RawMatrix().Data {
		s.x.RawMatrix().Data[i] = random.Float64() - 0.5
	}
	s.values = make([]float64, width) // random vectors' estimates would be the mean eigenvalue, which is 0
	for sweep, gain := 1, firstGain; ; sweep, gain = sweep+1, laterGain {
		if width < n { // else x spans everything as it is
			if err := s.filter(ctx, k, gain); err != nil {
				return nil, nil, err
			}
		}
		if !s.orthonormalise() || !s.rayleighRitz() {
			return nil, nil, errNoEigenvectors
		}
		if sweep == mostSweeps || s.residual(k) < eigenTolerance {
			return s.values[width-k:], s.x.Slice(0, n, width-k, width).(*mat.Dense), ctx.Err()
		}
	}
}

// A subspace is a block of vectors x on their way to being eigenvectors of m.
type subspace struct {
	m      *sparse
	x      *mat.Dense
	values []float64  // the estimate for each column of x, rising
	y      *mat.Dense // scratch, shaped as x
}

// apply sets y to m·x − y, the form of Chebyshev's recurrence.
func (s *subspace) apply(m *sparse) {
	n, width := s.x.Dims()
	parallel.Stretches(n, func(from, to int) {
		product := make([]float64, width)
		for i := from; i < to; i++ {
			m.rowTimes(product, i, s.x.RawMatrix().Data)
			floats.SubTo(s.y.RawRowView(i), product, s.y.RawRowView(i))
		}
	})
}

// shifted gives (m − middle·I)·scale.
func (m *sparse) shifted(middle, scale float64) *sparse {
	shifted := newSparse(m.width, len(m.values)+m.height())
	for i := range m.height() {
		columns, values := m.row(i)
		for k, column := range columns {
			shifted.add(column, scale*values[k])
		}
		shifted.add(int32(i), -scale*middle)
		shifted.endRow()
	}
	return shifted
}

// filter applies to x the polynomial of m that stays within ±1 for eigenvalues
// up to a cut, and grows fastest above it, to mostGain.
func (s *subspace) filter(ctx context.Context, k int, mostGain float64) error {
	// The cut keeps clear of the wanted values even when the spare ones equal them.
	lastWanted := s.values[len(s.values)-k]
	clearOfWanted := 2*(lastWanted+1)/(math.Cosh(math.Acosh(leastGain)/mostDegree)+1) - 1
	radius := max(min(s.values[0], clearOfWanted)+1, eigenTolerance) / 2
	middle := radius - 1
	degree := min(mostDegree, int(math.Acosh(mostGain)/math.Acosh((1-middle)/radius)))

	// T₀ = 1, T₁ = t, and Tₙ₊₁ = 2t·Tₙ − Tₙ₋₁, for t = (m − middle)/radius.
	twice := s.m.shifted(middle, 2/radius)
	s.y.Zero()
	for i := 0; i < max(1, degree) && ctx.Err() == nil; i++ {
		if s.apply(twice); i == 0 {
			floats.Scale(0.5, s.y.RawMatrix().Data)
		}
		s.x, s.y = s.y, s.x
	}
	return ctx.Err()
}

// project gives xᵀ·other, which must be symmetric. The rows are added up in a
// fixed number of shares, so that the rounding does not depend on the cores.
func (s *subspace) project(other *mat.Dense) *mat.SymDense {
	const shares = 8
	n, width := s.x.Dims()
	var sums [shares][]float64
	parallel.Stretches(shares, func(from, to int) {
		for share := from; share < to; share++ {
			sums[share] = s.projectRows(other, n*share/shares, n*(share+1)/shares)
		}
	})
	for _, sum := range sums[1:] {
		floats.Add(sums[0], sum)
	}
	return mat.NewSymDense(width, sums[0])
}

// projectRows is project for some of the rows. It takes them in slabs that fit the nearest cache.
func (s *subspace) projectRows(other *mat.Dense, from, to int) []float64 {
	const slab = 56
	x, width := s.x.RawMatrix().Data, s.x.RawMatrix().Cols
	sum, part, column, rows := make([]float64, width*width), make([]float64, width), make([]float64, slab), upTo(slab)
	for ; from < to; from += slab {
		column = column[:min(slab, to-from)]
		for j := range width {
			for i := range column {
				column[i] = x[(from+i)*width+j]
			}
			combine(part, rows, column, other.RawMatrix().Data[from*width:])
			floats.Add(sum[j*width:][:width], part)
		}
	}
	return sum
}

// turn replaces x by x·by. It is several times as fast as gonum's Mul on so tall and thin a block.
func (s *subspace) turn(by mat.Matrix) {
	n, width := s.x.Dims()
	rows, dense := upTo(width), mat.DenseCopyOf(by).RawMatrix().Data
	parallel.Stretches(n, func(from, to int) {
		for i := from; i < to; i++ {
			combine(s.y.RawRowView(i), rows, s.x.RawRowView(i), dense)
		}
	})
	s.x, s.y = s.y, s.x
}

// orthonormalise is Cholesky QR. The filter leaves x so ill conditioned that it
// takes two passes.
func (s *subspace) orthonormalise() bool {
	for range 2 {
		gram := s.project(s.x)
		for i := range gram.SymmetricDim() {
			gram.SetSym(i, i, gram.At(i, i)*(1+roundingNoise)) // keeps it positive definite
		}
		var factors mat.Cholesky
		var inverse mat.TriDense
		if !factors.Factorize(gram) || inverse.InverseTri(factors.RawU()) != nil {
			return false
		}
		s.turn(&inverse)
	}
	return true
}

// rayleighRitz turns x, within its span, into the best estimates of eigenvectors.
func (s *subspace) rayleighRitz() bool {
	s.y.Zero()
	s.apply(s.m)
	var small mat.EigenSym
	if !small.Factorize(s.project(s.y), true) {
		return false
	}
	var rotation mat.Dense
	small.VectorsTo(&rotation)
	s.turn(&rotation)
	s.values = small.Values(nil)
	return true
}

// residual is the largest |Mx − λx| of the k wanted vectors.
func (s *subspace) residual(k int) float64 {
	n, width := s.x.Dims()
	s.y.Zero()
	s.apply(s.m)
	squares := make([]float64, width)
	for i := range n {
		x := s.x.RawRowView(i)
		for j, product := range s.y.RawRowView(i) {
			miss := product - s.values[j]*x[j]
			squares[j] += miss * miss
		}
	}
	return math.Sqrt(floats.Max(squares[width-k:]))
}
