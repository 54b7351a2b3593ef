package rank

import (
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// A sparse is a matrix in compressed rows.
type sparse struct {
	width   int
	starts  []int // row i is columns and values [starts[i]:starts[i+1]]
	columns []int32
	values  []float64
}

func newSparse(width int) *sparse { return &sparse{width: width, starts: []int{0}} }

// add puts a value in the row that endRow will finish.
func (m *sparse) add(column int32, value float64) {
	m.columns, m.values = append(m.columns, column), append(m.values, value)
}

func (m *sparse) endRow() { m.starts = append(m.starts, len(m.values)) }

func (m *sparse) height() int { return len(m.starts) - 1 }

func (m *sparse) row(i int) (columns []int32, values []float64) {
	return m.columns[m.starts[i]:m.starts[i+1]], m.values[m.starts[i]:m.starts[i+1]]
}

// squares gives each row's squared length.
func (m *sparse) squares() []float64 {
	squares := make([]float64, m.height())
	for i := range squares {
		_, values := m.row(i)
		squares[i] = floats.Dot(values, values)
	}
	return squares
}

func (m *sparse) transpose() *sparse {
	t := &sparse{m.height(), make([]int, m.width+1), make([]int32, len(m.values)), make([]float64, len(m.values))}
	for _, column := range m.columns {
		t.starts[column+1]++
	}
	for i := range m.width {
		t.starts[i+1] += t.starts[i]
	}
	next := slices.Clone(t.starts)
	for i := range m.height() {
		columns, values := m.row(i)
		for k, column := range columns {
			t.columns[next[column]], t.values[next[column]] = int32(i), values[k]
			next[column]++
		}
	}
	return t
}

// rowDot is the dot product of row i and a dense vector.
func (m *sparse) rowDot(i int, x []float64) (dot float64) {
	columns, values := m.row(i)
	for k, column := range columns {
		dot += values[k] * x[column]
	}
	return dot
}

// rowTimes sets out to row i of m·x, where x is dense, by rows, and as wide as
// out. Both the eigenvectors and k-means spend their time here.
func (m *sparse) rowTimes(out []float64, i int, x []float64) {
	columns, values := m.row(i)
	n := len(out)
	rowOfX := func(k int) []float64 { return x[int(columns[k])*n:][:n] }
	clear(out)
	k := 0
	for ; k+4 <= len(values); k += 4 {
		a, b, c, d := values[k], values[k+1], values[k+2], values[k+3]
		xa, xb, xc, xd := rowOfX(k), rowOfX(k+1), rowOfX(k+2), rowOfX(k+3)
		for j := range out {
			out[j] += (a*xa[j] + b*xb[j]) + (c*xc[j] + d*xd[j])
		}
	}
	for ; k < len(values); k++ {
		floats.AddScaled(out, values[k], rowOfX(k))
	}
}

// inParallel gives each core a stretch of the numbers below n. Callers write each
// number's result to a place of its own, so the outcome does not depend on the
// number of cores.
func inParallel(n int, work func(from, to int)) {
	var workers sync.WaitGroup
	parts := min(n, runtime.GOMAXPROCS(0))
	for part := range parts {
		workers.Go(func() { work(n*part/parts, n*(part+1)/parts) })
	}
	workers.Wait()
}
