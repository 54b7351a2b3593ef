package eval

import (
	"cmp"
	"maps"
	"slices"
)

// A Filling says how well an induced slot fills a reference slot that the
// mapping gives it.
type Filling struct {
	Slot      string  `json:"slot"`
	Rank      int     `json:"rank"`      // from 1; 0: never induced
	Reference string  `json:"reference"` // a request begins with "?"
	Mentions  int     `json:"mentions"`  // of the reference slot in the labels
	Hard      float64 `json:"hard"`      // F1, where a filler must equal the label
	Soft      float64 `json:"soft"`      // F1, where one shared word is enough
}

// A mapper holds what the two slots of each pair of a mapping have in common.
type mapper struct {
	pairs  []pair // spelled as the model and the labels do, where they have the name
	ledger ledger // countsPerPair cells for each pair
}

// The sums that a mapper keeps for each pair.
const (
	labelled    = iota // values in the labels
	filled             // fillers
	equal              // fillers that equal a label
	softFillers        // fillers that share a word with a label
	softLabels         // labels that share a word with a filler
	countsPerPair
)

func (c *Corpus) mapper(mapping *Mapping, induced Induced) *mapper {
	m := &mapper{pairs: c.resolve(mapping, induced.Ranking)}
	m.ledger.open(countsPerPair * len(m.pairs))
	split := func(text string) value { return words(text) }
	for turn, l := range c.labels {
		labels, fillers := l.wanted(split), (&label{slots: induced.Mentions[turn]}).wanted(split)
		for i, p := range m.pairs {
			for count, amount := range compare(labels[p.reference], fillers[p.slot], isRequest(p.reference)) {
				m.ledger.add(l.call, cell(i*countsPerPair+count), amount)
			}
		}
	}
	return m
}

// compare counts one turn. A request has no value, so any filler answers it.
func compare(wanted, got values, request bool) [countsPerPair]float64 {
	if request {
		asked, found := float64(len(wanted)), float64(min(len(got), 1))
		both := min(asked, found)
		return [...]float64{labelled: asked, filled: found, equal: both, softFillers: both, softLabels: both}
	}
	return [...]float64{
		labelled: float64(len(wanted)), filled: float64(len(got)), equal: got.equal(wanted),
		softFillers: got.touching(wanted), softLabels: wanted.touching(got),
	}
}

// resolve finds the names that a mapping means. A reference slot that never has
// a value means the requests for it.
func (c *Corpus) resolve(mapping *Mapping, ranking []string) []pair {
	names := map[string]bool{}
	for _, l := range c.labels {
		for _, s := range l.slots {
			names[s.Slot] = true
		}
		for _, name := range l.requests {
			names[requestMark+name] = true
		}
	}
	references := slices.Sorted(maps.Keys(names))
	pairs := make([]pair, len(mapping.pairs))
	for i, p := range mapping.pairs {
		pairs[i].slot = cmp.Or(find(ranking, p.slot), p.slot)
		pairs[i].reference = cmp.Or(find(references, p.reference), find(references, requestMark+p.reference), p.reference)
	}
	return pairs
}

// fillings gives a Filling for each pair, in the mapping's order.
func (m *mapper) fillings(ranking []string, d draw) []Filling {
	f1 := func(precision, recall float64) float64 { return ratio(2*precision*recall, precision+recall) }
	sums := m.ledger.totals(d)
	fillings := make([]Filling, len(m.pairs))
	for i, p := range m.pairs {
		n := sums[i*countsPerPair:]
		fillings[i] = Filling{
			Slot: p.slot, Rank: slices.Index(ranking, p.slot) + 1, Reference: p.reference, Mentions: int(n[labelled]),
			Hard: f1(ratio(n[equal], n[filled]), ratio(n[equal], n[labelled])),
			Soft: f1(ratio(n[softFillers], n[filled]), ratio(n[softLabels], n[labelled])),
		}
	}
	return fillings
}

// averagePrecisions gives AP (equation 8) and AP-F (equation 9). A slot that
// maps to several reference slots is one hit, with its best F1.
func averagePrecisions(fillings []Filling) Scores {
	best := map[int]Filling{}
	for _, f := range fillings {
		if f.Rank > 0 {
			best[f.Rank] = Filling{Hard: max(f.Hard, best[f.Rank].Hard), Soft: max(f.Soft, best[f.Rank].Soft)}
		}
	}
	scores := Scores{AP: 0, APFHard: 0, APFSoft: 0}
	for before, rank := range slices.Sorted(maps.Keys(best)) {
		share := float64(before+1) / float64(rank) / float64(len(best))
		scores[AP] += share
		scores[APFHard] += share * best[rank].Hard
		scores[APFSoft] += share * best[rank].Soft
	}
	return scores
}

// AP is equation 8 for a ranking. It needs no labels.
func (m *Mapping) AP(ranking []string) float64 {
	var hits []Filling
	for i, slot := range ranking {
		if m.Has(slot) {
			hits = append(hits, Filling{Rank: i + 1})
		}
	}
	return averagePrecisions(hits)[AP]
}
