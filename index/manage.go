package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"slotd/index/builtin"
	"slotd/index/internal/mapped"
)

// Import converts a vector file and stores it under name, in place of any set
// that has the name. A file that is stored already, unchanged, is not read again.
// The set can be scanned at once; BuildGraph completes it.
func (l Library) Import(ctx context.Context, name string, source Source, p Progress) (*Set, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	from, err := originOf(source)
	if err != nil {
		return nil, err
	}
	return store(ctx, name, l.entry(name), from, p)
}

// Has tells whether a set is stored under name.
func (l Library) Has(name string) bool {
	_, err := os.Stat(l.entry(name) + setEnding)
	return CheckName(name) == nil && err == nil
}

// An Info describes a set that is stored or embedded.
type Info struct {
	Name     string `json:"name"`
	Words    int    `json:"words"`
	Dim      int    `json:"dimensions"`
	Bytes    int64  `json:"bytes"`
	Source   string `json:"source,omitempty"`
	Checksum string `json:"checksum,omitempty"`
	Graph    bool   `json:"graph"`
	// Setting is that of Nearest. With no graph the width is 0 and the recall is 1.
	Setting
	Problem string `json:"problem,omitempty"` // why the set or its graph cannot be used
}

// Info describes the set.
func (s *Set) Info() Info {
	info := Info{
		Name: s.name, Words: s.Len(), Dim: s.Dim(), Source: cmp.Or(s.origin.URL, s.origin.Path), Checksum: s.Checksum(),
		Recall: 1, Bytes: storedSize(s.entry),
	}
	if calibration, ok := s.Calibration(); ok {
		info.Graph, info.Setting = true, calibration.Phrases
	}
	if err := s.GraphError(); err != nil {
		info.Problem = err.Error()
	}
	return info
}

func storedSize(entry string) int64 {
	var size int64
	for _, ending := range []string{setEnding, graphEnding} {
		if file, err := os.Stat(entry + ending); err == nil && entry != "" {
			size += file.Size()
		}
	}
	return size
}

// Names lists the embedded set, and then the stored ones in order.
func (l Library) Names() ([]string, error) {
	files, err := os.ReadDir(l.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	names := []string{Builtin}
	for _, file := range files {
		if name, found := strings.CutSuffix(file.Name(), setEnding); found && CheckName(name) == nil {
			names = append(names, name)
		}
	}
	return names, nil
}

// List describes the sets that Names lists. It checks each stored one in full, and does not unpack the embedded one.
func (l Library) List(ctx context.Context) ([]Info, error) {
	names, err := l.Names()
	if err != nil {
		return nil, err
	}
	embedded := builtin.Open()
	infos := []Info{{Name: Builtin, Words: embedded.Len, Dim: embedded.Dim, Recall: 1}}
	for _, name := range names[1:] {
		set, err := l.Open(ctx, name, nil)
		if err != nil {
			infos = append(infos, Info{Name: name, Bytes: storedSize(l.entry(name)), Problem: err.Error()})
			continue
		}
		infos = append(infos, set.Info())
		if err := set.Close(); err != nil {
			return nil, err
		}
	}
	return infos, ctx.Err()
}

// Remove deletes a stored set, its graph and any unfinished work on them. A
// process that has the set open keeps it until it closes it.
func (l Library) Remove(name string) error {
	if err := CheckName(name); err != nil {
		return err
	}
	entry := l.entry(name)
	var present []string
	for _, ending := range []string{
		setEnding, setEnding + mapped.Unfinished, graphEnding, graphEnding + mapped.Unfinished, journalEnding, downloadEnding,
	} {
		if _, err := os.Lstat(entry + ending); err == nil {
			present = append(present, entry+ending)
		}
	}
	if len(present) == 0 {
		return fmt.Errorf("no set is named %q in %s (see `slotd vectors list`)", name, filepath.Clean(l.Dir))
	}
	for _, ending := range []string{setLockEnding, graphLockEnding, downloadLockEnding} {
		held := flock.New(entry + ending)
		if locked, err := held.TryLock(); !locked {
			return errors.Join(fmt.Errorf("another slotd is working on %s: stop it, or let it finish", name), err)
		}
		defer held.Close()
		present = append(present, held.Path())
	}
	for _, path := range present {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}
