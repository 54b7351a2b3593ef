package kv

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Format is the version of the layout that this build reads and writes.
const Format = 1

var (
	metaBucket      = []byte("meta")
	recordsBucket   = []byte("records")
	placesBucket    = []byte("places")
	ledgerBucket    = []byte("ledger")
	sourcesBucket   = []byte("sources")
	countsBucket    = []byte("counts")
	neighborsBucket = []byte("neighbors")
	journalsBucket  = []byte("journals")

	formatKey = []byte("format")
	taggerKey = []byte("tagger")
	totalsKey = []byte("totals")
)

const (
	lockWait = 200 * time.Millisecond // long enough for a killed holder to be gone
	growStep = 1 << 20                // bbolt's own 16 MB would dwarf a small state
	// mapSize is address space, not memory. Outgrowing it makes readers and the writer wait for each other.
	mapSize = 1 << 30
)

// ErrLocked says that another process has the state open.
var ErrLocked = errors.New("the state is in use")

// A NewerFormatError says that the state was written by a later slotd.
type NewerFormatError struct{ Found int }

func (e *NewerFormatError) Error() string {
	return fmt.Sprintf("it has format %d, and this slotd reads up to format %d: upgrade slotd", e.Found, Format)
}

// A Store is an open state file. Its methods are safe from many goroutines.
type Store struct {
	db *bolt.DB
}

// Open opens the state file at path, or makes it. A file that is in use, of a
// newer format or not slotd's is left as it was.
func Open(path string) (*Store, error) {
	store, err := open(path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return store, nil
}

func open(path string) (*Store, error) {
	// Opening a bbolt file for writing may change it, so look first.
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
		if err != nil {
			return nil, err
		}
		if err := errors.Join(db.View(checkFormat), db.Close()); err != nil {
			return nil, err
		}
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{
		Timeout: lockWait, InitialMmapSize: mapSize, FreelistType: bolt.FreelistMapType,
	})
	if err != nil {
		return nil, err
	}
	db.AllocSize = growStep
	if err := db.Update(prepare); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{db}, nil
}

func checkFormat(tx *bolt.Tx) error {
	if first, _ := tx.Cursor().First(); first == nil {
		return nil // its maker was stopped before the first commit
	}
	var written []byte
	if meta := tx.Bucket(metaBucket); meta != nil {
		written = meta.Get(formatKey)
	}
	switch format, err := strconv.Atoi(string(written)); {
	case err != nil:
		return errors.New("it is not slotd's state: it has no format version")
	case format > Format:
		return &NewerFormatError{format}
	}
	return nil
}

func prepare(tx *bolt.Tx) error {
	for _, name := range [][]byte{
		metaBucket, recordsBucket, placesBucket, ledgerBucket, sourcesBucket, countsBucket, neighborsBucket, journalsBucket,
	} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	if err := tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(Format))); err != nil {
		return err
	}
	return followTagger(tx)
}

// Close waits for open transactions and lets go of the file.
func (s *Store) Close() error { return s.db.Close() }

// Totals sums up the state.
type Totals struct {
	Version    uint64      `json:"version"` // rises with each commit that changes an utterance
	Utterances int64       `json:"utterances"`
	Calls      int64       `json:"calls"`
	Rejected   int64       `json:"rejected"`
	Replaced   int64       `json:"replaced"`
	Rejections []Rejection `json:"rejections"` // the latest, oldest first
}

// A Rejection is a record that could not be read.
type Rejection struct {
	Source uint64    `json:"source"`
	Number int       `json:"number"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Reason string    `json:"reason"`
	Time   time.Time `json:"time"`
}

// Totals gives the totals as of the last commit.
func (s *Store) Totals() (totals Totals, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		totals, err = readTotals(tx)
		return err
	})
	return totals, err
}

func readTotals(tx *bolt.Tx) (Totals, error) {
	var totals Totals
	if data := tx.Bucket(metaBucket).Get(totalsKey); data != nil {
		if err := json.Unmarshal(data, &totals); err != nil {
			return totals, fmt.Errorf("read the totals: %w", err)
		}
	}
	return totals, nil
}

func writeTotals(tx *bolt.Tx, totals Totals) error {
	data, err := json.Marshal(totals)
	if err != nil {
		return err
	}
	return tx.Bucket(metaBucket).Put(totalsKey, data)
}

// numberKey gives a key that sorts as its numbers do.
func numberKey(numbers ...uint64) []byte {
	key := make([]byte, 0, 8*len(numbers))
	for _, n := range numbers {
		key = binary.BigEndian.AppendUint64(key, n)
	}
	return key
}

// appendOnly gives a bucket whose keys mostly ascend, set to fill its pages.
func appendOnly(tx *bolt.Tx, name []byte) *bolt.Bucket {
	bucket := tx.Bucket(name)
	bucket.FillPercent = 0.95
	return bucket
}
