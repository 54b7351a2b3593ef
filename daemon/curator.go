package daemon

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"slotd/daemon/api"
	"slotd/kv"
	"slotd/model"
	"slotd/ontology"
)

// What the curator stores. The roster and the names are each one entry.
const (
	decisionJournal = kv.Journal[ontology.Decision]("decisions")
	noticeJournal   = kv.Journal[ontology.Notice]("changes")
	rosterJournal   = kv.Journal[ontology.Roster]("roster")
	namesJournal    = kv.Journal[ontology.Names]("names")
)

// A curator keeps the ontology: it counts new mentions at once, regroups in the
// background, and takes the maintainer's decisions.
type curator struct {
	store   *kv.Store
	chore   *chore
	edition atomic.Pointer[edition]
	still   stillFile
	begun   chan struct{} // closed once there is a catalog
	learnt  chan struct{} // closed once that can tag

	// editing is held from reading the book, names or notices to publishing
	// their change, storing included. It is taken before mu.
	editing sync.Mutex

	// mu guards what follows and the publishing of an edition. It is never held over I/O.
	mu      sync.Mutex
	version uint64            // of the last commit that was followed
	counter *ontology.Counter // of the catalog's layout; nil after a start or a flood, until a regrouping has ended
	cursor  *kv.Cursor        // that gave the catalog's counts
	// recounting is set while a regrouping counts, and edits then gathers those of the commits for it.
	recounting bool
	edits      []kv.Edit

	roster ontology.Roster // only the regrouping uses it
}

// An edition is the ontology as queries see it. It never changes.
type edition struct {
	catalog   *ontology.Catalog // nil until there is one
	book      ontology.Book
	kept      ontology.Names
	notices   []ontology.Notice
	regrouped api.Regrouping
	news      chan struct{} // closed when there are more notices
}

func newCurator(store *kv.Store) (*curator, error) {
	c := &curator{store: store, begun: make(chan struct{}), learnt: make(chan struct{})}
	book, errBook := decisionJournal.Read(store)
	notices, errNotices := noticeJournal.Read(store)
	rosters, errRoster := rosterJournal.Read(store)
	names, errNames := namesJournal.Read(store)
	c.roster = only(rosters)
	c.edition.Store(&edition{book: book, kept: only(names), notices: notices, news: make(chan struct{})})
	return c, errors.Join(errBook, errNotices, errRoster, errNames)
}

func only[T any](entries []T) (entry T) {
	if len(entries) > 0 {
		entry = entries[0]
	}
	return entry
}

// publish is the one way to make a new edition.
func (c *curator) publish(change func(*edition)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	next := *c.edition.Load()
	change(&next)
	c.edition.Store(&next)
}

// follow counts a commit's mentions, by the slots as they stand.
func (c *curator) follow(update *kv.Update) {
	c.publish(func(e *edition) {
		if c.version = update.Totals.Version; !c.recounting && c.counter == nil {
			return
		}
		edits := update.Edits()
		if c.recounting {
			c.edits = append(c.edits, edits...)
		}
		if c.counter != nil {
			countMissed(c.counter, c.cursor, edits)
			e.catalog = e.catalog.WithCounts(e.catalog.Counts().With(c.counter))
		}
	})
}

func countMissed(counter *ontology.Counter, cursor *kv.Cursor, edits []kv.Edit) {
	for _, edit := range cursor.Missed(edits) {
		counter.Add(edit.Piece, edit.Sign)
	}
}

// look gives the present edition to somebody who may then rely on its names.
// It waits only after a start with no still, for the first regrouping.
func (c *curator) look(ctx context.Context) (*edition, error) {
	if err := await(ctx, c.begun); err != nil {
		return nil, err
	}
	if e := c.edition.Load(); e.catalog.Shown() == nil {
		return e, nil
	}
	c.editing.Lock()
	defer c.editing.Unlock()
	// With a full disk the names are not kept yet, and the query still works.
	if kept := c.edition.Load().catalog.Shown(); kept != nil && c.store.Write(namesJournal.Put(0, kept)) == nil {
		c.publish(func(e *edition) { e.kept, e.catalog = kept, e.catalog.WithBook(e.book, kept) })
	}
	return c.edition.Load(), nil
}

// decide stores a decision. One that Regroups shows only after the next regrouping.
func (c *curator) decide(ctx context.Context, request ontology.Request) (ontology.Decision, error) {
	if _, err := c.look(ctx); err != nil {
		return ontology.Decision{}, err
	}
	c.editing.Lock()
	defer c.editing.Unlock()
	decision, err := c.edition.Load().catalog.Decide(request, time.Now())
	if errors.As(err, new(*model.NoSlotError)) {
		return decision, err
	} else if err != nil {
		return decision, &api.Error{Message: err.Error()}
	}
	if err := c.store.Write(decisionJournal.Put(uint64(decision.Number), decision)); err != nil {
		return decision, err
	}
	c.publish(func(e *edition) {
		e.book = e.book.With(decision)
		e.catalog = e.catalog.WithBook(e.book, e.kept)
	})
	c.chore.nudge()
	return decision, nil
}

// changes gives the changes after a number. If wait is set, it returns only with some.
func (c *curator) changes(ctx context.Context, after int, wait bool) ([]ontology.Change, error) {
	for {
		e, err := c.look(ctx)
		if err != nil {
			return nil, err
		}
		if changes := e.catalog.Changes(e.notices, after); len(changes) > 0 || !wait {
			return changes, nil
		}
		if err := await(ctx, e.news); err != nil {
			return nil, err
		}
	}
}
