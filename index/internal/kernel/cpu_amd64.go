package kernel

import "golang.org/x/sys/cpu"

// supported lists the implementations that this processor runs, fastest first.
func supported() []implementation {
	var found []implementation
	if cpu.X86.HasAVX2 && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL {
		found = append(found, implementation{
			name: "avx512-vnni", peak: peakVector, round: roundVector,
			cosines: func(dst []float32, q *Query, data []byte, rows []uint32) {
				cosinesVNNI(dst, q.codes, data, rows, q.scale, q.bias)
			},
			tile: func(b *Batch, data []byte, rows []uint32) {
				tileVNNI(&b.tile, b.interleaved, data, rows, Stride(b.dim))
			},
		})
	}
	if cpu.X86.HasAVX2 {
		found = append(found, implementation{
			name: "avx2", peak: peakVector, round: roundVector,
			cosines: func(dst []float32, q *Query, data []byte, rows []uint32) {
				cosinesAVX2(dst, q.codes, data, rows, q.scale)
			},
		})
	}
	return append(found, portable)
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
func prefetchRows(data []byte, stride int, rows []uint32)

// PrefetchPair starts to bring two cache lines into the cache.
//
//go:noescape
func PrefetchPair(lines *[32]uint32)
