//go:build !amd64 && !arm64

package kernel

func supported() []implementation { return []implementation{portable} }

func prefetchRows([]byte, int, []uint32) {}

// PrefetchPair does nothing on this processor.
func PrefetchPair(*[32]uint32) {}
