package ingest

import (
	"cmp"
	"time"
)

// loadedSources is how many sources are held whole before they are left to the store.
const loadedSources = 1 << 13

// A registry finds the sources. A source is live while a file holds it, and an
// orphan once it is released, when its records may turn up again under any
// name. Only the indexes are in memory, and the sources that are in use.
type registry struct {
	writer  *writer
	files   *sightings
	byFile  map[FileID]uint64 // the live ones
	orphans *orphans
	loaded  map[uint64]*Source
	lastID  uint64
	flags   uint64 // a source that was read with others is not up to date
}

// newRegistry indexes the stored sources, and shows the live ones to visit.
func newRegistry(w *writer, files *sightings, flags uint64, visit func(*Source)) (*registry, error) {
	r := &registry{
		writer: w, files: files, flags: flags, byFile: make(map[FileID]uint64), orphans: newOrphans(files.name), loaded: make(map[uint64]*Source),
	}
	return r, w.store.Sources(func(s *Source) {
		if r.lastID = s.ID; s.orphaned() {
			r.orphans.add(s)
			return
		}
		r.byFile[s.Stamp.File] = s.ID
		r.sight(s)
		visit(s)
	})
}

// get gives nil for an id of 0.
func (r *registry) get(id uint64) *Source {
	if id == 0 {
		return nil
	}
	s := r.peek(id)
	r.loaded[id] = s
	return s
}

// peek does not keep the source loaded. If the store fails, so does all later writing.
func (r *registry) peek(id uint64) *Source {
	if s := r.loaded[id]; s != nil {
		return s
	}
	s, err := r.writer.store.Source(id)
	if err != nil {
		r.writer.err = cmp.Or(r.writer.err, err)
		return &Source{ID: id}
	}
	if file, path := r.files.get(s.Path); file.source == id {
		s.Path, s.fullSeal = path, file.seal
	}
	return s
}

// unload lets go of the sources if there are many. None may be in use.
func (r *registry) unload() error {
	if len(r.loaded) < loadedSources {
		return nil
	}
	clear(r.loaded)
	return r.writer.flush()
}

// liveAt gives the source that a path holds, or nil.
func (r *registry) liveAt(path string) *Source {
	file, _ := r.files.get(path)
	return r.get(file.source)
}

// inFile gives the source, live or orphan, that was last in this very file, or nil.
func (r *registry) inFile(id FileID) *Source {
	if s := r.get(r.byFile[id]); s != nil {
		return s
	}
	for _, s := range r.orphansBy(r.orphans.inFile(id), 1) {
		return s
	}
	return nil
}

func (r *registry) orphansBy(c clue, n int) (found []*Source) {
	for _, id := range r.orphans.latest(c, n) {
		found = append(found, r.get(id))
	}
	return found
}

// isAt reports whether a source is, or was last, at a path.
func (r *registry) isAt(s *Source, path string) bool {
	return r.files.name(s.Path) == r.files.name(path)
}

// create makes a live source for a file.
func (r *registry) create(c *content) *Source {
	r.lastID++
	s := &Source{ID: r.lastID}
	r.loaded[s.ID] = s
	r.adopt(s, c)
	return s
}

// adopt gives a source, which is new, an orphan or already the file's, to a file.
func (r *registry) adopt(s *Source, c *content) {
	if s.orphaned() {
		r.orphans.remove(s)
	}
	s.Path, s.Stamp.File, s.Released, s.Awaited = c.path, c.stamp.File, 0, false
	r.byFile[s.Stamp.File] = s.ID
}

// release makes an orphan of a live source.
func (r *registry) release(s *Source) {
	if r.byFile[s.Stamp.File] == s.ID {
		delete(r.byFile, s.Stamp.File)
	}
	r.files.edit(s.Path, func(file *sighting) { file.source, file.stamp, file.seal = 0, 0, 0 })
	s.Released = time.Now().UnixNano()
	r.orphans.add(s)
	r.save(s)
}

// save enters a source as it stands in the next batch. It must match the entries added so far.
func (r *registry) save(s *Source) {
	if !s.orphaned() {
		r.sight(s)
	}
	saved := *s
	saved.Path = r.files.name(s.Path)
	r.writer.save(&saved)
}

func (r *registry) sight(s *Source) {
	r.files.edit(s.Path, func(file *sighting) {
		if file.source, file.seal, file.stamp = s.ID, s.fullSeal, 0; !s.Partial && !s.Racy && s.Flags == r.flags {
			file.stamp = r.files.hash(s.Stamp)
		}
	})
}
