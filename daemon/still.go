package daemon

import (
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/s2"

	"slotd/ontology"
)

// A stillFile keeps the last catalog beside the store, so that the first answers
// after a start need not wait for a regrouping. It is only a cache: one that is
// missing, damaged or of other calls is ignored.
type stillFile struct {
	path    string // empty for none
	state   string // what tells this state from another at the same version
	vectors string // their checksum
}

// A stillHeader says what a still is true of.
type stillHeader struct {
	State, Vectors string
	Version        uint64
}

func (f stillFile) header(version uint64) stillHeader {
	return stillHeader{f.state, f.vectors, version}
}

// load gives the still of a version of the store, or nil. It leaves no other on disk.
func (f stillFile) load(version uint64) *ontology.Still {
	file, err := os.Open(f.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	still := decodeStill(s2.NewReader(file), f.header(version)) // whose checksums tell a damaged file
	if still == nil {
		_ = f.remove() // the first regrouping tries again, and reports a failure
	}
	return still
}

func decodeStill(r io.Reader, want stillHeader) *ontology.Still {
	var (
		header stillHeader
		still  ontology.Still
	)
	if decoder := gob.NewDecoder(r); decoder.Decode(&header) != nil || header != want || decoder.Decode(&still) != nil {
		return nil
	}
	return &still
}

// remove must succeed before a regrouping counts as done: the still may hold forgotten words.
func (f stillFile) remove() error {
	if err := os.Remove(f.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// save does its best. Without a still, the next start is only slower.
func (f stillFile) save(version uint64, catalog *ontology.Catalog) {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return
	}
	packed := s2.NewWriter(file, s2.WriterConcurrency(1))
	encoder := gob.NewEncoder(packed)
	if errors.Join(encoder.Encode(f.header(version)), encoder.Encode(catalog.Still()), packed.Close(), file.Close()) != nil {
		_ = f.remove()
	}
}

// restore publishes the stored still, if it is of the store as it is. It comes before any commit.
func (c *curator) restore(file stillFile, version uint64) {
	c.still, c.version = file, version
	if still := file.load(version); still != nil {
		c.publish(func(e *edition) { e.catalog = still.Catalog(e.book, e.kept) })
	}
	if c.edition.Load().catalog != nil {
		close(c.begun)
	}
}

// keep stores the catalog as a still, unless it has missed calls, as after a start or a flood.
func (c *curator) keep() {
	c.mu.Lock()
	e, version, counting := c.edition.Load(), c.version, c.counter != nil
	c.mu.Unlock()
	if counting {
		c.still.save(version, e.catalog)
	}
}
