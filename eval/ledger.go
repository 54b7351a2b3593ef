package eval

// A ledger holds sums over the turns of a corpus, call by call, so that they can
// be totalled again for any resample of the calls.
type ledger struct {
	cells   int
	entries []entry
}

// A cell is the index of one sum.
type cell int32

type entry struct {
	call   int32
	cell   cell
	amount float64
}

// A draw says how many times each call is counted. nil counts each once.
type draw []int32

// open starts n sums, and gives the first one's cell.
func (l *ledger) open(n int) cell {
	l.cells += n
	return cell(l.cells - n)
}

func (l *ledger) add(call int, c cell, amount float64) {
	if amount != 0 {
		l.entries = append(l.entries, entry{int32(call), c, amount})
	}
}

// totals gives every sum, by cell.
func (l *ledger) totals(d draw) []float64 {
	sums := make([]float64, l.cells)
	for _, e := range l.entries {
		if d == nil {
			sums[e.cell] += e.amount
		} else {
			sums[e.cell] += e.amount * float64(d[e.call])
		}
	}
	return sums
}

// ratio is a/b, or 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
