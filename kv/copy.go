package kv

import (
	"context"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// copyBytes is how much a copy puts in one transaction, and so in memory.
const copyBytes = 8 << 20

// A copier fills a new file with what an old one holds, and so with nothing that was deleted.
type copier struct {
	from *bolt.Tx
	db   *bolt.DB
	tx   *bolt.Tx // on db
	size int
}

func newCopier(from *bolt.Tx, db *bolt.DB) (*copier, error) {
	tx, err := db.Begin(true)
	if err != nil {
		return nil, err
	}
	return &copier{from: from, db: db, tx: tx}, makeBuckets(tx)
}

// next commits what has been copied so far.
func (c *copier) next(ctx context.Context) error {
	if err := errors.Join(c.tx.Commit(), ctx.Err()); err != nil {
		return err
	}
	tx, err := c.db.Begin(true)
	if err == nil {
		c.tx, c.size = tx, 0
	}
	return err
}

// copyTable copies the entries of a table whose keys are wanted; nil wants all.
func (c *copier) copyTable(ctx context.Context, name string, wanted func(key []byte) bool) error {
	var to table
	var toPath []string
	from := tableOf(c.from, name)
	err := walk(from, nil, func(path []string, key, stored []byte) (err error) {
		if wanted != nil && !wanted(key) {
			return nil
		}
		if c.size += len(key) + len(stored) + 64; c.size > copyBytes {
			err = c.next(ctx)
		}
		if err == nil && (to.Bucket == nil || to.Tx() != c.tx || !slices.Equal(path, toPath)) {
			toPath = slices.Clone(path)
			to, err = c.makeTable(name, path)
		}
		if err != nil {
			return err
		}
		return to.Put(key, stored)
	})
	if err != nil {
		return err
	}
	return tableOf(c.tx, name).SetSequence(from.Sequence())
}

func (c *copier) makeTable(name string, path []string) (t table, err error) {
	t = appendOnly(c.tx, name)
	for _, nested := range path {
		if t, err = t.makeWithin(nested); err != nil {
			return t, err
		}
		t.FillPercent = 1
	}
	return t, nil
}

// copyDerived copies the index and the counts, and the cached neighbours of the fillers that are still counted.
func (c *copier) copyDerived(ctx context.Context) error {
	fillers := make(map[string]bool)
	if err := eachCount(c.from, func(_, filler string, _ int64) { fillers[filler] = true }); err != nil {
		return err
	}
	if err := c.copyTable(ctx, neighborsBucket, func(key []byte) bool { return fillers[string(key)] }); err != nil {
		return err
	}
	if err := c.copyTable(ctx, countsBucket, nil); err != nil {
		return err
	}
	return c.copyTable(ctx, placesBucket, nil)
}

// derive makes the index, the counts and the totals from the facts alone.
func (c *copier) derive(ctx context.Context, totals *Totals) (*census, error) {
	recent := &recentPlaces{}
	census, err := recount(c.from, func(number uint64, r *record) (err error) {
		if recent.enter(number, r); recent.due() {
			if recent, err = recent.file(c.tx, number); err == nil {
				err = c.next(ctx)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	totals.Utterances, totals.Calls = census.utterances, census.calls
	totals.Rejected, totals.LeftOut = census.rejected, census.leftOut
	return census, errors.Join(addCounts(c.tx, census.frames), tableOf(c.tx, metaBucket).put(taggerKey, taggerVersion()))
}
