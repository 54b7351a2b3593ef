package ingest

import (
	"slices"
	"time"
)

// A registry indexes the sources. A source is live while a file holds it, and
// an orphan once it is released. Orphans are kept, since their records may turn
// up again under any name.
type registry struct {
	lastID uint64
	live   map[string]*Source
	byFile map[FileID]*Source // live or orphan

	byPath   orphans[string]
	byDigest orphans[uint64]
	byFirst  orphans[uint64] // not the tiny ones, of which very many begin alike
}

func newRegistry(sources []*Source) *registry {
	r := &registry{
		live: make(map[string]*Source), byFile: make(map[FileID]*Source),
		byPath: make(orphans[string]), byDigest: make(orphans[uint64]), byFirst: make(orphans[uint64]),
	}
	for _, s := range sources {
		r.lastID = max(r.lastID, s.ID)
		if s.orphaned() {
			r.file(s)
		} else {
			r.live[s.Path] = s
		}
		if other := r.byFile[s.Stamp.File]; other == nil || other.orphaned() {
			r.byFile[s.Stamp.File] = s
		}
	}
	return r
}

func (s *Source) orphaned() bool { return !s.Released.IsZero() }

// create makes a live source for a file.
func (r *registry) create(c *content) *Source {
	r.lastID++
	s := &Source{ID: r.lastID}
	r.adopt(s, c)
	return s
}

// adopt gives a source, which is an orphan or already the file's, to a file.
func (r *registry) adopt(s *Source, c *content) {
	r.remove(s)
	s.Path, s.Stamp.File, s.Released = c.path, c.stamp.File, time.Time{}
	r.live[s.Path], r.byFile[s.Stamp.File] = s, s
}

// release makes an orphan of a live source.
func (r *registry) release(s *Source) {
	delete(r.live, s.Path)
	s.Released = time.Now()
	r.file(s)
}

// file enters an orphan in the indexes by which a file may claim its records.
func (r *registry) file(s *Source) {
	if s.Records == 0 {
		return
	}
	r.byPath.add(s.Path, s)
	r.byDigest.add(s.digest(), s)
	if s.Records >= substantial || s.Stamp.Size > smallFile {
		r.byFirst.add(s.First, s)
	}
}

// remove takes a source out of every index.
func (r *registry) remove(s *Source) {
	if r.byFile[s.Stamp.File] == s {
		delete(r.byFile, s.Stamp.File)
	}
	if !s.orphaned() {
		delete(r.live, s.Path)
		return
	}
	r.byPath.remove(s.Path, s)
	r.byDigest.remove(s.digest(), s)
	r.byFirst.remove(s.First, s)
}

// An orphans lists released sources by a key, oldest first.
type orphans[K comparable] map[K][]*Source

func (o orphans[K]) add(key K, s *Source) { o[key] = append(o[key], s) }

func (o orphans[K]) remove(key K, s *Source) {
	for i, other := range slices.Backward(o[key]) {
		if other == s {
			if o[key] = slices.Delete(o[key], i, i+1); len(o[key]) == 0 {
				delete(o, key)
			}
			return
		}
	}
}

// latest gives up to n of a key's orphans, newest first.
func (o orphans[K]) latest(key K, n int) []*Source {
	latest := slices.Clone(o[key][max(0, len(o[key])-n):])
	slices.Reverse(latest)
	return latest
}
