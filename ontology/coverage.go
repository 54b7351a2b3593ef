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
		censor, unread := c.censor(s), c.counts.use(s.id).Read == 0
		stageOfValue := func(value string, entry tally.Entry) stage {
			if entry.Count == 0 || entry.Count < LeastCalls && whole >= onceProposed && (unread || entry.Use.Read == 0) {
				return never // most values of a long tail are passed here
			}
			return stageOf(c.rulings.valueStatus(s, value), entry.Use, whole != never && censor.passes(value, entry.Use))
		}
		move := func(n int64, from, to stage) { mentions[from] -= n; mentions[to] += n }
		for value, entry := range c.values(s).All() {
			move(entry.Count, never, stageOfValue(value, entry))
		}
		for synonym, entry := range c.synonyms(s) {
			value := stageOfValue(synonym.Value, c.values(s).Value(synonym.Value))
			if at := min(never, stageOf(c.rulings.synonymStatus(s, synonym.Text), entry.Use, c.proposedSynonym(s, synonym, entry.Use))); at > value {
				move(entry.Count, value, at)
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
