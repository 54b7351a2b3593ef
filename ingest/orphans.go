package ingest

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/tidwall/btree"
)

// keptOrphans is how many files that have gone are still known by their records,
// at least. It bounds the memory of a folder whose files are deleted once read.
const keptOrphans = 1_000_000

// A clue is a hash of something by which a file may claim an orphan's records.
type clue uint64

type lead struct {
	clue     clue
	released int64
	source   uint64
}

// orphans indexes the sources whose files have gone.
type orphans struct {
	name  func(path string) string
	seed  maphash.Seed
	leads *btree.BTreeG[lead]
	count int
	kept  int
}

func newOrphans(name func(string) string) *orphans {
	less := func(a, b lead) bool {
		return cmp.Or(cmp.Compare(a.clue, b.clue), cmp.Compare(a.released, b.released), cmp.Compare(a.source, b.source)) < 0
	}
	return &orphans{name: name, seed: maphash.MakeSeed(), leads: btree.NewBTreeGOptions(less, btree.Options{NoLocks: true}), kept: keptOrphans}
}

// The lowest bit of a clue says whether it is of a file's id, of which each orphan has just one.
func (o *orphans) inFile(id FileID) clue   { return clue(maphash.Comparable(o.seed, id)) | 1 }
func (o *orphans) atPath(path string) clue { return clue(maphash.String(o.seed, o.name(path))) &^ 1 }
func withDigest(digest uint64) clue        { return clue(digest) &^ 1 }
func beginningWith(first uint64) clue      { return clue(^first) &^ 1 }

func (o *orphans) clues(s *Source) []clue {
	clues := []clue{o.inFile(s.Stamp.File)}
	if s.Records > 0 {
		clues = append(clues, o.atPath(s.Path), withDigest(s.digest()))
	}
	// Not the tiny ones, of which very many begin alike.
	if s.Records >= substantial || s.Records > 0 && s.Stamp.Size > smallFile {
		clues = append(clues, beginningWith(s.First))
	}
	return clues
}

func (o *orphans) add(s *Source) {
	for _, c := range o.clues(s) {
		o.leads.Set(lead{c, s.Released, s.ID})
	}
	if o.count++; o.count > o.kept+o.kept/4 {
		o.dropOldest()
	}
}

func (o *orphans) remove(s *Source) {
	for _, c := range o.clues(s) {
		if _, found := o.leads.Delete(lead{c, s.Released, s.ID}); found {
			o.count -= int(c & 1)
		}
	}
}

// latest gives up to n of a clue's orphans, newest first.
func (o *orphans) latest(c clue, n int) (sources []uint64) {
	o.leads.Descend(lead{c, math.MaxInt64, 0}, func(l lead) bool {
		if l.clue == c {
			sources = append(sources, l.source)
		}
		return l.clue == c && len(sources) < n
	})
	return sources
}

func (o *orphans) dropOldest() {
	leads := o.leads.Items()
	var released []int64
	for _, l := range leads {
		if l.clue&1 != 0 {
			released = append(released, l.released)
		}
	}
	slices.Sort(released)
	o.leads.Clear()
	o.count = 0
	for _, l := range leads {
		if l.released >= released[len(released)-o.kept] {
			o.leads.Load(l)
			o.count += int(l.clue & 1)
		}
	}
}
