package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"slotd/index/internal/mapped"
)

// The files of a library's entry are its name and one of these.
const (
	setEnding          = ".vectors"
	graphEnding        = ".graph"
	journalEnding      = ".building"
	downloadEnding     = ".download"
	setLockEnding      = ".vectors-lock"
	graphLockEnding    = ".graph-lock"
	downloadLockEnding = ".download-lock"
)

// StageWait is the stage of Progress in which another process is doing the same work.
const StageWait = "waiting for another slotd"

// A Library is a folder of converted sets. It need not exist yet, and several
// processes may use it at once.
type Library struct {
	Dir string
}

// Open gives the set that ref names: "builtin", an imported name, or a vector
// file's path. A file is converted into the library once, and again when it
// changes. What is stored is checked in full, so Open suits a long-lived process.
func (l Library) Open(ctx context.Context, ref string, p Progress) (*Set, error) {
	if set, named, err := l.openNamed(ctx, ref, mapped.Full); named {
		return set, err
	}
	from, err := originOfRef(ref)
	if err != nil {
		return nil, err
	}
	return store(ctx, NameOfFile(ref), l.entryOfFile(from.Path), from, p)
}

// Load is Open for a short-lived process, with the same results. It writes
// nothing: a file that the library lacks is converted in memory.
func (l Library) Load(ctx context.Context, ref string, p Progress) (*Set, error) {
	if set, named, err := l.openNamed(ctx, ref, mapped.Quick); named {
		return set, err
	}
	from, err := originOfRef(ref)
	if err != nil {
		return nil, err
	}
	if set := current(NameOfFile(ref), l.entryOfFile(from.Path), from, mapped.Quick); set != nil {
		return set, nil
	}
	return convertInMemory(ctx, NameOfFile(ref), Source{Path: ref}, p)
}

// openNamed opens ref if it is the name of a set, and not a path.
func (l Library) openNamed(ctx context.Context, ref string, check mapped.Check) (set *Set, named bool, err error) {
	if ref == Builtin {
		set, err = loadBuiltin(ctx)
		return set, true, err
	}
	if !l.Has(ref) {
		return nil, false, nil
	}
	set, err = openSet(ref, l.entry(ref), check)
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrVersion) {
		err = fmt.Errorf("%w; make it again with `slotd vectors import --name %s FILE`", err, ref)
	}
	return set, true, err
}

func originOfRef(ref string) (origin, error) {
	from, err := originOf(Source{Path: ref})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%q is neither a file nor an imported set of vectors (see `slotd vectors list`)", ref)
	}
	return from, err
}

// current opens an entry if it is sound and was made from this very file.
func current(name, entry string, from origin, check mapped.Check) *Set {
	set, err := openSet(name, entry, check)
	if err != nil {
		return nil
	}
	if set.origin != from {
		_ = set.Close() // nothing was written
		return nil
	}
	return set
}

// store converts a file to an entry, unless that is current already, and opens it.
func store(ctx context.Context, name, entry string, from origin, p Progress) (*Set, error) {
	if set := current(name, entry, from, mapped.Full); set != nil {
		return set, nil
	}
	unlock, err := lock(ctx, entry+setLockEnding, p)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if set := current(name, entry, from, mapped.Full); set != nil {
		return set, nil // another process made it meanwhile
	}
	if err := writeSet(ctx, entry+setEnding, from, p); err != nil {
		return nil, err
	}
	return openSet(name, entry, mapped.Quick)
}

// entry is the path of a set's files, without their endings.
func (l Library) entry(name string) string { return filepath.Join(l.Dir, name) }

// lock waits until no other process or goroutine holds the lock at path.
func lock(ctx context.Context, path string, p Progress) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file := flock.New(path)
	if locked, _ := file.TryLock(); !locked { // an error comes again below
		p.report(StageWait, 0, 0)
	}
	if _, err := file.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = file.Unlock() }, nil
}

// CheckName says what is wrong with a name to import a set under, if anything.
func CheckName(name string) error {
	const longest = 100
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	switch {
	case name == Builtin:
		return fmt.Errorf("the name %q belongs to the embedded set", name)
	case name == "" || len(name) > longest || !strings.Contains(alphanumeric, name[:1]) || strings.Trim(name, alphanumeric+"._-") != "":
		return fmt.Errorf("%q cannot name a set: use up to %d letters, digits, dots, hyphens and underscores, starting with a letter or digit", name, longest)
	}
	return nil
}

// NameOfFile is a file's base name without the endings of formats, so that
// "glove.6B.50d.txt.gz" is "glove.6B.50d".
func NameOfFile(path string) string {
	name := filepath.Base(path)
	for {
		ending := filepath.Ext(name)
		if ending == name || !slices.Contains([]string{".gz", ".zip", ".bin", ".txt", ".vec", ".w2v"}, strings.ToLower(ending)) {
			return name
		}
		name = strings.TrimSuffix(name, ending)
	}
}

// entryOfFile names the entry that holds a bare file's conversion.
func (l Library) entryOfFile(path string) string {
	name := NameOfFile(path)
	if CheckName(name) != nil {
		name = "file"
	}
	return l.entry(fmt.Sprintf("%.80s-%08x", name, uint32(xxhash.Sum64String(path))))
}
