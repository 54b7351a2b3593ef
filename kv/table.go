package kv

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/cespare/xxhash/v2"
	bolt "go.etcd.io/bbolt"
)

// The buckets, which doc.go describes.
const (
	versionBucket   = "version"
	metaBucket      = "meta"
	recordsBucket   = "records"
	ledgerBucket    = "ledger"
	sourcesBucket   = "sources"
	forgottenBucket = "forgotten"
	journalsBucket  = "journals"
	placesBucket    = "places"
	countsBucket    = "counts"
	neighborsBucket = "neighbors"
)

var (
	factBuckets    = []string{metaBucket, recordsBucket, ledgerBucket, sourcesBucket, forgottenBucket, journalsBucket}
	derivedBuckets = []string{placesBucket, countsBucket, neighborsBucket}
)

const checksumSize = 4

// A table is a bucket whose values end in a checksum, since bbolt's pages have none.
type table struct {
	*bolt.Bucket
	name string
}

func tableOf(tx *bolt.Tx, name string) table { return table{tx.Bucket([]byte(name)), name} }

// appendOnly gives a table whose keys mostly ascend, set to fill its pages.
func appendOnly(tx *bolt.Tx, name string) table {
	t := tableOf(tx, name)
	t.FillPercent = 1
	return t
}

// within gives a nested table, whose Bucket is nil if there is none.
func (t table) within(name string) table { return table{t.Bucket.Bucket([]byte(name)), t.name} }

func (t table) makeWithin(name string) (table, error) {
	bucket, err := t.CreateBucketIfNotExists([]byte(name))
	return table{bucket, t.name}, err
}

func checksum(key, value []byte) uint32 {
	return uint32(bits.RotateLeft64(xxhash.Sum64(key), 1) ^ xxhash.Sum64(value))
}

// put takes value over, and may append to it.
func (t table) put(key, value []byte) error {
	return t.Put(key, binary.LittleEndian.AppendUint32(value, checksum(key, value)))
}

// get gives nil if the key is absent.
func (t table) get(key []byte) ([]byte, error) {
	stored := t.Get(key)
	if stored == nil {
		return nil, nil
	}
	return t.verified(key, stored)
}

func (t table) verified(key, stored []byte) ([]byte, error) {
	end := len(stored) - checksumSize
	if end < 0 || len(key) > bolt.MaxKeySize || binary.LittleEndian.Uint32(stored[end:]) != checksum(key, stored[:end]) {
		return nil, damagedf("an entry of %s fails its checksum", t.name)
	}
	return stored[:end:end], nil
}

// errEnough ends a call of each, which then gives nil.
var errEnough = errors.New("enough")

// each visits the entries from a key on, in order.
func (t table) each(from []byte, visit func(key, value []byte) error) error {
	cursor := t.Cursor()
	for key, stored := cursor.Seek(from); key != nil; key, stored = cursor.Next() {
		value, err := t.verified(key, stored)
		if err == nil {
			err = visit(key, value)
		}
		if errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (t table) hasPrefix(prefix ...byte) bool {
	key, _ := t.Cursor().Seek(prefix)
	return bytes.HasPrefix(key, prefix)
}

// numberKey gives a key that sorts as its numbers do.
func numberKey(numbers ...uint64) []byte {
	key := make([]byte, 0, 8*len(numbers))
	for _, n := range numbers {
		key = binary.BigEndian.AppendUint64(key, n)
	}
	return key
}

func keyNumber(key []byte) uint64 { return binary.BigEndian.Uint64(key) }
