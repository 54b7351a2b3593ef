package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"slotd/daemon/api"
	"slotd/index"
	"slotd/kv"
)

// The files of a state folder, besides the socket.
const (
	storeName   = "state.db"
	stillName   = "slots.cache"
	holderName  = "slotd.pid"
	libraryName = "vectors"
)

// Library gives the vector sets of a state folder.
func Library(dir string) index.Library { return index.Library{Dir: filepath.Join(dir, libraryName)} }

// MakeDir makes a state folder, or takes one that exists, for its owner alone.
func MakeDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("make the state folder: %w", err)
	}
	return os.Chmod(dir, 0o700)
}

// A state is a state folder that this process holds. The lock is bbolt's, which
// ends with the process however that ends.
type state struct {
	dir   string
	store *kv.Store
}

func openState(ctx context.Context, dir string) (*state, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("make the state folder: %w", err)
	}
	store, err := kv.Open(storePath(dir))
	if err != nil {
		return nil, advise(ctx, dir, err)
	}
	s := &state{dir, store}
	pid := []byte(strconv.Itoa(os.Getpid()) + "\n")
	_ = os.WriteFile(filepath.Join(dir, holderName), pid, 0o600) // a full disk must not keep queries from being answered
	if err := MakeDir(dir); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return s, nil
}

func storePath(dir string) string { return filepath.Join(dir, storeName) }

// advise says what to do about a state that cannot be opened.
func advise(ctx context.Context, dir string, err error) error {
	switch {
	case errors.Is(err, kv.ErrLocked):
		return fmt.Errorf("%s is in use by %s; stop that with `slotd stop`, or give another state folder with --dir", dir, holder(ctx, dir))
	case errors.Is(err, kv.ErrDamaged):
		return fmt.Errorf("%w\nIt was left as it is. `slotd rebuild` mends damaged counts; otherwise restore a backup, "+
			"or move the file away to read the folders afresh", err)
	}
	return err
}

// holder describes the process that has a state folder.
func holder(ctx context.Context, dir string) string {
	ctx, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	if status, err := api.NewClient(dir).Status(ctx); err == nil {
		return fmt.Sprintf("the slotd with pid %d, which has watched %s since %s",
			status.PID, strings.Join(status.Folders, ", "), status.Started.Local().Format(time.DateTime))
	}
	if pid, err := os.ReadFile(filepath.Join(dir, holderName)); err == nil {
		return fmt.Sprintf("the slotd with pid %s, which is not answering", strings.TrimSpace(string(pid)))
	}
	return "another process"
}

func (s *state) close() error {
	_ = os.Remove(filepath.Join(s.dir, holderName)) // one that is left behind misleads nobody
	return s.store.Close()
}
