package rank

import "golang.org/x/sys/cpu"

// combine sets out to a weighted sum of some rows of x, which is dense and as
// wide as out. Every row must be within x. The eigenvectors and k-means spend
// their time here.
func combine(out []float64, rows []int32, weights, x []float64) {
	if cpu.X86.HasAVX && len(out) >= 4 {
		combineAVX(out, rows[:len(weights)], weights, x)
	} else {
		combinePortably(out, rows, weights, x)
	}
}

//go:noescape
func combineAVX(out []float64, rows []int32, weights, x []float64)
