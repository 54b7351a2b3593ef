package scrub

import (
	"hash/maphash"
	"sync/atomic"
)

// Prompts, hypotheses and short answers come again and again. So the texts that
// scrubbing has lately left as they were are remembered, by a keyed hash alone.
var (
	innocentKey = maphash.MakeSeed()
	innocents   [1 << 14]atomic.Uint64
)

// A fingerprint is a text's hash.
type fingerprint uint64

func fingerprintOf(text string) fingerprint { return fingerprint(maphash.String(innocentKey, text)) }

func (f fingerprint) entry() *atomic.Uint64 { return &innocents[f%fingerprint(len(innocents))] }
func (f fingerprint) isInnocent() bool      { return f.entry().Load() == uint64(f) }
func (f fingerprint) acquit()               { f.entry().Store(uint64(f)) }
