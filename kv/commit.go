package kv

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
	"slotd/speech"
	"slotd/tally"
)

// keptRejections is how many rejected records Totals lists.
const keptRejections = 100

// An Update says what a commit changed.
type Update struct {
	Totals Totals
	Frames tally.Delta
	Edits  []Edit // none if no utterance changed

	txID int
}

// An Edit is a piece of a call that entered or left the store. Any change to a
// call is its old piece leaving and its new one entering.
type Edit struct {
	speech.Piece
	Sign int64 // +1 or -1

	record uint64
}

// Commit stores a batch durably: all of it or, on failure, none. It does not
// change the batch, which can be tried again.
func (s *Store) Commit(batch *ingest.Batch) (*Update, error) {
	update := &Update{}
	err := s.db.Update(func(tx *bolt.Tx) (err error) {
		if update.Totals, err = readTotals(tx); err != nil {
			return err
		}
		update.txID = tx.ID()
		c := &commit{Update: update, tx: tx, now: batch.Arrived.UTC(), shelf: newShelf(tx), ledger: newLedger(tx)}
		return c.run(batch)
	})
	if err != nil {
		return nil, fmt.Errorf("commit: %w", err)
	}
	return update, nil
}

// A commit is one write transaction under way.
type commit struct {
	*Update
	tx     *bolt.Tx
	now    time.Time
	shelf  *shelf
	ledger *ledger

	// withdrawn holds lines that were overwritten or cut. Their turns go at the
	// end, unless the batch has shown by then that they only moved.
	withdrawn []withdrawal
}

type withdrawal struct {
	record, source uint64
	number         int
}

func (c *commit) run(batch *ingest.Batch) error {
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
		c.withdraw(cut.Source, cut.Records+1, lines)
	}
	for _, w := range c.withdrawn {
		if err := c.takeBack(w); err != nil {
			return err
		}
	}
	if c.Edits = c.shelf.edits(); len(c.Edits) > 0 {
		c.Totals.Version++
	}
	return cmp.Or(
		c.shelf.flush(), c.ledger.flush(), saveSources(c.tx, batch),
		addCounts(c.tx, c.Frames), writeTotals(c.tx, c.Totals),
	)
}

// enter stores or rejects one record of a source.
func (c *commit) enter(e *ingest.Entry) error {
	entry := line{sum: e.Sum}
	if e.Reason == "" {
		home, err := c.put(e)
		if err != nil {
			return err
		}
		entry.record = home.number
	}
	overwritten, err := c.ledger.set(e.Source, e.Number, entry)
	c.withdraw(e.Source, e.Number, overwritten)
	if e.Reason != "" {
		c.Totals.Rejected++
		latest := c.Totals.Rejections[max(0, len(c.Totals.Rejections)-keptRejections+1):]
		c.Totals.Rejections = append(latest, Rejection{e.Source, e.Number, e.Path, e.Line, e.Reason, c.now})
	}
	return err
}

// put adds an utterance, or replaces the one with its identity, and gives its record.
func (c *commit) put(e *ingest.Entry) (*draft, error) {
	id := ingest.Identify(&e.Utterance, e.Source, e.Number)
	var head, home *draft
	var err error
	if id.Call != "" {
		if head, err = c.shelf.head(id.Call); err != nil {
			return nil, err
		}
	}
	if head != nil && (head.spilled == 0 && len(head.turns) < headTurns || head.find(id) != nil) {
		home = head
	} else if home, err = c.shelf.loose(id); err != nil {
		return nil, err
	}
	if old := home.find(id); old != nil {
		c.replace(home, old, e)
		return home, nil
	}
	t := turn{Utterance: e.Utterance, arrived: c.now, source: e.Source, number: e.Number, fresh: true}
	if t.Time.IsZero() {
		t.Time = c.now
	}
	home.turns = append(home.turns, t)
	c.resized(head, home, +1)
	c.count(home, &t.Utterance, +1)
	return home, nil
}

func (c *commit) replace(home *draft, old *turn, e *ingest.Entry) {
	if old.source == e.Source {
		old.number, old.fresh = e.Number, true
	} else if old.source = 0; e.Again {
		return // its file was saved again, which must not undo what another file has said since
	}
	home.changed = true
	next := ingest.Replace(&old.Utterance, &e.Utterance)
	same := sameContent(&old.Utterance, &next)
	if same && next.Time.Equal(old.Time) {
		return
	}
	if !same && !e.Again {
		c.Totals.Replaced++
	}
	c.count(home, &old.Utterance, -1)
	old.Utterance = next
	c.count(home, &next, +1)
}

// withdraw notes that consecutive lines of a source, from a number on, no longer stand.
func (c *commit) withdraw(source uint64, from int, lines []line) {
	for i, old := range lines {
		if old.record != 0 {
			c.withdrawn = append(c.withdrawn, withdrawal{old.record, source, from + i})
			continue
		}
		c.Totals.Rejected--
		c.Totals.Rejections = slices.DeleteFunc(c.Totals.Rejections, func(r Rejection) bool {
			return r.Source == source && r.Number == from+i
		})
	}
}

// takeBack removes the turn of a withdrawn line, if it still belongs to that line.
func (c *commit) takeBack(w withdrawal) error {
	home, err := c.shelf.numbered(w.record)
	if home == nil {
		return err
	}
	at := slices.IndexFunc(home.turns, func(t turn) bool { return t.source == w.source && t.number == w.number && !t.fresh })
	if at >= 0 {
		var head *draft
		if home.call != "" {
			if head, err = c.shelf.head(home.call); err != nil {
				return err
			}
		}
		c.count(home, &home.turns[at].Utterance, -1)
		home.turns = slices.Delete(home.turns, at, at+1)
		c.resized(head, home, -1)
	}
	// A correction may have put a new turn in the middle of its call.
	byNumber := func(a, b turn) int { return cmp.Compare(a.number, b.number) }
	if !slices.IsSortedFunc(home.turns, byNumber) && !slices.ContainsFunc(home.turns, func(t turn) bool { return t.source != w.source }) {
		slices.SortStableFunc(home.turns, byNumber)
		home.changed, home.edited = true, true
	}
	return nil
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
	countFrames(&c.Frames, u, sign)
}
