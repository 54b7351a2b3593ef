package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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

// A Backup is a copy of the state that has been made and verified.
type Backup struct {
	File  string `json:"file"`
	Bytes int64  `json:"bytes"`
}

// Backup copies the state to a file or, as a state folder, into a folder. The
// copy appears whole or not at all, and takes another file's place only with replace.
func (u Upkeep) Backup(ctx context.Context, to string, replace bool) (Backup, error) {
	to, err := u.backupPath(to, replace)
	if err != nil {
		return Backup{}, err
	}
	file, err := os.CreateTemp(filepath.Dir(to), ".slotd-backup-*")
	if err != nil {
		return Backup{}, fmt.Errorf("cannot write in %s: %w", filepath.Dir(to), errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	defer file.Close()
	_, err = either(ctx, u.Dir,
		func(c *api.Client) (struct{}, error) { return struct{}{}, c.Backup(ctx, file) },
		func(path string) (struct{}, error) { return struct{}{}, kv.BackupFile(path, file) })
	if err != nil {
		return Backup{}, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, file.Sync(), kv.VerifyFile(file.Name())); err != nil {
		return Backup{}, fmt.Errorf("no backup was made: %w", err)
	}
	return Backup{to, size}, os.Rename(file.Name(), to)
}

func (u Upkeep) backupPath(to string, replace bool) (string, error) {
	if info, err := os.Stat(to); strings.HasSuffix(to, "/") || err == nil && info.IsDir() {
		if err := os.MkdirAll(to, 0o700); err != nil {
			return "", err
		}
		to = storePath(to)
	}
	there, _ := os.Stat(to)
	switch own, _ := os.Stat(storePath(u.Dir)); {
	case there == nil:
	case os.SameFile(there, own):
		return "", fmt.Errorf("%s is the state itself", to)
	case !there.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", to)
	case !replace:
		return "", fmt.Errorf("%s exists; replace it with --force", to)
	case errors.Is(kv.VerifyFile(to), kv.ErrLocked):
		return "", fmt.Errorf("%s is the state of a running daemon", to)
	}
	return to, nil
}
