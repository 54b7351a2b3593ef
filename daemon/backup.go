package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"slotd/daemon/api"
	"slotd/kv"
)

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
	file, err := renameio.NewPendingFile(to, renameio.WithTempDir(filepath.Dir(to)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return Backup{}, fmt.Errorf("cannot write in %s: %w", filepath.Dir(to), errors.Unwrap(err))
	}
	defer file.Cleanup() //nolint:errcheck // it does nothing after a success, and a failure has its own error
	_, err = either(ctx, u.Dir,
		func(c *api.Client) (struct{}, error) { return struct{}{}, c.Backup(ctx, file) },
		func(path string) (struct{}, error) { return struct{}{}, kv.BackupFile(path, file) })
	if err != nil {
		return Backup{}, err
	}
	size, err := file.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, kv.VerifyFile(file.Name())); err != nil {
		return Backup{}, fmt.Errorf("no backup was made: %w", err)
	}
	return Backup{to, size}, file.CloseAtomicallyReplace()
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
