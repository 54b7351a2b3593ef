package rank

// combinePortably is combine for any processor. Each product is rounded before
// it is added, as in the assembly, so that the two agree to the last bit.
func combinePortably(out []float64, rows []int32, weights, x []float64) {
	clear(out)
	for k, weight := range weights {
		for j, value := range x[int(rows[k])*len(out):][:len(out)] {
			out[j] += float64(weight * value)
		}
	}
}
