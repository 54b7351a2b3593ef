package rank

import "golang.org/x/sys/cpu"

// combine sets out to a weighted sum of some rows of x, which is dense and as
// wide as out. Every row must be within x. The eigenvectors and k-means spend
// their time here.
func combine(out []float64, rows []int32, weights, x []float64) {
	switch {
	case cpu.X86.HasAVX512DQ && len(out) > 16: // a narrower row takes one pass anyway
		combineAVX512(out, rows[:len(weights)], weights, x)
	case cpu.X86.HasAVX && len(out) >= 4:
		combineAVX(out, rows[:len(weights)], weights, x)
	default:
		combinePortably(out, rows, weights, x)
	}
}

//go:noescape
func combineAVX(out []float64, rows []int32, weights, x []float64)

//go:noescape
func combineAVX512(out []float64, rows []int32, weights, x []float64)
