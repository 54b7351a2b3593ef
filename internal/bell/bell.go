// Package bell wakes a goroutine that has work to do.
package bell

// A Bell is received from to wait for a ring. Rings that nobody has heard yet count as one.
type Bell chan struct{}

// New gives a Bell that has not rung.
func New() Bell { return make(Bell, 1) }

// Ring never waits.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}
