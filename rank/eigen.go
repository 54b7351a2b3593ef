package rank

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	eigenTolerance = 1e-6 // on |Mx − λx|, for each unit eigenvector x
	mostSweeps     = 60   // more could only turn vectors whose eigenvalues are all but equal
	mostDegree     = 50   // of one sweep's polynomial
	mostGain       = 1e6  // of one sweep, between two vectors; more would drown the weaker in rounding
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
	width := min(n, k+max(k/2, 8)) // the spare vectors speed up the last wanted ones
	s := subspace{m: m, x: mat.NewDense(n, width, nil), y: mat.NewDense(n, width, nil)}
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range s.x.RawMatrix().Data {
		s.x.RawMatrix().Data[i] = random.NormFloat64()
	}
	for sweep := 0; ; sweep++ {
		if !s.orthonormalise() || !s.orthonormalise() || !s.rayleighRitz() {
			return nil, nil, errNoEigenvectors
		}
		if sweep == mostSweeps || s.residual(k) < eigenTolerance {
			return s.values[width-k:], s.x.Slice(0, n, width-k, width).(*mat.Dense), nil
		}
		if err := s.filter(ctx, k); err != nil {
			return nil, nil, err
		}
	}
}

// A subspace is a block of vectors x on their way to being eigenvectors of m.
type subspace struct {
	m      *sparse
	x      *mat.Dense
	y      *mat.Dense // scratch of the same shape
	values []float64  // the estimate for each column of x, rising
}

// step sets dst to a·m·x + b·x + c·dst, the form of Chebyshev's recurrence.
func (s *subspace) step(dst, x *mat.Dense, a, b, c float64) {
	n, width := x.Dims()
	inParallel(n, func(from, to int) {
		product := make([]float64, width)
		for i := from; i < to; i++ {
			s.m.rowTimes(product, i, x.RawMatrix().Data)
			out, own := dst.RawRowView(i)[:width], x.RawRowView(i)[:width]
			for j := range product {
				out[j] = a*product[j] + b*own[j] + c*out[j]
			}
		}
	})
}

// filter applies to x the polynomial of m that stays within ±1 for eigenvalues
// up to a cut, and grows fastest above it.
func (s *subspace) filter(ctx context.Context, k int) error {
	// The cut keeps clear of the wanted values even when the spare ones equal them.
	lastWanted := s.values[len(s.values)-k]
	clearOfWanted := 2*(lastWanted+1)/(math.Cosh(math.Acosh(leastGain)/mostDegree)+1) - 1
	radius := max(min(s.values[0], clearOfWanted)+1, eigenTolerance) / 2
	middle := radius - 1
	degree := min(mostDegree, int(math.Acosh(mostGain)/math.Acosh((1-middle)/radius)))

	s.step(s.y, s.x, 1/radius, -middle/radius, 0)
	s.x, s.y = s.y, s.x
	for i := 1; i < degree && ctx.Err() == nil; i++ {
		s.step(s.y, s.x, 2/radius, -2*middle/radius, -1)
		s.x, s.y = s.y, s.x
	}
	return ctx.Err()
}

// orthonormalise is Cholesky QR. The filter leaves x so ill conditioned that it
// takes two passes.
func (s *subspace) orthonormalise() bool {
	var gram mat.SymDense
	gram.SymOuterK(1, s.x.T())
	for i := range gram.SymmetricDim() {
		gram.SetSym(i, i, gram.At(i, i)*(1+roundingNoise)) // keeps it positive definite
	}
	var factors mat.Cholesky
	var inverse mat.TriDense
	if !factors.Factorize(&gram) || inverse.InverseTri(factors.RawU()) != nil {
		return false
	}
	s.y.Mul(s.x, mat.DenseCopyOf(&inverse))
	s.x, s.y = s.y, s.x
	return true
}

// rayleighRitz turns x, within its span, into the best estimates of eigenvectors.
func (s *subspace) rayleighRitz() bool {
	_, width := s.x.Dims()
	s.step(s.y, s.x, 1, 0, 0)
	var projected, rotation mat.Dense
	projected.Mul(s.x.T(), s.y)
	var small mat.EigenSym
	if !small.Factorize(mat.NewSymDense(width, projected.RawMatrix().Data), true) {
		return false
	}
	s.values = small.Values(nil)
	small.VectorsTo(&rotation)
	s.y.Mul(s.x, &rotation)
	s.x, s.y = s.y, s.x
	return true
}

// residual is the largest |Mx − λx| of the k wanted vectors.
func (s *subspace) residual(k int) float64 {
	n, width := s.x.Dims()
	s.step(s.y, s.x, 1, 0, 0)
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
