package kv

import (
	"encoding/json"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
)

// Sources visits every source, oldest first. For speed they lack their read
// positions, and each is valid only during its visit.
func (s *Store) Sources(visit func(*ingest.Source)) error {
	return s.view(func(tx *bolt.Tx) error {
		var source ingest.Source
		return tableOf(tx, sourcesBucket).each(nil, func(key, stored []byte) error {
			_, err := decodeSource(&source, keyNumber(key), stored)
			if err == nil {
				visit(&source)
			}
			return err
		})
	})
}

// Source gives a source that has been committed.
func (s *Store) Source(id uint64) (source *ingest.Source, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		stored, err := tableOf(tx, sourcesBucket).get(numberKey(id))
		if err == nil {
			source, err = decodeWholeSource(id, stored)
		}
		return err
	})
	return source, err
}

func saveSources(tx *bolt.Tx, batch *ingest.Batch) error {
	sources := appendOnly(tx, sourcesBucket)
	for _, id := range slices.Sorted(maps.Keys(batch.Sources)) {
		stored, err := encodeSource(batch.Sources[id])
		if err == nil {
			err = sources.put(numberKey(id), stored)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// encodeSource leaves the read position as JSON, so that a new reader can add to it.
func encodeSource(s *ingest.Source) ([]byte, error) {
	position, err := json.Marshal(s.Read)
	e := make(encoder, 0, 96+len(s.Path)+len(position))
	e.string(s.Path)
	e.uint(s.Stamp.File.Inode)
	e.int(s.Stamp.Size)
	e.int(s.Stamp.Modified)
	e.int(s.Stamp.Modified - s.Stamp.File.Born)
	e.bool(s.Racy)
	e.uint(uint64(s.Seal))
	e.bool(s.Partial)
	e.int(s.Found)
	e.count(s.Records)
	e.uint(s.First)
	e.uint(s.Closed)
	e.uint(s.Open)
	e.count(s.Unfinished)
	e.string(s.CopyOf)
	e.int(s.Released)
	e.bool(s.Awaited)
	if e.string(string(position)); s.Flags != 0 || s.Spread {
		e.uint(s.Flags)
		e.bool(s.Spread)
	}
	return e, err
}

func decodeWholeSource(id uint64, stored []byte) (*ingest.Source, error) {
	source := new(ingest.Source)
	position, err := decodeSource(source, id, stored)
	if err == nil && json.Unmarshal([]byte(position), &source.Read) != nil {
		err = damagedf("the read position of source %d cannot be decoded", id)
	}
	return source, err
}

// decodeSource gives the read position undecoded.
func decodeSource(s *ingest.Source, id uint64, stored []byte) (position string, err error) {
	d := &decoder{rest: string(stored)}
	*s = ingest.Source{ID: id, Path: d.string()}
	s.Stamp.File.Inode, s.Stamp.Size, s.Stamp.Modified = d.uint(), d.int(), d.int()
	s.Stamp.File.Born, s.Racy, s.Seal = s.Stamp.Modified-d.int(), d.bool(), uint32(d.uint())
	s.Partial, s.Found = d.bool(), d.int()
	s.Records, s.First, s.Closed = int(d.uint()), d.uint(), d.uint()
	s.Open, s.Unfinished = d.uint(), int(d.uint())
	s.CopyOf, s.Released, s.Awaited = d.string(), d.int(), d.bool()
	if position = d.string(); d.rest != "" {
		s.Flags, s.Spread = d.uint(), d.bool()
	}
	return position, d.finish("a source")
}
