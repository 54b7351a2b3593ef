package kernel

// supported lists the implementations that this processor runs, fastest first.
// Every 64-bit Arm processor has NEON.
func supported() []implementation {
	neon := portable
	neon.name = "neon"
	neon.cosines = func(dst []float32, q *Query, data []byte, rows []uint32) {
		cosinesNEON(dst, q.codes, data, rows, q.scale)
	}
	return []implementation{neon, portable}
}

//go:noescape
func cosinesNEON(dst []float32, query, data []byte, rows []uint32, scale float32)

//go:noescape
func prefetchRows(data []byte, stride int, rows []uint32)

// PrefetchPair starts to bring two cache lines into the cache.
//
//go:noescape
func PrefetchPair(lines *[32]uint32)
