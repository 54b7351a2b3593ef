package index

import (
	"context"
	"fmt"
	"slices"

	"slotd/internal/parallel"
)

// CheckSimilar says whether Similar takes n neighbours each for so many phrases.
func CheckSimilar(phrases, n int) error {
	const most, mostInAll = 10_000, 10_000_000
	if n < 1 || n > most {
		return fmt.Errorf("the number of neighbours must be from 1 to %d, not %d", most, n)
	}
	if phrases*n > mostInAll {
		return fmt.Errorf("%d neighbours each for %d words is more than %d in all", n, phrases, mostInAll)
	}
	return nil
}

// A Listing is a word or phrase and its nearest words, best first. It has none
// if the set has no vector for it.
type Listing struct {
	Word      string       `json:"word"`
	Neighbors []Similarity `json:"neighbors"`
}

// A Similarity is a word and its cosine with another.
type Similarity struct {
	Word       string  `json:"word"`
	Similarity float32 `json:"similarity"`
}

// Neighbors gives the n rows nearest to each phrase, its own row among them,
// and none for a phrase that has no vector. It goes through the graph if there
// is one, unless exact is set.
func (s *Set) Neighbors(ctx context.Context, phrases []string, n int, exact bool) ([][]Neighbor, error) {
	lists := make([][]Neighbor, len(phrases))
	if calibration, _ := s.Calibration(); !exact && calibration.Phrases.Width > 0 {
		return lists, parallel.Jobs(ctx, len(phrases), func(_ *struct{}, i int) { lists[i] = s.Nearest(nil, phrases[i], n) })
	}
	var queries [][]float32
	var places []int
	for i, phrase := range phrases {
		if query, ok := s.Vector(phrase); ok {
			queries, places = append(queries, query), append(places, i)
		}
	}
	found, err := s.Exact(ctx, queries, n)
	for i, list := range found {
		lists[places[i]] = list
	}
	return lists, err
}

// Similar is Neighbors for people: it gives words, and leaves out each phrase itself.
func (s *Set) Similar(ctx context.Context, phrases []string, n int, exact bool) ([]Listing, error) {
	if err := CheckSimilar(len(phrases), n); err != nil {
		return nil, err
	}
	lists, err := s.Neighbors(ctx, phrases, n+1, exact)
	if err != nil {
		return nil, err
	}
	listings := make([]Listing, len(phrases))
	for i, list := range lists {
		if own, ok := s.Row(phrases[i]); ok {
			list = slices.DeleteFunc(list, func(neighbor Neighbor) bool { return neighbor.Row == own })
		}
		listings[i] = Listing{Word: phrases[i], Neighbors: make([]Similarity, min(n, len(list)))}
		for j := range listings[i].Neighbors {
			listings[i].Neighbors[j] = Similarity{Word: s.Word(list[j].Row), Similarity: min(1, list[j].Similarity)}
		}
	}
	return listings, nil
}
