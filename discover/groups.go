package discover

import (
	"math"
	"slices"
)

// A group is lexemes that are taken to be of one class, with their evidence pooled.
type group struct {
	members []*lexeme
	count   int
	meaning vector  // the weighted sum of the members'
	mass    float64 // the sum of those weights
	views   [views]bag
	seen    [views]int
}

// mostGroups bounds clustering, whose cost grows with the square.
const mostGroups = 1000

// seedGroups gives where clustering starts. Each frequent lexeme has a group with
// its variants. Rare ones say too little one by one, so those that look alike are
// pooled, unless the vocabulary is so small that every word is needed.
func seedGroups(lexemes []*lexeme) [][]*lexeme {
	const smallVocabulary = 1200
	var seeds [][]*lexeme
	places := map[key]int{}
	for _, x := range lexemes {
		pool := x.family()
		_, isVariant := places[pool]
		switch {
		case x.form == partyForm:
			pool = speakers
		case x.count >= fewestMentions || isVariant:
		case x.region != noRegion:
			pool = ofRegion.then(key(x.region))
		case len(lexemes) <= smallVocabulary && x.listed && !x.isVerb():
		case x.kind != 0:
			pool = ofKind.then(key(x.kind)).then(key(x.shape))
		case x.isName():
			pool = leftWord.then(x.cue).then(key(x.shape))
		default:
			continue
		}
		if _, ok := places[pool]; !ok {
			places[pool], seeds = len(seeds), append(seeds, nil)
		}
		seeds[places[pool]] = append(seeds[places[pool]], x)
	}
	return seeds
}

// poolGroups makes groups of the sets of lexemes that are said most.
func poolGroups(sets [][]*lexeme) []*group {
	var groups []*group
	for _, members := range sets {
		g := &group{members: members}
		for _, x := range members {
			g.count += x.count
		}
		if g.count >= fewestMentions || g.count > 0 && len(sets) <= mostGroups {
			groups = append(groups, g)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return b.count - a.count })
	groups = groups[:min(len(groups), mostGroups)]
	inParallel(len(groups), func(i int) { groups[i].pool() })
	return groups
}

func (g *group) pool() {
	for _, x := range g.members {
		if weight := math.Sqrt(float64(x.count)); x.meaning != nil {
			g.meaning, g.mass = g.meaning.plus(weight, x.meaning), g.mass+weight
		}
	}
	if len(g.members) == 1 {
		g.views, g.seen = g.members[0].views, g.members[0].seen
		return
	}
	for v := range views {
		for _, x := range g.members {
			g.views[v] = append(g.views[v], x.views[v]...)
			g.seen[v] += x.seen[v]
		}
		g.views[v] = g.views[v].packed()
	}
}
