package kernel

import "math"

// An implementation is the set of inner loops for one kind of processor.
type implementation struct {
	name string
	// peak gives the bits of the largest magnitude. As bits, NaN is the largest of all.
	peak func(vector []float32) uint32
	// round writes vector times factor as codes, and gives their sum and the sum of their squares.
	round   func(codes []byte, vector []float32, factor float32) (sum, squares int32)
	cosines func(dst []float32, q *Query, data []byte, rows []uint32)
	tiling  *tiling // may be nil
}

var portable = implementation{name: "portable", peak: peakPortable, round: roundPortable, cosines: cosinesPortable}

// active is the fastest implementation that this processor runs.
var active = supported()[0]

// Name names the instructions in use, such as "avx2".
func Name() string { return active.name }

func peakPortable(vector []float32) uint32 {
	var peak uint32
	for _, x := range vector {
		peak = max(peak, math.Float32bits(x)&math.MaxInt32)
	}
	return peak
}

func roundPortable(codes []byte, vector []float32, factor float32) (sum, squares int32) {
	for i, x := range vector {
		code := int32(math.RoundToEven(float64(x * factor)))
		codes[i] = byte(code)
		sum += code
		squares += code * code
	}
	return sum, squares
}

func cosinesPortable(dst []float32, q *Query, data []byte, rows []uint32) {
	stride := len(q.codes)
	for i, row := range rows {
		codes := data[int(row)*stride:][:stride]
		var dot int32
		for j, code := range q.codes {
			dot += int32(int8(code)) * int32(int8(codes[j]))
		}
		dst[i] = float32(dot) * scaleOf(codes) * q.scale
	}
}
