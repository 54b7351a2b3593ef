package ontology

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/blas/blas32"

	"slotd/discover"
	"slotd/ontology/bot"
)

const (
	// aligned is the score from which a finding is the bot's slot.
	aligned = 0.5
	// sameName is the likeness from which two names are one.
	sameName = 0.9
)

// covers says which of a bot's built-in types recognise each discovered type.
var covers = map[discover.Type][]bot.Type{
	discover.Date:      {bot.Date, bot.DateTime},
	discover.Time:      {bot.Time, bot.DateTime},
	discover.PartOfDay: {bot.Time, bot.DateTime},
	discover.Duration:  {bot.Duration},
	discover.Amount:    {bot.Amount, bot.Number},
	discover.Count:     {bot.Number},
	discover.Number:    {bot.Number, bot.Ordinal, bot.Phone},
}

// A pairing is a finding with a slot of the bot's that it might be.
type pairing struct {
	finding int
	slot    *slot
	score   float64
}

// An aligner matches findings with the bot's slots, by their values and names.
type aligner struct {
	vectors  discover.Vectors
	findings []*finding
}

// align gives the bot's slot, or nil, for each finding. Several findings may be
// one slot: its known values then lead to new ones that discovery had set apart.
func (a aligner) align(slots []*slot) []*slot {
	var pairings []pairing
	for _, s := range slots {
		for i, score := range a.scores(s) {
			if score >= aligned {
				pairings = append(pairings, pairing{i, s, score})
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })
	// A free slot comes first, so that two roles go to the bot's two slots and not both to one.
	homes := make([]*slot, len(a.findings))
	for _, shared := range []bool{false, true} {
		for _, p := range pairings {
			best := pairings[slices.IndexFunc(pairings, func(q pairing) bool { return q.finding == p.finding })]
			if homes[p.finding] == nil && (shared || !slices.Contains(homes, p.slot) && p.score >= best.score-aligned) {
				homes[p.finding] = p.slot
			}
		}
	}
	return homes
}

// scores says how well each finding fits one of the bot's slots.
func (a aligner) scores(s *slot) []float64 {
	known := make(map[spelling]bool)
	for _, v := range s.bot.Values {
		for _, text := range append([]string{v.Text}, v.Synonyms...) {
			known[spell(text)] = true
		}
	}
	mentions, distinct, all := make([]int, len(a.findings)), make([]int, len(a.findings)), 0
	for i, f := range a.findings {
		for value, n := range f.values {
			if len(known) > 0 && !f.requested() && known[spell(value)] {
				mentions[i], distinct[i], all = mentions[i]+n, distinct[i]+1, all+n
			}
		}
	}
	scores := make([]float64, len(a.findings))
	for i, f := range a.findings {
		if f.requested() != s.requested {
			continue
		}
		name, related := a.nameLikeness(f, s.bot)
		share := float64(mentions[i]) / float64(max(1, f.mentions))
		switch {
		case s.requested && name >= aligned:
			scores[i] = name
		case f.Real && a.covered(f, s.bot.Type):
			scores[i] = aligned + (name+related)/4
		case share >= aligned, f.Real && distinct[i] >= min(2, max(1, len(known))):
			// A bot that knows few values knows few of the finding's, but the finding has most of the bot's.
			scores[i] = share + (float64(mentions[i])/float64(all)+name)/2
			scores[i] += related / 8 * float64(count(scores[i] >= aligned))
		case f.Real && name >= sameName && (len(known) == 0 || all == mentions[i]):
			scores[i] = aligned
		}
	}
	return scores
}

// covered reports whether a built-in type recognises a finding's values.
func (a aligner) covered(f *finding, builtin bot.Type) bool {
	if builtin == "" || f.requested() {
		return false
	}
	return slices.Contains(covers[f.Type], builtin) || f.Type == discover.Untyped && sortOf(f, a.vectors) == builtin
}

// nameLikeness compares names by their words, and, to break ties, by their meanings.
func (a aligner) nameLikeness(f *finding, s *bot.Slot) (words, meaning float64) {
	ours := []string{f.Name}
	if f.requested() {
		ours = append(ours, f.top(2)...) // what callers ask for is named by the asking
	}
	for _, theirs := range append([]string{s.Name}, s.Aliases...) {
		for _, name := range ours {
			x, y := nameWords(name), nameWords(theirs)
			words = max(words, sharedWords(x, y))
			meaning = max(meaning, cosine(a.vectors, strings.Join(x, " "), strings.Join(y, " ")))
		}
	}
	return words, meaning
}

// sharedWords is 1 for "price range" and "pricerange", or "address" and "addr", and otherwise the share of words in both.
func sharedWords(a, b []string) float64 {
	const leastStem = 4
	same := func(x, y string) bool {
		return x == y || min(len(x), len(y)) >= leastStem && (strings.HasPrefix(x, y) || strings.HasPrefix(y, x))
	}
	if same(strings.Join(a, ""), strings.Join(b, "")) {
		return 1
	}
	shared := 0
	for _, x := range a {
		shared += count(slices.ContainsFunc(b, func(y string) bool { return same(x, y) }))
	}
	return float64(shared) / float64(max(1, len(a), len(b)))
}

// cosine is 0 for a phrase that has no vector.
func cosine(vectors discover.Vectors, a, b string) float64 {
	x, okX := vectors.Vector(a)
	y, okY := vectors.Vector(b)
	if !okX || !okY {
		return 0
	}
	return blas32.DDot(blas32.Vector{N: len(x), Inc: 1, Data: x}, blas32.Vector{N: len(y), Inc: 1, Data: y})
}
