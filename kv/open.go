package kv

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"slotd/ingest"
)

// Format is the version of the layout that this build reads and writes.
const Format = 1

var (
	formatKey = []byte("format") // in the version bucket, with no checksum, so that every slotd can read it
	secretKey = []byte("secret")
	taggerKey = []byte("tagger")
	totalsKey = []byte("totals")
)

const (
	lockWait = 200 * time.Millisecond // long enough for a killed holder to be gone
	growStep = 256 << 10              // bbolt's own 16 MB would dwarf a small state
	// mapSize is address space, not memory. Outgrowing it makes readers and the writer wait for each other.
	mapSize = min(32<<30, math.MaxInt/4)
)

// ErrLocked says that another process has the state open.
var ErrLocked = errors.New("the state is in use")

// A NewerFormatError says that the state was written by a later slotd.
type NewerFormatError struct{ Found int }

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("it has format %d, and this slotd reads up to format %d: upgrade slotd", e.Found, Format)
}

// Open opens the state file at path, or makes it. A file that is in use,
// damaged, of a newer format or not slotd's is left as it was.
func Open(path string) (*Store, error) {
	s, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func open(path string) (*Store, error) {
	// Opening a bbolt file for writing may change it, so look first.
	info, err := os.Stat(path)
	isNew := err != nil || info.Size() == 0
	if !isNew {
		if err := inspect(path, verify); err != nil {
			return nil, err
		}
	}
	db, _, err := openFile(path, writable())
	if err != nil {
		if isNew && !errors.Is(err, ErrLocked) {
			dropBeginning(path)
		}
		return nil, err
	}
	_ = os.Remove(path + unfinishedEnding) // left by a crash, if it is there
	s := &Store{path: path, db: db}
	if err := s.prepare(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

// dropBeginning empties a new file whose first pages did not fit on the disk, or the next start would refuse it as damaged.
func dropBeginning(path string) {
	const firstPages = 4 // bbolt's
	if info, err := os.Stat(path); err == nil && info.Size() < int64(firstPages*os.Getpagesize()) {
		_ = os.Truncate(path, 0) // the error that led here says more
	}
}

func writable() bolt.Options {
	return bolt.Options{InitialMmapSize: mapSize, FreelistType: bolt.FreelistMapType}
}

// openFile opens and locks a bbolt file.
func openFile(path string, options bolt.Options) (db *bolt.DB, file *os.File, err error) {
	options.Timeout, options.NoStatistics = lockWait, true
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		file, err = os.OpenFile(name, flag, mode)
		return file, err
	}
	err = guarded(func() (err error) { db, err = bolt.Open(path, 0o600, &options); return err })
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, nil, ErrLocked
	case err != nil && options.ReadOnly && file != nil && !errors.Is(err, ErrDamaged) && !errors.As(err, new(syscall.Errno)):
		return nil, nil, damagedf("it does not begin as a state file does (%v)", err)
	case err != nil:
		return nil, nil, err
	}
	// While this waited for the lock, its holder may have put a rewritten file in this one's place.
	held, errHeld := file.Stat()
	named, errNamed := os.Stat(path)
	if errHeld != nil || errNamed != nil || !os.SameFile(held, named) {
		return nil, nil, errors.Join(ErrLocked, db.Close())
	}
	db.AllocSize = growStep
	return db, file, nil
}

// inspect reads a state file of a known format, and cannot change it.
func inspect(path string, read func(*bolt.Tx) error) error {
	// The length is checked first, since the list of free pages may lie past the end of a file that is cut short.
	if err := inspectWith(bolt.Options{ReadOnly: true}, path, func(*bolt.Tx) error { return nil }); err != nil {
		return err
	}
	return inspectWith(bolt.Options{ReadOnly: true, PreLoadFreelist: true}, path, read)
}

func inspectWith(options bolt.Options, path string, read func(*bolt.Tx) error) error {
	db, file, err := openFile(path, options)
	if err != nil {
		return err
	}
	defer db.Close()
	return inspectOpen(db, file, read)
}

func inspectOpen(db *bolt.DB, file *os.File, read func(*bolt.Tx) error) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return guarded(func() error {
		return db.View(func(tx *bolt.Tx) error {
			if info.Size() < tx.Size() {
				return damagedf("it is cut short: it has %d of its %d bytes", info.Size(), tx.Size())
			}
			if blank(tx) {
				return nil
			}
			if err := checkFormat(tx); err != nil {
				return err
			}
			return read(tx)
		})
	})
}

// blank reports whether the file's maker has not yet made its first commit.
func blank(tx *bolt.Tx) bool {
	first, _ := tx.Cursor().First()
	return first == nil && tx.ID() <= 2
}

func checkFormat(tx *bolt.Tx) error {
	var written []byte
	if version := tx.Bucket([]byte(versionBucket)); version != nil {
		written = version.Get(formatKey)
	}
	switch format, err := strconv.Atoi(string(written)); {
	case err != nil:
		return errors.New("it is not slotd's state, or is damaged: it has no format version")
	case format > Format:
		return &NewerFormatError{format}
	}
	return nil
}

// prepare writes only what is lacking, so that a daemon can start on a full disk.
func (s *Store) prepare() error {
	var isNew, retag bool
	if err := s.view(func(tx *bolt.Tx) error { isNew = blank(tx); return nil }); err != nil {
		return err
	}
	if isNew {
		if err := s.update(found); err != nil {
			return err
		}
	}
	err := s.view(func(tx *bolt.Tx) error {
		secret, err := tableOf(tx, metaBucket).get(secretKey)
		s.veil, retag = ingest.NewVeil(secret), !sameTagger(tx)
		return err
	})
	if err == nil && retag {
		err = s.update(followTagger)
	}
	return err
}

// found makes an empty state.
func found(tx *bolt.Tx) error {
	if err := makeBuckets(tx); err != nil {
		return err
	}
	meta := tableOf(tx, metaBucket)
	return errors.Join(meta.put(secretKey, []byte(rand.Text())), meta.put(taggerKey, taggerVersion()))
}

func makeBuckets(tx *bolt.Tx) error {
	for _, name := range slices.Concat(factBuckets, derivedBuckets, []string{versionBucket}) {
		if _, err := tx.CreateBucket([]byte(name)); err != nil {
			return err
		}
	}
	return tx.Bucket([]byte(versionBucket)).Put(formatKey, []byte(strconv.Itoa(Format)))
}
