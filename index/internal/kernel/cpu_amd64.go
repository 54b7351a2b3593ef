package kernel

import (
	"golang.org/x/sys/cpu"

	"slotd/index/internal/mapped"
)

// supported lists the implementations that this processor runs, fastest first.
func supported() []implementation {
	var found []implementation
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL {
		found = append(found, implementation{
			name: "avx512-vnni", peak: peakVector, round: roundVector,
			cosines: func(dst []float32, q *Query, data []byte, rows []uint32) {
				cosinesVNNI(dst, q.codes, data, rows, q.scale, q.bias)
			},
			tiling: &tiling{fewest: 6, stepCodes: 4, interleave: interleaveUnsigned, compare: tileVNNI},
		})
	}
	if cpu.X86.HasAVX2 {
		found = append(found, implementation{
			name: "avx2", peak: peakVector, round: roundVector,
			cosines: func(dst []float32, q *Query, data []byte, rows []uint32) {
				cosinesAVX2(dst, q.codes, data, rows, q.scale)
			},
			tiling: &tiling{fewest: 14, stepCodes: 2, interleave: interleaveWide, compare: tileAVX2},
		})
	}
	return append(found, portable)
}

func interleaveUnsigned(steps [][BatchSize]uint32, lane int, codes []byte) {
	const shift = unsignedShift * 0x01010101
	for step, four := range mapped.Numbers[uint32](codes)[:len(steps)] {
		steps[step][lane%BatchSize] = four ^ shift
	}
}

func interleaveWide(steps [][BatchSize]uint32, lane int, codes []byte) {
	for step := range steps {
		steps[step][lane%BatchSize] = uint32(uint16(int8(codes[2*step]))) | uint32(int8(codes[2*step+1]))<<16
	}
}

// floatLanes is the number of floats in an AVX2 register.
const floatLanes = 8

func peakVector(vector []float32) uint32 {
	whole := len(vector) &^ (floatLanes - 1)
	return max(peakAVX2(vector[:whole]), peakPortable(vector[whole:]))
}

func roundVector(codes []byte, vector []float32, factor float32) (sum, squares int32) {
	whole := len(vector) &^ (floatLanes - 1)
	sum, squares = roundAVX2(codes[:whole], vector[:whole], factor)
	restSum, restSquares := roundPortable(codes[whole:], vector[whole:], factor)
	return sum + restSum, squares + restSquares
}

//go:noescape
func peakAVX2(vector []float32) uint32

//go:noescape
func roundAVX2(codes []byte, vector []float32, factor float32) (sum, squares int32)

//go:noescape
func cosinesAVX2(dst []float32, query, data []byte, rows []uint32, scale float32)

//go:noescape
func cosinesVNNI(dst []float32, query, data []byte, rows []uint32, scale float32, bias int32)

//go:noescape
func tileVNNI(t *tile, interleaved [][BatchSize]uint32, data []byte, rows []uint32, stride int)

//go:noescape
func tileAVX2(t *tile, interleaved [][BatchSize]uint32, data []byte, rows []uint32, stride int)

//go:noescape
func prefetchRows(data []byte, stride int, rows []uint32)

// PrefetchPair starts to bring two cache lines into the cache.
//
//go:noescape
func PrefetchPair(lines *[32]uint32)
