// Package builtin holds the English word vectors that slotd embeds: the
// commonest words of a CC0 set, at four bits a dimension. generate.py makes them.
//
// The layout of english.q4, with numbers in little-endian order:
//
//	count, dim   two uint32
//	levels       16 float32 for each dimension: the values that its codes stand for
//	codes        dim/2 bytes for each word, the even dimension in the low four bits
//	words        each followed by a newline, commonest first
package builtin

import (
	_ "embed" // for english.q4
	"encoding/binary"
	"iter"
	"strings"

	"slotd/index/internal/mapped"
)

//go:embed english.q4
var packed string

// Vectors is the embedded set.
type Vectors struct {
	Len, Dim     int
	levels       [][2][16]float32 // for each byte of a word's codes
	codes, words string
}

// Open finds the parts of the embedded set. It decodes nothing.
func Open() *Vectors {
	header, rest := []byte(packed[:8]), packed[8:]
	v := &Vectors{Len: int(binary.LittleEndian.Uint32(header)), Dim: int(binary.LittleEndian.Uint32(header[4:]))}
	v.levels = make([][2][16]float32, v.Dim/2)
	for dim := range v.Dim {
		rest = rest[copy(mapped.Bytes(v.levels[dim/2][dim%2][:]), rest):]
	}
	v.codes, v.words = rest[:v.Len*v.Dim/2], rest[v.Len*v.Dim/2:]
	return v
}

// Words yields each row's word in turn.
func (v *Vectors) Words() iter.Seq[string] {
	return strings.SplitSeq(strings.TrimSuffix(v.words, "\n"), "\n")
}

// Decode writes a row's vector to dst.
func (v *Vectors) Decode(dst []float32, row int) {
	levels := v.levels
	codes := v.codes[row*len(levels):][:len(levels)]
	for i := range levels {
		pair := (*[2]float32)(dst[2*i:])
		pair[0], pair[1] = levels[i][0][codes[i]&15], levels[i][1][codes[i]>>4]
	}
}
