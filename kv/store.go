package kv

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
)

// ErrDamaged says that stored bytes are not what slotd wrote.
var ErrDamaged = errors.New("the state is damaged")

func damagedf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// A Store is an open state file. Its methods are safe from many goroutines.
// Once it has met damage it writes nothing more.
type Store struct {
	path   string
	veil   ingest.Veil
	damage atomic.Pointer[error]

	writing sync.Mutex
	recent  *recentPlaces // nil until the first change; guarded by writing

	swap    sync.RWMutex // a rewriting holds it, and writing too, to change db
	db      *bolt.DB
	retired sync.WaitGroup // earlier files that a reader still has open
}

// Close waits for open transactions and lets go of the file.
func (s *Store) Close() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.retired.Wait()
	return s.db.Close()
}

// Veil hides private ids with this state's key.
func (s *Store) Veil() ingest.Veil { return s.veil }

// guarded turns the panics and memory faults with which bbolt meets a damaged page into an error.
func guarded(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damagedf("a page cannot be read (%.100v)", fault)
		}
	}()
	return work()
}

func (s *Store) guarded(work func() error) error {
	err := guarded(work)
	if errors.Is(err, ErrDamaged) {
		s.damage.CompareAndSwap(nil, &err)
	}
	return err
}

func (s *Store) beginReading() (*bolt.Tx, error) {
	s.swap.RLock()
	defer s.swap.RUnlock()
	return s.db.Begin(false)
}

func (s *Store) view(read func(*bolt.Tx) error) error {
	return s.guarded(func() error {
		tx, err := s.beginReading()
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // it fails only if tx is closed
		return read(tx)
	})
}

func (s *Store) update(write func(*bolt.Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.updateLocked(write)
}

func (s *Store) updateLocked(write func(*bolt.Tx) error) error {
	if damage := s.damage.Load(); damage != nil {
		return *damage
	}
	id := 0
	err := s.guarded(func() error {
		return s.db.Update(func(tx *bolt.Tx) error {
			id = tx.ID()
			return write(tx)
		})
	})
	// If only the last sync failed, readers see the transaction, and so must the
	// caller. A crash would undo it whole, read positions included.
	if err != nil && id != 0 && s.lastTransaction() == id {
		return nil
	}
	return err
}

func (s *Store) lastTransaction() (id int) {
	_ = s.view(func(tx *bolt.Tx) error { id = tx.ID(); return nil }) // 0 is no transaction's
	return id
}
