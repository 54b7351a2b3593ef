package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"slotd/daemon/api"
	"slotd/kv"
)

// An Upkeep looks after a state folder: through its daemon or, if none is running, by itself.
type Upkeep struct{ Dir string }

// either asks the daemon, or else works on the state's file.
func either[T any](ctx context.Context, dir string, ask func(*api.Client) (T, error), work func(path string) (T, error)) (T, error) {
	answer, err := ask(api.NewClient(dir))
	if !errors.As(err, new(*api.NoDaemonError)) {
		return answer, err
	}
	if info, err := os.Stat(storePath(dir)); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return answer, fmt.Errorf("%s holds no state; give the state folder with --dir", dir)
	}
	answer, err = work(storePath(dir))
	if errors.Is(err, kv.ErrLocked) {
		err = advise(ctx, dir, err)
	}
	return answer, err
}

// Check verifies the state and recounts it. It changes nothing.
func (u Upkeep) Check(ctx context.Context) (api.Checked, error) {
	return either(ctx, u.Dir, func(c *api.Client) (api.Checked, error) { return c.Check(ctx) }, func(path string) (api.Checked, error) {
		report, err := kv.CheckFile(ctx, path)
		return api.Checked(report), err
	})
}

// Rebuild derives all counts again from the stored utterances.
func (u Upkeep) Rebuild(ctx context.Context) (api.Rebuilt, error) {
	return either(ctx, u.Dir, func(c *api.Client) (api.Rebuilt, error) { return c.Rebuild(ctx) }, func(path string) (api.Rebuilt, error) {
		totals, err := kv.RebuildFile(ctx, path)
		if err == nil {
			err = stillFile{path: filepath.Join(u.Dir, stillName)}.remove()
		}
		if errors.Is(err, kv.ErrDamaged) {
			err = fmt.Errorf("%w\nThat cannot be derived again, and %s was left as it is. Restore a backup, or move the file away to read the folders afresh", err, path)
		}
		return rebuilt(totals), err
	})
}

func rebuilt(totals kv.Totals) api.Rebuilt {
	return api.Rebuilt{Utterances: totals.Utterances, Calls: totals.Calls}
}

// Compact gives the state's free space back to the file system.
func (u Upkeep) Compact(ctx context.Context) (api.Compacted, error) {
	return either(ctx, u.Dir, func(c *api.Client) (api.Compacted, error) { return c.Compact(ctx) }, func(path string) (api.Compacted, error) {
		store, err := kv.Open(path)
		if err != nil {
			return api.Compacted{}, advise(ctx, u.Dir, err)
		}
		defer store.Close()
		return measured(u.Dir, func() error { _, err := store.Compact(ctx, 0); return err })
	})
}

func measured(dir string, compact func() error) (api.Compacted, error) {
	before, err := os.Stat(storePath(dir))
	if err == nil {
		err = compact()
	}
	if err != nil {
		return api.Compacted{}, err
	}
	after, err := os.Stat(storePath(dir))
	if err != nil {
		return api.Compacted{}, err
	}
	return api.Compacted{Before: before.Size(), After: after.Size()}, nil
}
