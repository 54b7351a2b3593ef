package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	bolt "go.etcd.io/bbolt"
)

// unfinishedEnding ends the name of a rewritten file until it takes the old one's place.
const unfinishedEnding = ".new"

// Compact rewrites the file without its free pages, and notes that the first so
// many forgettings are erased. Readers and cursors go on meanwhile; writers
// wait. On failure the old file stands.
func (s *Store) Compact(ctx context.Context, erased uint64) (*Update, error) {
	update := &Update{}
	err := s.rewrite(ctx, func(c *copier, totals *Totals) error {
		totals.Erased = max(totals.Erased, erased)
		update.Totals = *totals
		return c.copyDerived(ctx)
	})
	if err != nil {
		return nil, fmt.Errorf("rewrite the state: %w", err)
	}
	return update, nil
}

// Rebuild rewrites the file with all that is derived made again from the facts.
// Its Update has what the counts lacked.
func (s *Store) Rebuild(ctx context.Context) (*Update, error) {
	update := &Update{}
	err := s.rewrite(ctx, func(c *copier, totals *Totals) error {
		census, err := c.derive(ctx, totals)
		if err != nil {
			return err
		}
		update.Totals = *totals
		update.Frames, err = census.miscounts(c.from)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("rebuild: %w", err)
	}
	return update, nil
}

// RebuildFile rebuilds a state file that no daemon has open. It reads only the
// facts, so it mends any damage to the rest, and changes nothing if they are damaged too.
func RebuildFile(ctx context.Context, path string) (rebuilt Totals, err error) {
	old, file, err := openFile(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return rebuilt, err
	}
	defer old.Close()
	if syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return rebuilt, ErrLocked
	}
	err = inspectOpen(old, file, func(tx *bolt.Tx) error {
		db, err := replaceFile(ctx, path, tx, func(c *copier, totals *Totals) error {
			_, err := c.derive(ctx, totals)
			rebuilt = *totals
			return err
		})
		if db != nil {
			err = errors.Join(err, db.Close())
		}
		return err
	})
	return rebuilt, err
}

// A completion adds what is derived to a copy of the facts, and may change its totals.
type completion func(*copier, *Totals) error

func (s *Store) rewrite(ctx context.Context, complete completion) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	return s.view(func(tx *bolt.Tx) error {
		db, err := replaceFile(ctx, s.path, tx, complete)
		if db != nil {
			s.swap.Lock()
			old := s.db
			s.db, s.recent = db, nil
			s.swap.Unlock()
			s.retired.Go(func() { _ = old.Close() }) // it waits for its readers, and has nothing to save
		}
		return err
	})
}

// replaceFile copies a state into a new file, and puts that in the old one's
// place. Once it is there it is given, open and locked, even with an error.
func replaceFile(ctx context.Context, path string, from *bolt.Tx, complete completion) (*bolt.DB, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	unfinished := path + unfinishedEnding
	_ = os.Remove(unfinished) // left by a crash, if it is there
	db, file, err := openFile(unfinished, writable())
	if err == nil {
		keepOwner(path, file)
		if err = guarded(func() error { return fill(ctx, db, from, complete) }); err == nil {
			err = os.Rename(unfinished, path)
		}
		if err == nil {
			return db, syncFolder(filepath.Dir(path))
		}
		_ = db.Close() // it is given up
	}
	_ = os.Remove(unfinished)
	return nil, err
}

// keepOwner keeps a state that root has rewritten readable by the daemon's user.
func keepOwner(path string, file *os.File) {
	if info, err := os.Stat(path); err == nil {
		owner := info.Sys().(*syscall.Stat_t)
		_ = file.Chown(int(owner.Uid), int(owner.Gid)) // anybody else is the owner already
	}
}

func fill(ctx context.Context, db *bolt.DB, from *bolt.Tx, complete completion) error {
	db.NoSync, db.NoGrowSync = true, true
	c, err := newCopier(from, db)
	if c != nil {
		defer func() { _ = c.tx.Rollback() }() // it fails only if tx is closed
	}
	for i := 0; err == nil && i < len(factBuckets); i++ {
		err = c.copyTable(ctx, factBuckets[i], nil)
	}
	if err != nil {
		return err
	}
	totals, err := readTotals(from)
	if err != nil {
		return err
	}
	if err := complete(c, &totals); err != nil {
		return err
	}
	if err := cmp.Or(writeTotals(c.tx, totals), ctx.Err()); err != nil {
		return err
	}
	db.NoSync, db.NoGrowSync, db.AllocSize = false, false, 0
	err = c.tx.Commit()
	db.AllocSize = growStep
	return err
}

func syncFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

// Backup writes the file as it is now, while commits go on.
func (s *Store) Backup(w io.Writer) error { return s.view(writeTo(w)) }

// BackupFile writes a state file that no daemon has open.
func BackupFile(path string, w io.Writer) error { return inspect(path, writeTo(w)) }

func writeTo(w io.Writer) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		_, err := tx.WriteTo(w)
		return err
	}
}
