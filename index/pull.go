package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"

	"slotd/index/internal/download"
	"slotd/index/internal/mapped"
)

// StageDownload is the stage of Progress in which Pull fetches. It counts bytes.
const StageDownload = "downloading"

// Pull downloads a public set and imports it under name, keeping the first limit
// words, or all for 0. An interrupted download resumes, and a set that is stored
// already is not fetched again. It is the only use of the network.
func (l Library) Pull(ctx context.Context, name string, set Published, limit int, p Progress) (*Set, error) {
	if err := CheckName(name); err != nil {
		return nil, err
	}
	entry := l.entry(name)
	unlock, err := lock(ctx, entry+downloadLockEnding, p)
	if err != nil {
		return nil, err
	}
	defer unlock()
	// Named for its address, so that one set's download never resumes as another's.
	folder := entry + downloadEnding
	path := filepath.Join(folder, fmt.Sprintf("%016x", xxhash.Sum64String(set.URL)))
	from := origin{Path: path, Member: set.Member, Limit: limit, URL: set.URL}
	if stored := current(name, entry, from, mapped.Full); stored != nil {
		return stored, nil
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	request := download.Request{URL: set.URL, Bytes: set.Bytes, Checksum: set.Checksum}
	if err := download.Fetch(ctx, request, path, func(done, total int64) { p.report(StageDownload, done, total) }); err != nil {
		return nil, err
	}
	stored, err := store(ctx, name, entry, from, p)
	// Unless the fault was ours, such as a full disk, the download is of no more use.
	if ours := (*fs.PathError)(nil); err == nil || (ctx.Err() == nil && !errors.As(err, &ours)) {
		_ = os.RemoveAll(folder) // if it stays, Remove takes it
	}
	return stored, err
}
