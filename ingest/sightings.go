package ingest

import (
	"hash/maphash"
	"io/fs"
	"math"
	"sync"
)

// sightings are the files that have been looked into. A folder may have
// millions, so each takes a few words and no pointer. The scanner reads them
// while the tracker writes.
type sightings struct {
	name func(path string) string // a path as it is stored and shown
	seed maphash.Seed

	mu    sync.Mutex
	files map[pathKey]sighting
	paths map[pathKey]string // those that no stored source has: of strays, and of private names
	scan  uint32
}

// A pathKey is a hash of a path's name, with a seed that no file's maker can know.
type pathKey uint64

type sighting struct {
	stamp  uint64 // a hash of the stamp at which there is nothing to read; 0 for none
	source uint64 // 0 for none
	seal   uint32 // the source's, with all its bits; 0 if this process has not read the file
	scan   uint32 // the last that came by, or unscanned
	stray  bool   // it is passed over
}

// unscanned marks a file that lies outside the watched folders, so that no scan misses it.
const unscanned = math.MaxUint32

func newSightings(name func(string) string) *sightings {
	return &sightings{
		name: name, seed: maphash.MakeSeed(), files: make(map[pathKey]sighting), paths: make(map[pathKey]string),
	}
}

func (s *sightings) key(path string) (key pathKey, private bool) {
	name := s.name(path)
	return pathKey(maphash.String(s.seed, name)), name != path
}

// hash covers what a quick stamp has. It gives 0 for no stamp.
func (s *sightings) hash(stamp Stamp) uint64 {
	if stamp.File.Born = 0; stamp == (Stamp{}) {
		return 0
	}
	return maphash.Comparable(s.seed, stamp) | 1
}

// get gives what is known of a path, and the path as it really is, if it was given by its name.
func (s *sightings) get(path string) (_ sighting, actual string) {
	key, _ := s.key(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	if actual, ok := s.paths[key]; ok {
		path = actual
	}
	return s.files[key], path
}

// edit changes what is known of a path. One with no source is dropped, unless it is a stray.
func (s *sightings) edit(path string, change func(*sighting)) {
	key, private := s.key(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	file := s.files[key]
	file.scan = s.scan
	if change(&file); file.source == 0 && !file.stray {
		delete(s.files, key)
		delete(s.paths, key)
		return
	}
	if s.files[key] = file; private || file.stray {
		s.paths[key] = path
	}
}

// visit notes that a path is there, and reports whether it is as it was when last looked into. info may be nil.
func (s *sightings) visit(path string, info fs.FileInfo) (upToDate bool) {
	key, private := s.key(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	file, known := s.files[key]
	if !known {
		return false
	}
	file.scan = s.scan
	if s.files[key] = file; private {
		s.paths[key] = path
	}
	return info != nil && file.stamp == s.hash(quickStamp(info))
}

func (s *sightings) beginScan() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scan++
}

// missed gives the files that the scan has not come by: their paths where those are at hand, or else their sources.
func (s *sightings) missed() (paths []string, sources []uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key, file := range s.files {
		if file.scan >= s.scan {
			continue
		}
		if path, ok := s.paths[key]; ok {
			paths = append(paths, path)
		} else {
			sources = append(sources, file.source)
		}
	}
	return paths, sources
}
