package index

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"

	"slotd/index/internal/kernel"
	"slotd/index/internal/mapped"
	"slotd/index/internal/vecfile"
)

const setFormat = "slotd vectors 1"

// Why a stored set or graph cannot be opened. Importing it again repairs both.
var (
	ErrDamaged = mapped.ErrDamaged
	ErrVersion = mapped.ErrVersion
)

// setMeta describes a set's file, whose sections are those that sections lists.
type setMeta struct {
	Dim    int    `json:"dim"`
	Origin origin `json:"origin"`
}

// An origin is a source as it was when it was converted.
type origin struct {
	Source
	URL      string `json:"url,omitempty"` // for a download, in place of the size and time
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

func originOf(source Source) (origin, error) {
	info, err := os.Stat(source.Path)
	if err != nil {
		return origin{}, err
	}
	if info.IsDir() {
		return origin{}, fmt.Errorf("%s is a folder, not a file of word vectors", source.Path)
	}
	source.Path, err = filepath.Abs(source.Path)
	return origin{Source: source, Size: info.Size(), Modified: info.ModTime().UnixNano()}, err
}

func sections(rows []byte, words vocabulary) [][]byte {
	return [][]byte{rows, words.text, mapped.Bytes(words.ends), mapped.Bytes(words.table)}
}

// writeSet converts a vector file to a set's file, in memory that grows with its words alone.
func writeSet(ctx context.Context, path string, from origin, p Progress) error {
	in, err := vecfile.Open(from.Path, from.Member)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := mapped.Create[setMeta](path, setFormat)
	if err != nil {
		return err
	}
	defer out.Close()
	words, err := convert(ctx, in, from.Source, out, p)
	if err != nil {
		return err
	}
	return out.Commit(setMeta{Dim: in.Dim, Origin: from}, sections(nil, words)...)
}

// openSet maps the files of a library's entry.
func openSet(name, entry string, check mapped.Check) (*Set, error) {
	path := entry + setEnding
	file, err := mapped.Open[setMeta](path, setFormat, check)
	if err != nil {
		return nil, err
	}
	if dim := file.Meta.Dim; len(file.Sections) == 4 && 0 < dim && dim <= kernel.MaxDim {
		matrix := kernel.Matrix{Data: file.Sections[0], Dim: dim}
		words := vocabulary{
			text: file.Sections[1], ends: mapped.Numbers[uint32](file.Sections[2]), table: mapped.Numbers[uint32](file.Sections[3]),
		}
		if matrix.Len() == len(words.ends) && matrix.Len() > 0 && bits.OnesCount(uint(len(words.table))) == 1 {
			set := newSet(name, matrix, words, file)
			set.checksum = func() uint64 { return file.Checksum }
			set.entry, set.origin = entry, file.Meta.Origin
			if err := set.openGraph(check); err != nil {
				set.graphError = fmt.Errorf("%w; `slotd vectors import --name %s` builds it again", err, filepath.Base(entry))
			}
			return set, nil
		}
	}
	return nil, errors.Join(fmt.Errorf("%s %w", path, ErrDamaged), file.Close())
}
