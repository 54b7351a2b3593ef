package discover

import (
	"math"
	"slices"
)

// A fitting says, in one view, how well the mentions of each cluster would pass for those of each other.
// Its measure is naive Bayes's log likelihood ratio for a feature, on average. Unlike
// a cosine, that does not sink for a cluster that has been said only a few times.
type fitting struct {
	unit     float32 // the weight of a feature in one mention
	features []sharedFeature
	clusters []fitted
	owners   []int  // the cluster that each group is in now
	gains    matrix // row y has, for each x, the sum over x's features of their gain in y
}

// A sharedFeature is one that occurs more than once.
type sharedFeature struct {
	rarity  float64 // mentions for each that has it, over fitDoubt
	holders []holder
}

type holder struct {
	group  int32
	weight float32
}

type fitted struct {
	bag        bag     // its keys are places in features
	seen, mass float64 // mentions, and the weight of the bag
	cost       float64 // of a feature that it has never had
	perFeature float64
	perSelf    float64 // the reciprocal of how well it fits itself
	trust      float64 // from 0 to 1
}

// fitDoubt is how many mentions' worth of the background each cluster starts with.
const fitDoubt = 20

func newFitting(groups []*group, view int, unit float32) *fitting {
	f := &fitting{unit: unit, clusters: make([]fitted, len(groups)), owners: make([]int, len(groups)), gains: newMatrix(len(groups))}
	totals, seen := map[key]float32{}, 0
	for _, g := range groups {
		seen += g.seen[view]
		for _, w := range g.views[view] {
			totals[w.feature] += w.weight
		}
	}
	places := map[key]int{}
	for i, g := range groups {
		c := &f.clusters[i]
		f.owners[i], c.seen = i, float64(g.seen[view])
		for _, w := range g.views[view] {
			place, ok := places[w.feature]
			if !ok {
				others := totals[w.feature] - unit
				if others <= 0 {
					continue
				}
				place = len(f.features)
				places[w.feature], f.features = place, append(f.features, sharedFeature{rarity: float64(seen) / float64(fitDoubt*max(others, unit))})
			}
			f.features[place].holders = append(f.features[place].holders, holder{int32(i), w.weight})
			c.bag.add(w.weight, key(place))
			c.mass += float64(w.weight)
		}
	}
	for i := range groups {
		f.refresh(i)
	}
	return f
}

// refresh works out how well all fit cluster y, itself too.
func (f *fitting) refresh(y int) {
	const (
		fewFeatures = 3
		leastSelf   = 0.3 // keeps a cluster with no habits of its own from fitting everything
		fewMentions = 5
	)
	c, row, own := &f.clusters[y], f.gains.row(y), 0.0
	clear(row)
	for _, w := range c.bag {
		feature := &f.features[w.feature]
		gain := float32(math.Log(1 + float64(w.weight)*feature.rarity))
		for _, h := range feature.holders {
			row[f.owners[h.group]] += h.weight * gain
		}
		if w.weight > f.unit { // a mention cannot vouch for itself
			own += float64(w.weight) * math.Log(1+float64(w.weight-f.unit)*feature.rarity)
		}
	}
	c.cost, c.perFeature = math.Log(1+c.seen/fitDoubt), 1/(c.mass+fewFeatures*float64(f.unit))
	c.perSelf = 1 / (max(0, (own-c.mass*c.cost)*c.perFeature) + leastSelf)
	c.trust = math.Sqrt(c.seen / (c.seen + fewMentions))
}

// fit is about 1 if x's mentions fit y as well as y's own do, and 0 if they fit it no better than all mentions together.
func (f *fitting) fit(x, y int) float64 {
	const best = 1.5
	guest, host := &f.clusters[x], &f.clusters[y]
	return max(-1, min(best, (f.gains.at(y, x)-guest.mass*host.cost)*guest.perFeature*host.perSelf))
}

// compare gives the mean fit of two clusters to each other, as far as it is trusted.
func (f *fitting) compare(a, b int) float64 {
	trust := f.clusters[a].trust * f.clusters[b].trust
	if trust == 0 {
		return 0
	}
	return trust * (f.fit(a, b) + f.fit(b, a)) / 2
}

func (f *fitting) join(a, b int) {
	x, y := &f.clusters[a], &f.clusters[b]
	x.bag, x.seen, x.mass = slices.Concat(x.bag, y.bag).packed(), x.seen+y.seen, x.mass+y.mass
	y.bag = nil
	for i, owner := range f.owners {
		if owner == b {
			f.owners[i] = a
		}
		row := f.gains.row(i)
		row[a] += row[b]
	}
	f.refresh(a)
}
