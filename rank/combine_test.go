package rank

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestCombineEqualsThePortableForm(t *testing.T) {
	checkCombine(t)
	defer func(has bool) { cpu.X86.HasAVX512DQ = has }(cpu.X86.HasAVX512DQ)
	cpu.X86.HasAVX512DQ = false
	checkCombine(t)
}

func checkCombine(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	numbers := func(n int) (all []float64) {
		for range n {
			all = append(all, random.NormFloat64())
		}
		return all
	}
	const height = 9
	for width := 1; width <= 70; width++ {
		for terms := range 6 {
			x, weights, rows := numbers(height*width), numbers(terms), make([]int32, terms)
			for k := range rows {
				rows[k] = random.Int32N(height)
			}
			got := numbers(width + 2) // with a number at each end that must not change
			want := slices.Clone(got)
			combine(got[1:width+1], rows, weights, x)
			combinePortably(want[1:width+1], rows, weights, x)
			if !slices.Equal(got, want) {
				t.Fatalf("%d rows of width %d: %v, want %v", terms, width, got, want)
			}
		}
	}
}
