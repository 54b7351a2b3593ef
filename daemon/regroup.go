package daemon

import (
	"cmp"
	"context"
	"slices"
	"time"

	"slotd/daemon/api"
	"slotd/internal/parallel"
	"slotd/kv"
	"slotd/model"
	"slotd/ontology"
	"slotd/speech"
)

const (
	// regroupRest keeps regrouping to a tenth of the time under steady traffic.
	regroupRest = 9
	leastRest   = 200 * time.Millisecond
)

func (p *pipeline) newRegrouping() *chore {
	c := newChore("regrouping", p.regroup)
	c.rest = func(took time.Duration) time.Duration { return max(leastRest, regroupRest*took) }
	c.goal = func() uint64 { return p.generation(p.curator.edition.Load()) }
	return c
}

// generation rises with each change to the calls and each decision.
func (p *pipeline) generation(e *edition) uint64 {
	return p.view.Load().totals.Version + uint64(len(e.book))
}

// regroup finds the slots afresh and counts all stored calls by them, while commits go on.
func (p *pipeline) regroup(ctx context.Context) (uint64, error) {
	c, set := p.curator, p.config.Sets[0]
	e := c.edition.Load()
	generation, began := p.generation(e), time.Now()
	task := p.tasks.begin("regrouping")
	defer task.end(nil)

	// While the counts are live and nobody waits, queries and commits get a core to themselves.
	ctx = parallel.Gently(ctx, func() bool { return c.following() && !c.chore.isHurried() })
	structure, err := model.Learn(ctx, p.Utterances(), set, task.report)
	if err != nil {
		return 0, err
	}
	layout := ontology.NewLayout(structure, set, c.roster, e.kept, e.book)
	total := p.view.Load().totals.Utterances
	c.gather(true)
	defer c.gather(false)
	counts, counter, cursor, err := c.recount(ctx, layout, func(done int64) { task.report("counting", done, total) })
	if err != nil {
		return 0, err
	}
	if err := cmp.Or(c.install(layout, counts, counter, cursor, began), c.still.remove()); err != nil {
		return 0, err
	}
	// Under traffic a still would be out of date at once, and the one at the stop is enough.
	if generation == p.generation(c.edition.Load()) {
		c.keep()
	}
	return generation, nil
}

// gather starts or stops the gathering of commits for a recount.
func (c *curator) gather(on bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recounting, c.edits = on, nil
}

func (c *curator) takeEdits() []kv.Edit {
	c.mu.Lock()
	defer c.mu.Unlock()
	taken := c.edits
	c.edits = nil
	return taken
}

// recount counts the store on all cores, with the commits that it misses meanwhile.
func (c *curator) recount(ctx context.Context, layout *ontology.Layout, progress func(done int64)) (counts ontology.Counts, missed *ontology.Counter, cursor *kv.Cursor, err error) {
	if cursor, err = c.store.Cursor(); err != nil {
		return counts, nil, nil, err
	}
	counts, missed = layout.NoCounts(), layout.NewCounter()
	stretches := func(yield func([]speech.Piece, error) bool) {
		var done int64
		for pieces, err := range cursor.Pieces() {
			if !yield(pieces, err) {
				return
			}
			countMissed(missed, cursor, c.takeEdits())
			for _, piece := range pieces {
				done += int64(len(piece.Turns))
			}
			progress(done)
		}
	}
	counters, err := parallel.EachCopy(ctx, stretches, copyPieces, layout.NewCounter, func(counter *ontology.Counter, pieces []speech.Piece) {
		for _, piece := range pieces {
			counter.Add(piece, +1)
		}
	})
	for _, counter := range counters {
		counts = counts.With(counter)
	}
	return counts.With(missed).Compact(), missed, cursor, err
}

func copyPieces(own *[]speech.Piece, from []speech.Piece) {
	*own = slices.Grow((*own)[:0], len(from))[:len(from)]
	for i, piece := range from {
		piece.Turns = append((*own)[i].Turns[:0], piece.Turns...)
		(*own)[i] = piece
	}
}

// install publishes a regrouping, and stores its ids and its news. If they cannot
// be stored, the ids must not be shown, unless there is no other model to tag with.
func (c *curator) install(layout *ontology.Layout, counts ontology.Counts, counter *ontology.Counter, cursor *kv.Cursor, began time.Time) error {
	c.editing.Lock()
	defer c.editing.Unlock()
	before := c.edition.Load()
	first := before.regrouped.Time.IsZero()
	catalog := ontology.NewCatalog(layout, counts, before.book, before.kept)
	notices, writings := revise(catalog, before.notices)
	err := c.store.Write(append(writings, rosterJournal.Put(0, layout.Roster()))...)
	if err != nil && !first {
		return err
	}
	c.roster = layout.Roster()
	c.publish(func(e *edition) {
		countMissed(counter, cursor, c.edits)
		e.regrouped = api.Regrouping{Time: time.Now().UTC(), Seconds: time.Since(began).Seconds()}
		if c.recounting { // or else a flood has come since the count began
			c.counter, c.cursor, c.recounting, c.edits = counter, cursor, false, nil
		}
		if e.catalog = catalog.WithCounts(counts.With(counter)); err == nil {
			e.notices, e.news = notices, make(chan struct{})
		}
	})
	if err == nil {
		close(before.news)
	}
	if before.catalog == nil {
		close(c.begun)
	}
	if first {
		close(c.learnt)
	}
	return err
}

// revise takes out of the notices what may no longer be kept, and adds the catalog's news.
func revise(catalog *ontology.Catalog, past []ontology.Notice) (notices []ontology.Notice, writings []kv.Writing) {
	notices = slices.Concat(past, catalog.News(past, time.Now()))
	for i := range notices {
		var redacted bool
		if notices[i], redacted = catalog.Redact(notices[i]); redacted || i >= len(past) {
			writings = append(writings, noticeJournal.Put(uint64(notices[i].Number), notices[i]))
		}
	}
	return notices, writings
}
