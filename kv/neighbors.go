package kv

import (
	"fmt"
	"maps"
	"math"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/index"
)

// Neighbors gives those of the fillers' nearest words that are cached under a
// name. The name must say all that they depend on.
func (s *Store) Neighbors(cache string, fillers []string) (map[string][]index.Neighbor, error) {
	found := make(map[string][]index.Neighbor)
	return found, s.db.View(func(tx *bolt.Tx) error {
		bucket := tx.Bucket(neighborsBucket).Bucket([]byte(cache))
		if bucket == nil {
			return nil
		}
		for _, filler := range fillers {
			stored := bucket.Get([]byte(filler))
			if stored == nil {
				continue
			}
			d := &decoder{rest: string(stored)}
			found[filler] = list(d, func(n *index.Neighbor) {
				pair := d.fixed()
				n.Row, n.Similarity = uint32(pair>>32), math.Float32frombits(uint32(pair))
			})
			if err := d.finish(); err != nil {
				return fmt.Errorf("read cached neighbours: %w", err)
			}
		}
		return nil
	})
}

// PutNeighbors adds to a cache.
func (s *Store) PutNeighbors(cache string, neighbors map[string][]index.Neighbor) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		bucket, err := tx.Bucket(neighborsBucket).CreateBucketIfNotExists([]byte(cache))
		if err != nil {
			return err
		}
		for _, filler := range slices.Sorted(maps.Keys(neighbors)) {
			var e encoder
			e.count(len(neighbors[filler]))
			for _, n := range neighbors[filler] {
				e.fixed(uint64(n.Row)<<32 | uint64(math.Float32bits(n.Similarity)))
			}
			if err := bucket.Put([]byte(filler), e); err != nil {
				return err
			}
		}
		return nil
	})
}

// KeepNeighbors drops every cache but those named.
func (s *Store) KeepNeighbors(caches []string) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		bucket := tx.Bucket(neighborsBucket)
		var unused []string
		err := bucket.ForEachBucket(func(name []byte) error {
			if !slices.Contains(caches, string(name)) {
				unused = append(unused, string(name))
			}
			return nil
		})
		for i := 0; err == nil && i < len(unused); i++ {
			err = bucket.DeleteBucket([]byte(unused[i]))
		}
		return err
	})
}
