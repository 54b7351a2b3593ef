package kv

import (
	"math"
	"slices"
	"testing"

	"slotd/internal/must"
)

func TestJournals(t *testing.T) {
	const scores, others = Journal[float64]("scores"), Journal[float64]("others")
	s := openStore(t, newPath(t))
	must.Get(0, s.Write(scores.Put(300, 3), scores.Put(2, 2), scores.Put(1, 1), scores.Delete(2)))
	if err := s.Write(others.Put(1, 1), scores.Put(1, math.NaN())); err == nil {
		t.Error("JSON has no NaN")
	}
	if got := must.Get(scores.Read(s)); !slices.Equal(got, []float64{1, 3}) || must.Get(others.Read(s)) != nil {
		t.Errorf("got %v and %v", got, must.Get(others.Read(s)))
	}
}
