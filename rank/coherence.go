package rank

import (
	"math"
	"math/bits"
	"slices"
)

// unit is 1 in fixed point. It keeps a cosine to about six decimals, and a dot
// product within an int64 for four million fillers a slot.
const unit = 1 << 20

// A Vector is a filler's unit vector in fixed point, such that the similarity of
// two fillers is the dot product of their Vectors. It is immutable. The zero
// value stands for a filler without a vector.
type Vector struct {
	rows   []uint32 // where each value stands; nil when dense
	values []int32
	square int64 // the squared length: unit², but for rounding
}

// RepSimVector gives the Vector whose dot products are RepSim (equation 3): the
// filler's embedding x at unit length.
func RepSimVector(x []float32) Vector { return normalise(nil, x) }

// NeiSimVector gives the Vector whose dot products are NeiSim (equation 5): r of
// equation 4 at unit length. rows are the filler's N nearest words, each once,
// and cosines their similarities to it.
func NeiSimVector(rows []uint32, cosines []float32) Vector {
	return normalise(slices.Clone(rows), cosines)
}

func normalise(rows []uint32, x []float32) Vector {
	var square float64
	for _, value := range x {
		square += float64(value) * float64(value)
	}
	if square == 0 || math.IsNaN(square) || math.IsInf(square, 0) {
		return Vector{}
	}
	scale := unit / math.Sqrt(square)
	v := Vector{rows: rows, values: make([]int32, len(x))}
	for i, value := range x {
		fixed := int64(math.Round(float64(value) * scale))
		v.values[i] = int32(fixed)
		v.square += fixed * fixed
	}
	return v
}

// A Coherence is h(s) of equation 2: the mean similarity over all ordered pairs
// of a slot's distinct fillers, each with itself included. For unit vectors
// that is |Σx|²/n², so it needs only a running sum. The sum is of integers,
// which makes it exactly independent of the order of Add and Remove.
//
// The zero value is empty. All the Vectors of one Coherence must be of one
// measure and one vector set. A Coherence must not be copied after use.
type Coherence struct {
	dense     []int64          // Σx for RepSim
	sparse    map[uint32]int64 // Σx for NeiSim
	sumSquare int128           // |Σx|²
	squares   int64            // Σ|x|²
	n         int
}

// Add takes in a filler, at the cost of its Vector's size. A Vector with no
// direction, such as the zero value, is ignored.
func (c *Coherence) Add(v Vector) { c.shift(v, +1) }

// Remove undoes the Add of an equal Vector.
func (c *Coherence) Remove(v Vector) { c.shift(v, -1) }

// shift uses |S ± x|² = |S|² ± 2 S·x + |x|².
func (c *Coherence) shift(v Vector, sign int64) {
	if v.square == 0 {
		return
	}
	var dot int64
	if v.rows == nil {
		dot = c.shiftDense(v, sign)
	} else {
		dot = c.shiftSparse(v, sign)
	}
	c.sumSquare.add(2*sign*dot + v.square)
	c.squares += sign * v.square
	c.n += int(sign)
}

// shiftDense moves the sum by v, and returns the dot product of v and the old sum.
func (c *Coherence) shiftDense(v Vector, sign int64) (dot int64) {
	if c.dense == nil {
		c.dense = make([]int64, len(v.values))
	}
	for i, value := range v.values {
		dot += c.dense[i] * int64(value)
		c.dense[i] += sign * int64(value)
	}
	return dot
}

// shiftSparse is shiftDense for NeiSim. It keeps no zeros, so that a removed
// filler gives its memory back.
func (c *Coherence) shiftSparse(v Vector, sign int64) (dot int64) {
	if c.sparse == nil {
		c.sparse = make(map[uint32]int64, len(v.rows))
	}
	for i, row := range v.rows {
		old, value := c.sparse[row], int64(v.values[i])
		dot += old * value
		if sum := old + sign*value; sum != 0 {
			c.sparse[row] = sum
		} else {
			delete(c.sparse, row)
		}
	}
	return dot
}

// Len is |V(s)|: the number of fillers that have a vector.
func (c *Coherence) Len() int { return c.n }

// Value is h(s), from 0 to 1, in constant time. It is 0 with no filler, and
// exactly 1 with one.
func (c *Coherence) Value() float64 {
	if c.n == 0 {
		return 0
	}
	// n·Σ|x|² is n² with the same rounding as the numerator.
	return c.sumSquare.float() / (float64(c.n) * float64(c.squares))
}

// An int128 is a sum that outgrows an int64 and is never negative.
type int128 struct{ high, low uint64 }

func (a *int128) add(b int64) {
	var carry uint64
	a.low, carry = bits.Add64(a.low, uint64(b), 0)
	a.high += uint64(b>>63) + carry
}

func (a *int128) float() float64 { return math.Ldexp(float64(a.high), 64) + float64(a.low) }
