package discover

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// usedIn makes a group whose mentions each have one of some features.
func usedIn(random *rand.Rand, mentions int, features ...key) *group {
	g := &group{count: mentions}
	for range mentions {
		g.views[callerView].add(1, features[random.IntN(len(features))])
	}
	g.views[callerView], g.seen[callerView] = g.views[callerView].packed(), mentions
	return g
}

func TestAFewMentionsFitTheClassWhoseContextsTheyHave(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	f := newFitting([]*group{usedIn(random, 300, 1, 2, 3, 4, 5, 6), usedIn(random, 900, 7, 8, 9), usedIn(random, 6, 1, 2)}, callerView, 1)
	if own, other := f.fit(2, 0), f.fit(2, 1); own < 0.5 || other > 0 {
		t.Errorf("they fit their own class by %v, and the other by %v", own, other)
	}
}

func TestAJoinedFittingEqualsAFreshOne(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	a, b, c := usedIn(random, 40, 1, 2, 3), usedIn(random, 25, 2, 3, 4), usedIn(random, 60, 1, 4, 5)
	joined := newFitting([]*group{a, c, b}, callerView, 1)
	joined.join(0, 2)
	both := &group{}
	both.views[callerView], both.seen[callerView] = slices.Concat(a.views[callerView], b.views[callerView]).packed(), a.count+b.count
	fresh := newFitting([]*group{both, c}, callerView, 1)
	if got, want := joined.compare(0, 1), fresh.compare(0, 1); math.Abs(got-want) > 1e-5 || want == 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}
