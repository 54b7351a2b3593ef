package rank

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A sparse is a matrix in compressed rows.
type sparse struct {
	width   int
	starts  []int // row i is columns and values [starts[i]:starts[i+1]]
	columns []int32
	values  []float64
}

// newSparse gives a matrix of no rows, with room for so many values.
func newSparse(width, room int) *sparse {
	return &sparse{width, []int{0}, make([]int32, 0, room), make([]float64, 0, room)}
}

// add puts a value in the row that endRow will finish.
func (m *sparse) add(column int32, value float64) {
	m.columns, m.values = append(m.columns, column), append(m.values, value)
}

// addUnit adds a dense row, scaled to unit length.
func (m *sparse) addUnit(row []float64) {
	length := math.Sqrt(floats.Dot(row, row))
	for column, x := range row {
		if x != 0 && length > 0 {
			m.add(int32(column), x/length)
		}
	}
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
	if len(values) == m.width { // a full row has its columns in order
		return floats.Dot(values, x)
	}
	for k, column := range columns {
		dot += values[k] * x[column]
	}
	return dot
}

// rowTimes sets out to row i of m·x, where x is dense, by rows, and as wide as out.
func (m *sparse) rowTimes(out []float64, i int, x []float64) {
	columns, values := m.row(i)
	combine(out, columns, values, x[:m.width*len(out)])
}

// upTo gives the numbers below n.
func upTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}
