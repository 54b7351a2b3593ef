//go:build !amd64

package rank

func combine(out []float64, rows []int32, weights, x []float64) {
	combinePortably(out, rows, weights, x)
}
