package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"

	"slotd/index/internal/hnsw"
	"slotd/index/internal/mapped"
)

// The stages of Progress in BuildGraph. Their counts have no unit.
const (
	StageGraph     = "building the graph"
	StageCalibrate = "measuring recall"
)

// graphFormat changes with the layout, and with any setting that changes a piece of a build.
const graphFormat = "slotd graph 1"

// graphMeta describes a graph's file, whose one section is its links.
type graphMeta struct {
	Vectors     string      `json:"vectors"` // the checksum of the set
	Calibration Calibration `json:"calibration"`
}

type graph struct {
	*hnsw.Graph
	file *mapped.File[graphMeta]
}

// openGraph gives the set its stored graph, if it has one.
func (s *Set) openGraph(check mapped.Check) error {
	path := s.entry + graphEnding
	file, err := mapped.Open[graphMeta](path, graphFormat, check)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case file.Meta.Vectors != s.Checksum(): // left by the vectors that had this name before
		return file.Close()
	case len(file.Sections) != 1 || len(file.Sections[0]) != 4*hnsw.LinkCount(s.Len()):
		return errors.Join(fmt.Errorf("%s %w", path, ErrDamaged), file.Close())
	}
	s.graph.Store(&graph{Graph: hnsw.New(s.matrix, mapped.Numbers[uint32](file.Sections[0])), file: file})
	return nil
}

// GraphError says why the set's stored graph is not in use, if it has one that is
// not. Searches then scan, and BuildGraph replaces it.
func (s *Set) GraphError() error {
	if s.HasGraph() {
		return nil
	}
	return s.graphError
}

// WantsGraph tells whether the set is stored in a library and has no graph yet.
func (s *Set) WantsGraph() bool { return s.entry != "" && !s.HasGraph() }

// BuildGraph builds, calibrates and stores the set's graph, on all cores, while
// others use the set. It stops soon after ctx ends, and a later call resumes.
// It does nothing unless WantsGraph.
func (s *Set) BuildGraph(ctx context.Context, p Progress) error {
	if !s.WantsGraph() {
		return nil
	}
	unlock, err := lock(ctx, s.entry+graphLockEnding, p)
	if err != nil {
		return err
	}
	defer unlock()
	if !s.HasGraph() {
		_ = s.openGraph(mapped.Full) // another process may have built it; a bad one is replaced
	}
	if s.HasGraph() {
		return nil
	}
	if !s.isStored() {
		return fmt.Errorf("the vectors %s were removed or replaced after they were opened", s.name)
	}
	defer debug.FreeOSMemory() // a daemon would otherwise keep the build's memory for minutes
	if err := s.writeGraph(ctx, p); err != nil {
		return err
	}
	return errors.Join(s.openGraph(mapped.Quick), os.RemoveAll(s.entry+journalEnding))
}

func (s *Set) isStored() bool {
	file, err := mapped.Open[setMeta](s.entry+setEnding, setFormat, mapped.Quick)
	if err != nil {
		return false
	}
	defer file.Close()
	return file.Checksum == s.checksum()
}

func (s *Set) writeGraph(ctx context.Context, p Progress) error {
	var memory mapped.Memory
	defer memory.Close()
	links, err := memory.Extend(4 * hnsw.LinkCount(s.Len()))
	if err != nil {
		return err
	}
	pieces := journal{dir: s.entry + journalEnding, vectors: s.Checksum()}
	if err := os.MkdirAll(pieces.dir, 0o700); err != nil {
		return err
	}
	built := hnsw.New(s.matrix, mapped.Numbers[uint32](links))
	if err := built.Build(ctx, pieces, func(done, total int64) { p.report(StageGraph, done, total) }); err != nil {
		return err
	}
	calibration, err := s.calibrate(ctx, built, p)
	if err != nil {
		return err
	}
	return mapped.Write(s.entry+graphEnding, graphFormat, graphMeta{Vectors: s.Checksum(), Calibration: calibration}, links)
}

// A journal is a folder with a file for each finished piece of a build.
type journal struct {
	dir     string
	vectors string // the checksum of the set
}

func (j journal) Save(name string, links []uint32) error {
	return mapped.Write(filepath.Join(j.dir, name), graphFormat, graphMeta{Vectors: j.vectors}, mapped.Bytes(links))
}

func (j journal) Load(name string, links []uint32) bool {
	file, err := mapped.Open[graphMeta](filepath.Join(j.dir, name), graphFormat, mapped.Full)
	if err != nil {
		return false
	}
	defer file.Close()
	return file.Meta.Vectors == j.vectors && len(file.Sections) == 1 && copy(mapped.Bytes(links), file.Sections[0]) == 4*len(links)
}
