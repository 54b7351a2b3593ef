package kv

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"slotd/frame"
	"slotd/speech"
	"slotd/tally"
)

// Frames gives the stored counts of every frame's fillers, as far as a sieve keeps them apart.
func (s *Store) Frames(sieve tally.Sieve) (tally.Delta, error) {
	counts := sieve.Delta()
	err := s.view(func(tx *bolt.Tx) error {
		return eachCount(tx, func(frame, filler string, n int64) {
			counts.Add(frame, filler, n)
			counts.Thin()
		})
	})
	return counts, err
}

func eachCount(tx *bolt.Tx, visit func(frame, filler string, n int64)) error {
	return tableOf(tx, countsBucket).each(nil, func(key, stored []byte) error {
		name, filler, _ := bytes.Cut(key, []byte{0})
		n, _ := binary.Varint(stored)
		visit(string(name), string(filler), n)
		return nil
	})
}

func addCounts(tx *bolt.Tx, delta tally.Delta) error {
	changes := make(map[string]int64)
	for key, n := range delta.All() {
		changes[key.Slot+"\x00"+key.Value] = n // normalised text has no control characters
	}
	counts := tableOf(tx, countsBucket)
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		stored, err := counts.get([]byte(key))
		if err != nil {
			return err
		}
		n, _ := binary.Varint(stored)
		if n += changes[key]; n == 0 {
			err = counts.Delete([]byte(key))
		} else {
			err = counts.put([]byte(key), binary.AppendVarint(nil, n))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mostUntagged bounds the different texts that a frameCounter gathers.
const mostUntagged = 1 << 15

// A frameCounter counts frames. Callers often say the very same words, so it
// gathers texts and tags each once. Its zero value is empty.
type frameCounter struct {
	counts   tally.Delta
	untagged map[string]int64
}

func (c *frameCounter) add(u *speech.Utterance, sign int64) {
	if u.Parsed {
		c.tag(u, sign)
		return
	}
	if c.untagged == nil {
		c.untagged = make(map[string]int64)
	}
	if c.untagged[u.Text] += sign; len(c.untagged) == mostUntagged {
		c.total()
	}
}

func (c *frameCounter) tag(u *speech.Utterance, times int64) {
	var room [16]speech.Frame
	for _, f := range frame.Append(room[:0], u) {
		c.counts.Add(f.Name, f.Filler, times)
	}
}

// total gives the counts of all that has been added.
func (c *frameCounter) total() tally.Delta {
	for text, times := range c.untagged {
		c.tag(&speech.Utterance{Text: text}, times)
	}
	clear(c.untagged)
	return c.counts
}

func taggerVersion() []byte { return []byte(frame.Version) }

func sameTagger(tx *bolt.Tx) bool {
	stored, _ := tableOf(tx, metaBucket).get(taggerKey) // if it cannot be read, counting again is right
	return bytes.Equal(stored, taggerVersion())
}

// followTagger counts every frame again, since the counts are another tagger's.
func followTagger(tx *bolt.Tx) error {
	r, err := recount(tx, func(uint64, *record) error { return nil })
	if err != nil {
		return err
	}
	miscounts, err := r.miscounts(tx)
	if err != nil {
		return err
	}
	if err := addCounts(tx, miscounts); err != nil {
		return err
	}
	return tableOf(tx, metaBucket).put(taggerKey, taggerVersion())
}

// A census is what the records and the ledger add up to.
type census struct {
	frames                               tally.Delta
	utterances, calls, rejected, leftOut int64
}

// recount takes a census, and shows each record to visit on the way.
func recount(tx *bolt.Tx, visit func(number uint64, r *record) error) (*census, error) {
	c, frames := &census{}, frameCounter{}
	err := eachRecord(tx, 0, func(number uint64, r *record) error {
		for i := range r.turns {
			frames.add(r.turns[i].Utterance, +1)
		}
		if c.utterances += int64(len(r.turns)); r.call == "" {
			c.calls += int64(len(r.turns))
		} else if r.head {
			c.calls++
		}
		return visit(number, r)
	})
	if err != nil {
		return nil, err
	}
	c.frames = frames.total()
	return c, tableOf(tx, ledgerBucket).each(nil, func(_, stored []byte) error {
		page, err := decodePage(stored)
		for _, entry := range page {
			switch entry.record {
			case rejected:
				c.rejected++
			case leftOut:
				c.leftOut++
			}
		}
		return err
	})
}

// miscounts gives what must be added to the stored counts to make them the census's.
func (c *census) miscounts(tx *bolt.Tx) (missing tally.Delta, err error) {
	missing.Merge(c.frames)
	err = eachCount(tx, func(frame, filler string, n int64) { missing.Add(frame, filler, -n) })
	return missing, err
}
