package kv

import (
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
	return found, s.view(func(tx *bolt.Tx) error {
		cached := tableOf(tx, neighborsBucket).within(cache)
		for i := 0; cached.Bucket != nil && i < len(fillers); i++ {
			stored, err := cached.get([]byte(fillers[i]))
			if stored != nil {
				found[fillers[i]], err = decodeNeighbors(stored)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// encodeNeighbors writes each similarity as a difference from the last, which is small since they are in order.
func encodeNeighbors(neighbors []index.Neighbor) []byte {
	e := make(encoder, 0, 6*len(neighbors))
	e.count(len(neighbors))
	var last int64
	for _, n := range neighbors {
		bits := int64(math.Float32bits(n.Similarity))
		e.int(bits - last)
		e.uint(uint64(n.Row))
		last = bits
	}
	return e
}

func decodeNeighbors(stored []byte) ([]index.Neighbor, error) {
	d := &decoder{rest: string(stored)}
	var bits int64
	neighbors := d.list(func(n *index.Neighbor) {
		bits += d.int()
		n.Row, n.Similarity = uint32(d.uint()), math.Float32frombits(uint32(bits))
	})
	return neighbors, d.finish("a list of neighbours")
}

// PutNeighbors adds to a cache.
func (s *Store) PutNeighbors(cache string, neighbors map[string][]index.Neighbor) error {
	return s.update(func(tx *bolt.Tx) error {
		cached, err := tableOf(tx, neighborsBucket).makeWithin(cache)
		if err != nil {
			return err
		}
		cached.FillPercent = 0.9 // most come at once, in order
		for _, filler := range slices.Sorted(maps.Keys(neighbors)) {
			if err := cached.put([]byte(filler), encodeNeighbors(neighbors[filler])); err != nil {
				return err
			}
		}
		return nil
	})
}

// KeepNeighbors drops every cache but those named. It writes only if there is one to drop.
func (s *Store) KeepNeighbors(caches []string) error {
	var unused []string
	err := s.view(func(tx *bolt.Tx) error {
		return tableOf(tx, neighborsBucket).ForEachBucket(func(name []byte) error {
			if !slices.Contains(caches, string(name)) {
				unused = append(unused, string(name))
			}
			return nil
		})
	})
	for i := 0; err == nil && i < len(unused); i++ {
		err = s.update(func(tx *bolt.Tx) error { return tableOf(tx, neighborsBucket).DeleteBucket([]byte(unused[i])) })
	}
	return err
}
