// Package kernel holds unit vectors as 8-bit codes and computes their cosines,
// with SIMD instructions where the processor has them.
//
// Sums are of integers and are scaled in one fixed order, so every
// implementation gives the same bits.
package kernel

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

const (
	// MaxDim is the longest vector that a Matrix holds.
	MaxDim = 4096

	cacheLine = 64
	// A row ends with its scale and its bias, so that they cost no extra cache miss.
	trailer = 8
	maxCode = 127
	// VNNI multiplies unsigned by signed bytes, so one side is shifted by this.
	// A row's bias, unsignedShift times the sum of its codes, undoes the shift.
	unsignedShift = 128
)

// Why Encode refuses a vector.
var (
	ErrZero      = errors.New("the vector is all zeros")
	ErrNotFinite = errors.New("the vector holds a value that is not a finite number")
)

// A Matrix is a sequence of encoded vectors. Each row is Dim signed codes,
// zeros up to a whole number of cache lines, and the trailer.
type Matrix struct {
	Data []byte
	Dim  int
}

// Stride is the size in bytes of a row of dim codes.
func Stride(dim int) int { return (dim + trailer + cacheLine - 1) &^ (cacheLine - 1) }

// Len is the number of rows.
func (m Matrix) Len() int { return len(m.Data) / Stride(m.Dim) }

// Row is the encoded form of one vector.
func (m Matrix) Row(row uint32) []byte {
	stride := Stride(m.Dim)
	return m.Data[int(row)*stride:][:stride]
}

// AddTo adds a row's unit vector to sum.
func (m Matrix) AddTo(sum []float32, row uint32) {
	codes := m.Row(row)
	scale := scaleOf(codes)
	for i, code := range codes[:len(sum)] {
		sum[i] += float32(float32(int8(code)) * scale) // the conversion forbids a fused multiply-add
	}
}

// Encode writes the direction of vector to row, which is Stride(len(vector)) long.
func Encode(row []byte, vector []float32) error {
	const tiny = 1e-30 // below this, the factor would overflow
	peak := math.Float32frombits(active.peak(vector))
	if peak < tiny {
		return ErrZero
	}
	if !(peak <= math.MaxFloat32) {
		return ErrNotFinite
	}
	sum, squares := active.round(row, vector, maxCode/peak)
	end := len(row) - trailer
	clear(row[len(vector):end])
	binary.LittleEndian.PutUint32(row[end:], math.Float32bits(float32(1/math.Sqrt(float64(squares)))))
	binary.LittleEndian.PutUint32(row[end+4:], uint32(sum*unsignedShift))
	return nil
}

func scaleOf(row []byte) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(row[len(row)-trailer:]))
}

// A Query is one vector, ready to be compared with rows. The zero value is
// ready for Set or SetRow, which reuse its memory.
type Query struct {
	codes []byte // a row with its trailer cleared
	scale float32
	bias  int32
}

// Set makes q the direction of vector.
func (q *Query) Set(vector []float32) error {
	q.codes = slices.Grow(q.codes[:0], Stride(len(vector)))[:Stride(len(vector))]
	err := Encode(q.codes, vector)
	q.takeTrailer()
	return err
}

// SetRow makes q an encoded row.
func (q *Query) SetRow(row []byte) {
	q.codes = append(q.codes[:0], row...)
	q.takeTrailer()
}

func (q *Query) takeTrailer() {
	end := len(q.codes) - trailer
	q.scale, q.bias = scaleOf(q.codes), int32(binary.LittleEndian.Uint32(q.codes[end+4:]))
	binary.LittleEndian.PutUint64(q.codes[end:], 0)
}

// Cosines sets dst[i] to the cosine of q and rows[i]. The caller vouches that
// each of rows is below m.Len().
func (m Matrix) Cosines(dst []float32, q *Query, rows []uint32) {
	if len(rows) > 0 {
		active.cosines(dst[:len(rows)], q, m.Data, rows)
	}
}

// Prefetch starts to bring rows into the cache.
func (m Matrix) Prefetch(rows []uint32) { prefetchRows(m.Data, Stride(m.Dim), rows) }
