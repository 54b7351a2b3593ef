package kv

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/frame"
	"slotd/speech"
	"slotd/tally"
)

// Frames gives the stored count of every filler of every frame.
func (s *Store) Frames() (counts tally.Delta, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(countsBucket).ForEach(func(key, stored []byte) error {
			name, filler, ok := bytes.Cut(key, []byte{0})
			n, size := binary.Varint(stored)
			if !ok || size <= 0 {
				return fmt.Errorf("read the counts: %w", errDamaged)
			}
			counts.Add(string(name), string(filler), n)
			return nil
		})
	})
	return counts, err
}

func addCounts(tx *bolt.Tx, delta tally.Delta) error {
	changes := make(map[string]int64)
	for key, n := range delta.All() {
		changes[key.Slot+"\x00"+key.Value] = n // normalised text has no control characters
	}
	bucket := tx.Bucket(countsBucket)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		n, _ := binary.Varint(bucket.Get([]byte(key)))
		var err error
		if n += changes[key]; n == 0 {
			err = bucket.Delete([]byte(key))
		} else {
			err = bucket.Put([]byte(key), binary.AppendVarint(nil, n))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// followTagger counts every frame again if the counts are another tagger's.
func followTagger(tx *bolt.Tx) error {
	meta, version := tx.Bucket(metaBucket), fmt.Append(nil, frame.Version)
	if bytes.Equal(meta.Get(taggerKey), version) {
		return nil
	}
	var (
		counts tally.Delta
		codec  codec
		r      record
	)
	err := tx.Bucket(recordsBucket).ForEach(func(key, stored []byte) error {
		err := codec.decode(&r, binary.BigEndian.Uint64(key), stored)
		for i := range r.turns {
			countFrames(&counts, &r.turns[i].Utterance, +1)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := tx.DeleteBucket(countsBucket); err != nil {
		return err
	}
	if _, err := tx.CreateBucket(countsBucket); err != nil {
		return err
	}
	if err := addCounts(tx, counts); err != nil {
		return err
	}
	return meta.Put(taggerKey, version)
}

func countFrames(counts *tally.Delta, u *speech.Utterance, sign int64) {
	var room [16]speech.Frame
	for _, f := range frame.Append(room[:0], u) {
		counts.Add(f.Name, f.Filler, sign)
	}
}
