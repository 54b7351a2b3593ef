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
	shardCount = 1 << (placeBits - shardShift)

	// Recent places are filed once there are leastFiling of them, and one for each
	// filingShare that are filed already, which keeps the cost of each constant.
	leastFiling = 1 << 15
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

// A placeList holds places with their record numbers, which come in ascending
// order. It has no pointers for the collector to follow. Its zero value is empty.
type placeList struct {
	entries []placed
	latest  map[place]int32 // an index in entries, from 1
}

type placed struct {
	place   place
	number  uint64
	earlier int32 // the entry before it with the same place, or 0
}

func (l *placeList) add(p place, number uint64) {
	if l.latest == nil {
		l.latest = make(map[place]int32)
	}
	l.entries = append(l.entries, placed{p, number, l.latest[p]})
	l.latest[p] = int32(len(l.entries))
}

func (l *placeList) enter(number uint64, r *record) {
	for p := range r.places() {
		l.add(p, number)
	}
}

func (l *placeList) merge(later *placeList) {
	for _, e := range later.entries {
		l.add(e.place, e.number)
	}
}

func (l *placeList) appendNumbers(dst []uint64, p place) []uint64 {
	start := len(dst)
	for at := l.latest[p]; at > 0; at = l.entries[at-1].earlier {
		dst = append(dst, l.entries[at-1].number)
	}
	slices.Reverse(dst[start:])
	return dst
}

// recentPlaces are those of the records after the last that was filed, whose number is the bucket's sequence.
type recentPlaces struct {
	placeList
	filed int // about how many entries the shards have
}

func loadRecentPlaces(tx *bolt.Tx) (*recentPlaces, error) {
	recent, shards := &recentPlaces{}, tableOf(tx, placesBucket)
	_ = shards.ForEach(func(_, stored []byte) error { recent.filed += len(stored) / 8; return nil })
	return recent, eachRecord(tx, shards.Sequence()+1, func(number uint64, r *record) error {
		recent.enter(number, r)
		return nil
	})
}

func (r *recentPlaces) due() bool { return len(r.entries) >= max(leastFiling, r.filed/filingShare) }

// A placeFinder looks places up within one transaction.
type placeFinder struct {
	recent  *recentPlaces
	table   table
	lookups int
	shards  *[shardCount][]byte // nil until listing them all costs less than the lookups have
}

func (r *recentPlaces) finder(tx *bolt.Tx) *placeFinder {
	return &placeFinder{recent: r, table: tableOf(tx, placesBucket)}
}

// shard is not verified: that would cost more than the search, and a wrong number does no harm.
func (f *placeFinder) shard(p place) []byte {
	if f.lookups++; f.lookups < shardCount/16 {
		return f.table.Get(p.shard())
	}
	if f.shards == nil {
		f.shards = new([shardCount][]byte)
		_ = f.table.ForEach(func(key, stored []byte) error { f.shards[binary.BigEndian.Uint16(key)] = stored; return nil })
	}
	return f.shards[p>>shardShift]
}

// appendCandidates adds the numbers of the stored records that may have a place, in ascending order.
func (f *placeFinder) appendCandidates(dst []uint64, p place) []uint64 {
	if f.recent.filed > 0 {
		shard := f.shard(p)
		entry := func(i int) uint64 { return binary.BigEndian.Uint64(shard[8*i:]) }
		n, first := len(shard)/8, p.entry(0)
		for i := sort.Search(n, func(i int) bool { return entry(i) >= first }); i < n && entry(i)-first < 1<<numberBits; i++ {
			dst = append(dst, entry(i)-first)
		}
	}
	return f.recent.appendNumbers(dst, p)
}

// file merges the recent places, which are those of the records up to last, into the shards. It gives what is then recent.
func (r *recentPlaces) file(tx *bolt.Tx, last uint64) (*recentPlaces, error) {
	var byShard [shardCount][]uint64
	for _, e := range r.entries {
		byShard[e.place>>shardShift] = append(byShard[e.place>>shardShift], e.place.entry(e.number))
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
	}
	return &recentPlaces{filed: r.filed + len(r.entries)}, shards.SetSequence(last)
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
