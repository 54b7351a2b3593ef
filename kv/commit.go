package kv

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
	"slotd/speech"
)

// keptRejections is how many rejected records Totals lists.
const keptRejections = 100

// A commit is one write transaction under way.
type commit struct {
	*Update
	tx        *bolt.Tx
	now       time.Time
	shelf     *shelf
	ledger    *ledger
	forgotten *tombstones
	frames    frameCounter

	// withdrawn holds lines that were overwritten or cut. Their turns go at the
	// end, unless the batch has shown by then that they only moved.
	withdrawn []withdrawal
}

// change is the one way in which utterances come and go. It stores all that edit does or, on failure, none.
func (s *Store) change(edit func(*commit) error) (*Update, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	c, recent := &commit{Update: &Update{}, now: time.Now().UTC()}, s.recent
	err := s.updateLocked(func(tx *bolt.Tx) (err error) {
		if recent == nil {
			recent, err = loadRecentPlaces(tx)
		}
		if err == nil && recent.due() {
			recent, err = recent.file(tx, tableOf(tx, recordsBucket).Sequence())
		}
		if err == nil {
			c.Totals, err = readTotals(tx)
		}
		if err != nil {
			return err
		}
		c.tx, c.shelf, c.ledger, c.forgotten = tx, newShelf(tx, recent), newLedger(tx), newTombstones(tx, s.veil)
		if err := edit(c); err != nil {
			return err
		}
		return c.finish()
	})
	if err != nil {
		return nil, err
	}
	recent.merge(&c.shelf.added)
	s.recent = recent
	return c.Update, nil
}

func (c *commit) finish() (err error) {
	if c.edited, err = c.shelf.flush(); c.Edited() {
		c.Totals.Version++
	}
	c.Frames = c.frames.total()
	return cmp.Or(err, c.ledger.flush(), c.forgotten.flush(), addCounts(c.tx, c.Frames), writeTotals(c.tx, c.Totals))
}

// Commit stores a batch durably: all of it or, on failure, none. It does not
// change the batch, which can be tried again.
func (s *Store) Commit(batch *ingest.Batch) (*Update, error) {
	update, err := s.change(func(c *commit) error { return c.store(batch) })
	if err != nil {
		return nil, fmt.Errorf("commit: %w", err)
	}
	return update, nil
}

func (c *commit) store(batch *ingest.Batch) error {
	for i := range batch.Entries {
		if err := c.enter(&batch.Entries[i]); err != nil {
			return err
		}
	}
	for _, cut := range batch.Cuts {
		lines, err := c.ledger.cut(cut.Source, cut.Records+1)
		if err != nil {
			return err
		}
		for i, old := range lines {
			c.withdraw(withdrawal{old.record, cut.Source, cut.Records + 1 + i})
		}
	}
	for _, w := range c.withdrawn {
		if err := c.takeBack(w); err != nil {
			return err
		}
	}
	return cmp.Or(c.amend(batch.Amended), saveSources(c.tx, batch))
}

// enter stores, rejects or leaves out one record of a source.
func (c *commit) enter(e *ingest.Entry) error {
	entry, isNew, err := c.ledger.line(e.Source, e.Number)
	if err != nil {
		return err
	}
	last := entry.record
	if !isNew {
		c.withdraw(withdrawal{last, e.Source, e.Number})
	}
	*entry = line{e.Sum, rejected, e.Arrived}
	switch {
	case e.Reason != "":
		c.Totals.Rejected++
		c.Totals.Rejections = append(c.Totals.Rejections, Rejection{e.Source, e.Number, e.Path, e.Line, e.Reason, c.now})
		c.Totals.Rejections = c.Totals.Rejections[max(0, len(c.Totals.Rejections)-keptRejections):]
	case e.Ignored || c.isForgotten(e):
		c.Totals.LeftOut++
		entry.record = leftOut
	default:
		entry.record, err = c.put(e, last)
	}
	return err
}

