package eval

import (
	"context"
	"maps"
	"slices"

	"slotd/frame"
	"slotd/index"
	"slotd/model"
	"slotd/rank"
	"slotd/speech"
	"slotd/tally"
)

// A setting is a model with its parameters.
type setting struct {
	spec   model.Spec
	params rank.Params
}

// A replay holds the slow parts of the papers' models on one corpus: its frames,
// their fillers' neighbours, and its word clusters. With those, ranking the
// frames again for other parameters or a resample takes a millisecond or so.
type replay struct {
	sets      model.Sets
	settings  []setting
	fillers   []tally.Key
	mentions  ledger                              // a cell for each of fillers
	groups    ledger                              // a cell for each group of rank.Contexts
	neighbors map[int]map[string][]index.Neighbor // by set, for the largest N
	topics    map[clustering]*rank.Topics
}

type clustering struct {
	kind model.Kind
	k    int
}

func newReplay(ctx context.Context, c *Corpus, sets model.Sets, settings []setting) (*replay, error) {
	r := &replay{sets: sets, settings: settings, topics: map[clustering]*rank.Topics{}}
	contexts := r.tag(c)
	for _, s := range settings {
		for _, voter := range s.spec.Voters {
			if key := (clustering{voter.Kind, s.params.K}); voter.Kind.Clusters() && r.topics[key] == nil {
				var err error
				if r.topics[key], err = voter.Kind.Cluster(ctx, contexts, s.params); err != nil {
					return nil, err
				}
			}
		}
	}
	return r, r.findNeighbors(ctx)
}

// tag fills the ledgers.
func (r *replay) tag(c *Corpus) *rank.Contexts {
	contexts, cells := new(rank.Contexts), map[tally.Key]cell{}
	var frames []speech.Frame
	for turn := range c.utterances {
		u, call := &c.utterances[turn], c.labels[turn].call
		frames = frame.Append(frames[:0], u)
		group := contexts.Add(u.Text, frames)
		if group == r.groups.cells {
			r.groups.open(1)
		}
		r.groups.add(call, cell(group), 1)
		for _, f := range frames {
			key := tally.Key{Slot: f.Name, Value: f.Filler}
			if _, known := cells[key]; !known {
				cells[key], r.fillers = r.mentions.open(1), append(r.fillers, key)
			}
			r.mentions.add(call, cells[key], 1)
		}
	}
	return contexts
}

func (r *replay) findNeighbors(ctx context.Context) (err error) {
	most := map[int]int{}
	for _, s := range r.settings {
		for _, voter := range s.spec.Voters {
			if voter.Kind == model.NeiSim {
				most[voter.Set] = max(most[voter.Set], s.params.N)
			}
		}
	}
	all := model.NewFrames(r.sets)
	all.Apply(r.change(make([]float64, len(r.fillers)), r.mentions.totals(nil)))
	r.neighbors = map[int]map[string][]index.Neighbor{}
	for _, set := range slices.Sorted(maps.Keys(most)) {
		r.neighbors[set], err = model.FindNeighbors(ctx, r.sets[set], model.Exactly, all.Wanted(set, model.Exactly), most[set])
		if err != nil {
			return err
		}
	}
	return nil
}

// change is what takes the counts from one total of the mentions to another.
func (r *replay) change(from, to []float64) (delta tally.Delta) {
	for i, key := range r.fillers {
		if to[i] != from[i] {
			delta.Add(key.Slot, key.Value, int64(to[i]-from[i]))
		}
	}
	return delta
}

// A player ranks by a replay, for one goroutine. It moves from one resample to the
// next as the daemon does from one commit to the next.
type player struct {
	*replay
	counts []float64
	frames map[int]*model.Frames // by N
}

func (r *replay) player() *player {
	p := &player{r, make([]float64, len(r.fillers)), map[int]*model.Frames{}}
	for _, s := range r.settings {
		p.frames[s.params.N] = model.NewFrames(r.sets)
	}
	return p
}

// rankings gives each setting's ranking of the calls of a draw. Counts and
// coherences are those of the draw; the word clusters stay those of the corpus.
func (p *player) rankings(d draw) [][]string {
	snapshots, groups := p.move(d), make([]int64, p.groups.cells)
	for group, count := range p.groups.totals(d) {
		groups[group] = int64(count)
	}
	rankings := make([][]string, len(p.settings))
	for i, s := range p.settings {
		snapshot := snapshots[s.params.N]
		for _, voter := range s.spec.Voters {
			if voter.Kind.Clusters() {
				snapshot = snapshot.WithClusters(voter.Kind, p.topics[clustering{voter.Kind, s.params.K}].Candidates(groups))
			}
		}
		for _, r := range snapshot.Order(s.spec, s.params.Alpha) {
			rankings[i] = append(rankings[i], r.Name)
		}
	}
	return rankings
}

// move brings the frames to a draw, and gives a snapshot for each N.
func (p *player) move(d draw) map[int]*model.Snapshot {
	counts := p.mentions.totals(d)
	delta, snapshots := p.change(p.counts, counts), map[int]*model.Snapshot{}
	p.counts = counts
	for n, frames := range p.frames {
		frames.Apply(delta)
		for set, known := range p.neighbors {
			found := map[string][]index.Neighbor{}
			for _, filler := range frames.Wanted(set, model.Exactly) {
				found[filler] = known[filler][:min(n, len(known[filler]))]
			}
			frames.SetNeighbors(set, model.Exactly, found)
		}
		snapshots[n] = frames.Snapshot()
	}
	return snapshots
}
