package discover

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Joining by sums of inner products must give the cosine of the summed vectors.
func TestJoinedLikenessEqualsAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	groups := make([]*group, 5)
	for i := range groups {
		groups[i] = &group{members: []*lexeme{{}}, mass: 1, meaning: make(vector, 8)}
		for j := range groups[i].meaning {
			groups[i].meaning[j] = float32(random.NormFloat64())
		}
	}
	l := meaningLikeness(groups, 1)
	l.join(0, 3)
	l.join(1, 2)
	l.join(0, 4)
	sum := func(members ...int) (v vector) {
		for _, i := range members {
			v = v.plus(1, groups[i].meaning)
		}
		return v.unit()
	}
	if got, _ := l.compare(1, 0); math.Abs(got-sum(0, 3, 4).dot(sum(1, 2))) > 1e-5 {
		t.Errorf("cosine %v, want %v", got, sum(0, 3, 4).dot(sum(1, 2)))
	}
}

func TestOrderWithinAClusterCancels(t *testing.T) {
	order := newMatrix(3)
	copy(order.cells, []float32{0, 5, 2, -5, 0, -7, -2, 7, 0})
	order.fold(0, 1, -1)
	if order.at(0, 2) != -5 || order.at(2, 0) != 5 {
		t.Errorf("got %v and %v, want -5 and 5", order.at(0, 2), order.at(2, 0))
	}
}