// put adds an utterance, or replaces the one with its identity, and gives its record's number.
func (c *commit) put(e *ingest.Entry, last uint64) (uint64, error) {
	id := ingest.Identify(&e.Utterance, e.Source, e.Number)
	head, err := c.shelf.head(id.Call)
	if err != nil {
		return 0, err
	}
	home, err := c.shelf.holder(id, head, last)
	if err != nil {
		return 0, err
	}
	sent := turn{Utterance: &e.Utterance, found: e.Found, source: e.Source, number: e.Number, fresh: true}
	if sent.Time.IsZero() {
		sent.setTime(e.Time(), true)
	}
	if home != nil {
		c.replace(home, home.find(id), &sent, e.Again)
		return home.number, nil
	}
	if home, err = c.shelf.room(id, head); err != nil {
		return 0, err
	}
	home.turns = append(home.turns, sent)
	c.resized(head, home, +1)
	c.count(home, sent.Utterance, +1)
	return home.number, nil
}

func (c *commit) replace(home *draft, old, sent *turn, again bool) {
	home.changed = true
	if sent.timeless && sent.ID != "" {
		sent.setTime(old.Time, old.timeless)
	}
	same := sameContent(old.Utterance, sent.Utterance)
	if !same && !again {
		c.Totals.Replaced++
	}
	if old.source != sent.source {
		old.source, sent.source = 0, 0
		// Neither a file that was saved again nor one that waited in a backlog undoes what another has said since.
		if again || sent.found < old.found && old.found <= c.now.UnixNano() {
			return
		}
	}
	if !same || !sent.Time.Equal(old.Time) {
		c.count(home, old.Utterance, -1)
		c.count(home, sent.Utterance, +1)
	}
	if again {
		sent.found = old.found
	}
	*old = *sent
}

// A withdrawal is a line that no longer stands.
type withdrawal struct {
	record, source uint64
	number         int
}

func (c *commit) withdraw(w withdrawal) {
	switch w.record {
	case leftOut:
		c.Totals.LeftOut--
	case rejected:
		c.Totals.Rejected--
		c.unlist(func(r Rejection) bool { return r.Source == w.source && r.Number == w.number })
	default:
		c.withdrawn = append(c.withdrawn, w)
	}
}

func (c *commit) unlist(which func(Rejection) bool) {
	c.Totals.Rejections = slices.DeleteFunc(c.Totals.Rejections, which)
}

// takeBack removes the turn of a withdrawn line, if it still belongs to that line.
func (c *commit) takeBack(w withdrawal) error {
	home, err := c.shelf.numbered(w.record)
	if home == nil {
		return err
	}
	if _, err := c.remove(home, func(t *turn) bool { return t.source == w.source && t.number == w.number && !t.fresh }); err != nil {
		return err
	}
	// A correction may have put a new turn in the middle of its call.
	for i := range home.turns {
		if home.turns[i].source != w.source {
			return nil
		}
	}
	if byNumber := func(a, b turn) int { return cmp.Compare(a.number, b.number) }; !slices.IsSortedFunc(home.turns, byNumber) {
		slices.SortStableFunc(home.turns, byNumber)
		home.changed, home.edited = true, true
	}
	return nil
}

// remove takes turns out of a record and of every count, and says how many.
func (c *commit) remove(home *draft, which func(*turn) bool) (removed int64, err error) {
	for i := len(home.turns) - 1; i >= 0; i-- {
		if !which(&home.turns[i]) {
			continue
		}
		head, err := c.shelf.head(home.call)
		if err != nil {
			return 0, err
		}
		c.count(home, home.turns[i].Utterance, -1)
		home.turns = slices.Delete(home.turns, i, i+1)
		c.resized(head, home, -1)
		removed++
	}
	return removed, nil
}

// resized keeps the totals after home has gained or lost a turn. head is that
// of the turn's call, or nil if the turn is a call of its own.
func (c *commit) resized(head, home *draft, by int) {
	home.changed = true
	if head != nil && head != home {
		head.spilled += by
		head.changed = true
	}
	c.Totals.Utterances += int64(by)
	if head == nil || head.size() == max(by, 0) {
		c.Totals.Calls += int64(by)
	}
}

// count is the one place where an utterance enters or leaves the counts.
func (c *commit) count(home *draft, u *speech.Utterance, sign int64) {
	home.edited = true
	c.frames.add(u, sign)
}
