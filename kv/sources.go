package kv

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
)

// Sources gives every source that has been read, oldest first.
func (s *Store) Sources() (sources []*ingest.Source, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(sourcesBucket).ForEach(func(key, stored []byte) error {
			d := &decoder{rest: string(stored)}
			source := &ingest.Source{ID: binary.BigEndian.Uint64(key), Path: d.string()}
			if err := json.Unmarshal([]byte(d.rest), source); err != nil {
				return fmt.Errorf("source %d: %w: %w", source.ID, errDamaged, err)
			}
			sources = append(sources, source)
			return nil
		})
	})
	return sources, err
}

func saveSources(tx *bolt.Tx, batch *ingest.Batch) error {
	bucket := appendOnly(tx, sourcesBucket)
	for _, id := range slices.Sorted(maps.Keys(batch.Sources)) {
		source := batch.Sources[id]
		state, err := json.Marshal(source)
		if err != nil {
			return err
		}
		var e encoder
		e.string(source.Path) // apart, since a path need not be the UTF-8 that JSON wants
		if err := bucket.Put(numberKey(id), append(e, state...)); err != nil {
			return err
		}
	}
	return nil
}
