package kv

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"
	bolt "go.etcd.io/bbolt"

	"slotd/ingest"
)

// Ids are random, and a random key costs bbolt a page for each insertion. So the
// places of recent records are kept in memory, and found again from the records
// after a restart. Now and then they are filed, all together, in sorted shards.
const (
	placeBits  = 40
	numberBits = 36
	shardShift = 64 - numberBits // a place's bits above this choose its shard, and the rest begin its entry

	// Recent places are filed once there are leastFiling of them, and one for each
	// filingShare that are filed already, which keeps the cost of each constant.
	leastFiling = 1 << 14
	filingShare = 16
)

// A place is a hash by which records are found: that of a call, or of a turn
// with an id outside a head. It only names candidates, some of which may have gone.
type place uint64

func callPlace(call string) place { return place(xxhash.Sum64String(call) >> (64 - placeBits)) }

func turnPlace(id ingest.Identity) place {
	var room [128]byte
	key := append(append(binary.AppendUvarint(room[:0], id.Source), id.Call...), 0)
	return place(xxhash.Sum64(append(key, id.ID...)) >> (64 - placeBits))
}

func (p place) shard() []byte { return binary.BigEndian.AppendUint16(nil, uint16(p>>shardShift)) }

func (p place) entry(number uint64) uint64 { return uint64(p)<<numberBits | number }

// places yields those of a record. It gains none after the commit that makes it.
func (r *record) places() iter.Seq[place] {
	return func(yield func(place) bool) {
		if r.call != "" && !yield(callPlace(r.call)) || r.head {
			return
		}
		for i := range r.turns {
			if t := &r.turns[i]; t.ID != "" && !yield(turnPlace(t.identity())) {
				return
			}
		}
	}
}

// A placeMap gives record numbers, in ascending order.
type placeMap map[place][]uint64

// recentPlaces are those of the records after the last that was filed, whose number is the bucket's sequence.
type recentPlaces struct {
	numbers placeMap
	filed   int // about how many entries the shards have
}

func loadRecentPlaces(tx *bolt.Tx) (*recentPlaces, error) {
	recent, shards := &recentPlaces{numbers: make(placeMap)}, tableOf(tx, placesBucket)
	_ = shards.ForEach(func(_, stored []byte) error { recent.filed += len(stored) / 8; return nil })
	return recent, eachRecord(tx, shards.Sequence()+1, func(number uint64, r *record) error {
		recent.numbers.enter(number, r)
		return nil
	})
}

func (m placeMap) enter(number uint64, r *record) {
	for p := range r.places() {
		m[p] = append(m[p], number)
	}
}

func (r *recentPlaces) add(more placeMap) {
	for p, numbers := range more {
		if earlier := r.numbers[p]; earlier != nil {
			numbers = append(earlier, numbers...)
		}
		r.numbers[p] = numbers
	}
}

func (r *recentPlaces) due() bool { return len(r.numbers) >= max(leastFiling, r.filed/filingShare) }

// appendCandidates adds the numbers of the stored records that may have a place, in ascending order.
func (r *recentPlaces) appendCandidates(dst []uint64, shards table, p place) []uint64 {
	if r.filed > 0 {
		shard := shards.Get(p.shard()) // not verified: that would cost more than the search, and a wrong number does no harm
		entry := func(i int) uint64 { return binary.BigEndian.Uint64(shard[8*i:]) }
		n, first := len(shard)/8, p.entry(0)
		for i := sort.Search(n, func(i int) bool { return entry(i) >= first }); i < n && entry(i)-first < 1<<numberBits; i++ {
			dst = append(dst, entry(i)-first)
		}
	}
	return append(dst, r.numbers[p]...)
}

// file merges the recent places, which are those of the records up to last, into the shards. It gives what is then recent.
func (r *recentPlaces) file(tx *bolt.Tx, last uint64) (*recentPlaces, error) {
	next := &recentPlaces{numbers: make(placeMap), filed: r.filed}
	var byShard [1 << (placeBits - shardShift)][]uint64
	for p, numbers := range r.numbers {
		for _, number := range numbers {
			byShard[p>>shardShift] = append(byShard[p>>shardShift], p.entry(number))
		}
	}
	shards := appendOnly(tx, placesBucket)
	for i, entries := range byShard {
		if len(entries) == 0 {
			continue
		}
		key := place(i << shardShift).shard()
		old, err := shards.get(key)
		if err == nil {
			err = shards.put(key, mergeEntries(old, entries))
		}
		if err != nil {
			return nil, err
		}
		next.filed += len(entries)
	}
	return next, shards.SetSequence(last)
}

func mergeEntries(old []byte, entries []uint64) []byte {
	slices.Sort(entries)
	merged := make([]byte, 0, len(old)+8*len(entries)+checksumSize)
	for _, entry := range entries {
		n := 8 * sort.Search(len(old)/8, func(i int) bool { return binary.BigEndian.Uint64(old[8*i:]) > entry })
		merged, old = binary.BigEndian.AppendUint64(append(merged, old[:n]...), entry), old[n:]
	}
	return append(merged, old...)
}
