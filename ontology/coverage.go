package ontology

import (
	"math"

	"slotd/model"
	"slotd/tally"
)

// A stage is when a mention comes to be handled.
type stage int

const (
	now stage = iota
	onceAccepted
	onceProposed
	never   // too rare to propose, or withheld
	nothing // rejected, so no mention at all
)

// coverage sorts every mention of the live slots by its stage.
func (c *Catalog) coverage() Coverage {
	var mentions [nothing + 1]int64
	for _, s := range c.layout.slots {
		if !c.live(s) {
			continue
		}
		whole := stageOf(c.rulings.status(s), c.counts.use(s.id), c.proposed(s))
		if s.open() {
			mentions[whole] += c.values(s).Count
			continue
		}
		mentions[never] += c.values(s).Count
		stages := make(map[string]stage)
		for value, entry := range c.values(s).All() {
			if entry.Count < LeastCalls && whole >= onceProposed && entry.Use.Read == 0 {
				continue // most values of a long tail are passed here
			}
			at := stageOf(c.rulings.valueStatus(s, value), entry.Use, whole != never && c.shareable(s, value, entry.Use))
			stages[value] = at
			mentions[never] -= entry.Count
			mentions[at] += entry.Count
		}
		for synonym, entry := range c.synonyms(s) {
			value, ok := stages[synonym.Value]
			at := min(never, stageOf(c.rulings.synonymStatus(s, synonym.Text), entry.Use, c.proposedSynonym(s, synonym, entry.Use)))
			if ok && at > value {
				mentions[value] -= entry.Count
				mentions[at] += entry.Count
			}
		}
	}
	coverage := Coverage{Mentions: mentions[now] + mentions[onceAccepted] + mentions[onceProposed] + mentions[never]}
	share := func(n int64) float64 { return math.Round(1e4*float64(n)/float64(max(1, coverage.Mentions))) / 1e4 }
	coverage.Now = share(mentions[now])
	coverage.WithAccepted = share(mentions[now] + mentions[onceAccepted])
	coverage.WithProposals = share(coverage.Mentions - mentions[never])
	return coverage
}

func stageOf(status model.Status, use *tally.Use, proposed bool) stage {
	switch {
	case status == model.Rejected:
		return nothing
	case status == model.Known || botHandles(use):
		return now
	case status == model.Accepted:
		return onceAccepted
	case proposed:
		return onceProposed
	}
	return never
}
