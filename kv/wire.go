package kv

import (
	"encoding/binary"
	"math"
)

// An encoder appends the fields of a stored value.
type encoder []byte

func (e *encoder) uint(n uint64)   { *e = binary.AppendUvarint(*e, n) }
func (e *encoder) int(n int64)     { *e = binary.AppendVarint(*e, n) }
func (e *encoder) count(n int)     { e.uint(uint64(n)) }
func (e *encoder) fixed(n uint64)  { *e = binary.LittleEndian.AppendUint64(*e, n) }
func (e *encoder) float(x float64) { e.fixed(math.Float64bits(x)) }

func (e *encoder) string(s string) {
	e.count(len(s))
	*e = append(*e, s...)
}

func (e *encoder) bool(b bool) {
	if b {
		e.uint(1)
	} else {
		e.uint(0)
	}
}

// A decoder reads what an encoder wrote. Its strings are slices of one copy of
// the value. Past a fault it gives zeros, and finish reports the fault.
type decoder struct {
	rest    string
	damaged bool
}

func (d *decoder) take(n int) string {
	if n > len(d.rest) {
		d.rest, d.damaged = "", true
		return ""
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) uint() uint64 {
	if d.rest != "" && d.rest[0] < 0x80 {
		return uint64(d.take(1)[0])
	}
	n, size := binary.Uvarint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		size = math.MaxInt
	}
	d.take(size)
	return n
}

func (d *decoder) int() int64 {
	n := d.uint()
	return int64(n>>1) ^ -int64(n&1)
}

// count reads a length, which cannot exceed the bytes that are left.
func (d *decoder) count() int {
	n := d.uint()
	if n > uint64(len(d.rest)) {
		d.take(math.MaxInt)
		return 0
	}
	return int(n)
}

func (d *decoder) fixed() uint64 {
	var bytes [8]byte
	copy(bytes[:], d.take(8))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (d *decoder) float() float64 { return math.Float64frombits(d.fixed()) }
func (d *decoder) string() string { return d.take(d.count()) }
func (d *decoder) bool() bool     { return d.uint() != 0 }

func (d *decoder) finish(what string) error {
	if d.damaged || d.rest != "" {
		return damagedf("%s cannot be decoded", what)
	}
	return nil
}

// list reads a count and that many items. An empty list is nil.
func (d *decoder) list[T any](read func(*T)) []T {
	n := d.count()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := range items {
		read(&items[i])
	}
	return items
}
