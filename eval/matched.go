package eval

import (
	"cmp"
	"slices"

	"slotd/speech"
)

// The names of the measures.
const (
	AP      = "AP"        // average precision; with a mapping, equation 8
	APFHard = "AP-F hard" // equation 9, where a filler must equal the label
	APFSoft = "AP-F soft" // equation 9, where one shared word is enough
	Fill    = "fill"      // F1 of mentions, where a value earns its overlap with the label
	Whole   = "whole"     // the same, where only the whole value earns
	Request = "request"   // the same for requests, where any value earns
)

// Scores holds measures by name, each from 0 to 1. One that the labels do not
// allow, such as Request where there are no requests, is absent.
type Scores map[string]float64

const (
	leastTop = 10  // the top max(leastTop, 2R) induced slots count, for R reference slots
	hitF1    = 0.3 // with this F1, a matched slot is a hit for AP
)

// A Match is the induced slot that stands for a reference slot.
type Match struct {
	Reference string  `json:"reference"` // a request begins with "?"
	Mentions  int     `json:"mentions"`  // in the labels
	Slot      string  `json:"slot"`      // empty: none
	Rank      int     `json:"rank"`      // from 1; 0 for none
	F1        float64 `json:"f1"`
	Whole     float64 `json:"whole"` // F1 where only the whole value earns; for a request, F1
}

// Score gives the measures that need no mapping, and a Match for each reference slot.
func (c *Corpus) Score(induced Induced) (Scores, []Match) {
	m := c.yardstick().matcher(induced)
	matches := m.match(nil)
	return summarise(matches), matches
}

// A matcher holds what every top slot has in common with every reference slot.
type matcher struct {
	references, top []string
	ledger          ledger
	wanted          cell // by reference: values
	got, turns      cell // by slot: values, and turns that have any
	overlap, whole  cell // by pair: credit
}

func (m *matcher) pair(reference, slot int) cell { return cell(reference*len(m.top) + slot) }

func (y *yardstick) matcher(induced Induced) *matcher {
	m := &matcher{references: y.references}
	m.top = induced.Ranking[:min(len(induced.Ranking), max(leastTop, 2*len(m.references)))]
	pairs := len(m.references) * len(m.top)
	m.wanted, m.got, m.turns = m.ledger.open(len(m.references)), m.ledger.open(len(m.top)), m.ledger.open(len(m.top))
	m.overlap, m.whole = m.ledger.open(pairs), m.ledger.open(pairs)
	for turn, l := range y.labels {
		m.enter(l.call, y.wanted[turn], claims(y.stemmer, l.text, m.top, induced.Mentions[turn]))
	}
	return m
}

// A claim is the values that one top slot has in one turn.
type claim struct {
	slot   int
	values values
}

// claims gives a turn's mentions by slot. Each time that a word is said it
// serves one mention, the best ranked, so that a copy of a slot earns nothing.
func claims(s stemmer, text string, top []string, mentions []speech.SlotValue) (all []claim) {
	said, used := map[string]int{}, map[string]int{}
	for _, stem := range s.stems(text) {
		said[stem]++
	}
	isFree := func(stem string) bool { return used[stem] < max(1, said[stem]) }
	for slot, name := range top {
		var kept values
		for _, mention := range mentions {
			if mention.Slot != name {
				continue
			}
			if v := s.value(mention.Value); slices.ContainsFunc(v, isFree) {
				for _, stem := range v {
					used[stem]++
				}
				kept = kept.with(v)
			}
		}
		if kept != nil {
			all = append(all, claim{slot, kept})
		}
	}
	return all
}

func (m *matcher) enter(call int, labels map[string]values, claims []claim) {
	for _, c := range claims {
		m.ledger.add(call, m.got+cell(c.slot), float64(len(c.values)))
		m.ledger.add(call, m.turns+cell(c.slot), 1)
	}
	for r, name := range m.references {
		wanted := labels[name]
		if wanted == nil {
			continue
		}
		m.ledger.add(call, m.wanted+cell(r), float64(len(wanted)))
		for _, c := range claims {
			overlap, whole := 1.0, 1.0
			if !isRequest(name) {
				overlap, whole = wanted.overlap(c.values), wanted.equal(c.values)
			}
			m.ledger.add(call, m.overlap+m.pair(r, c.slot), overlap)
			m.ledger.add(call, m.whole+m.pair(r, c.slot), whole)
		}
	}
}

// match pairs reference slots and top slots one to one, the highest F1 first, so
// that neither splitting nor lumping pays.
func (m *matcher) match(d draw) []Match {
	sums := m.ledger.totals(d)
	matches := make([]Match, len(m.references))
	var options []Match
	for r, name := range m.references {
		wanted, got := sums[m.wanted+cell(r)], m.got
		if isRequest(name) {
			got = m.turns
		}
		matches[r] = Match{Reference: name, Mentions: int(wanted)}
		for slot, slotName := range m.top {
			f1 := func(credit cell) float64 { return ratio(2*sums[credit+m.pair(r, slot)], wanted+sums[got+cell(slot)]) }
			if f1(m.overlap) > 0 {
				options = append(options, Match{name, int(wanted), slotName, slot + 1, f1(m.overlap), f1(m.whole)})
			}
		}
	}
	for len(options) > 0 {
		best := slices.MaxFunc(options, func(a, b Match) int {
			return cmp.Or(cmp.Compare(a.F1, b.F1), cmp.Compare(a.Reference, b.Reference), cmp.Compare(a.Slot, b.Slot))
		})
		matches[slices.Index(m.references, best.Reference)] = best
		options = slices.DeleteFunc(options, func(o Match) bool { return o.Reference == best.Reference || o.Slot == best.Slot })
	}
	return matches
}

// summarise weights each reference slot's F1 by its mentions.
func summarise(matches []Match) Scores {
	scores, weights := Scores{}, map[string]float64{}
	add := func(measure string, weight int, x float64) {
		scores[measure] += float64(weight) * x
		weights[measure] += float64(weight)
	}
	var hits []int
	for _, m := range matches {
		if isRequest(m.Reference) {
			add(Request, m.Mentions, m.F1)
		} else {
			add(Fill, m.Mentions, m.F1)
			add(Whole, m.Mentions, m.Whole)
		}
		if add(AP, 1, 0); m.F1 >= hitF1 {
			hits = append(hits, m.Rank)
		}
	}
	slices.Sort(hits)
	for before, rank := range hits {
		scores[AP] += float64(before+1) / float64(rank)
	}
	for measure, weight := range weights {
		scores[measure] = ratio(scores[measure], weight)
	}
	return scores
}
