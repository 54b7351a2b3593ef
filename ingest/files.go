package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ingest/format"
)

// Stdin is the path by which ReadFiles reads standard input.
const Stdin = "-"

// errEnough ends the reading at ReadOptions.Most.
var errEnough = errors.New("enough records")

// ReadOptions says how ReadFiles reads.
type ReadOptions struct {
	Input    format.Options
	Ignore   Ignore
	Most     int                     // records to read; zero for all
	Progress func(done, total int64) // told of the bytes read; may be nil
}

// ReadFiles reads files, and the files in folders, once. A bad record, and a
// stray in a folder, is listed and skipped; any other fault is an error. Ids are
// left as they are, since nothing is stored.
func ReadFiles(ctx context.Context, paths []string, options ReadOptions) (*Collection, error) {
	c := &Collection{options: options, places: make(map[Identity]int), sums: make(map[string][]uint64), files: make(map[inode]bool)}
	files, err := c.list(paths)
	if err != nil {
		return nil, err
	}
	var done, total int64
	for _, file := range files {
		total += file.info.Size()
	}
	for source, file := range files {
		err := c.read(ctx, file, uint64(source+1), func(offset int64) {
			if c.makeRoom(done+offset, total); options.Progress != nil {
				options.Progress(done+offset, total)
			}
		})
		if c.streams.Due() || err != nil || source == len(files)-1 {
			c.amend()
		}
		var notSpeech format.NotSpeechError
		switch {
		case errors.Is(err, errEnough):
			c.Stopped = true
			return c, nil
		case errors.As(err, &notSpeech) && file.found:
			c.Passed = append(c.Passed, Passed{file.name, notSpeech.Reason})
		case err != nil:
			return nil, fmt.Errorf("%s: %w", file.name, bare(err))
		}
		done += file.info.Size()
	}
	return c, nil
}

type listed struct {
	path  string
	name  string // as it may be shown
	info  fs.FileInfo
	found bool // in a folder, not named by the caller
}

// list expands folders, and keeps the first name of each file.
func (c *Collection) list(paths []string) (files []listed, err error) {
	t := newTree(paths, "")
	for _, root := range paths {
		above := filepath.Clean(root)
		if above == "." {
			above = ""
		}
		visit := func(path string, info fs.FileInfo, statErr error) bool {
			file := listed{path, path, info, path != root}
			base := strings.TrimSuffix(path, filepath.Base(path))
			if file.found {
				base, file.name = above, pathBelow(above, path, maskName)
			}
			switch {
			case statErr != nil && (!file.found || !missing(statErr)):
				err = errors.Join(err, fmt.Errorf("%s: %w", file.name, bare(statErr)))
			case statErr != nil || info.IsDir() || c.files[inodeOf(info)]:
			case file.found && strayName(path) != "":
				c.Passed = append(c.Passed, Passed{file.name, strayName(path)})
			case file.found && transcriptBeside(path) != "":
				c.Passed = append(c.Passed, Passed{file.name, copyReason(pathBelow(above, transcriptBeside(path), maskName))})
			case path != Stdin && c.options.Ignore.path(base, path):
				c.Passed = append(c.Passed, Passed{file.name, ignoredReason})
			case !file.found || info.Mode().IsRegular():
				c.files[inodeOf(info)] = true
				files = append(files, file)
			}
			return true
		}
		if root == Stdin {
			info, statErr := os.Stdin.Stat()
			visit(root, info, statErr)
		} else {
			t.walk(root, visit)
		}
	}
	return files, err
}

func (c *Collection) read(ctx context.Context, file listed, source uint64, progress func(offset int64)) error {
	path := file.path
	var input io.Reader = os.Stdin
	if path != Stdin {
		opened, err := os.Open(path)
		if err != nil {
			return err
		}
		defer opened.Close()
		input = opened
	}
	reader, err := overhearing(c.options.Input, &c.streams, source).NewReader(input, format.Position{})
	if err != nil {
		return err
	}
	// While the file may yet prove to be a copy, its records are held back.
	var sums []uint64
	var held []format.Record
	originals := slices.DeleteFunc(slices.Collect(originalPaths(path)), func(p string) bool { return c.sums[p] == nil })
	err = eachRecord(reader, func(record *format.Record, after format.Position) error {
		originals = slices.DeleteFunc(originals, func(p string) bool {
			return len(sums) >= len(c.sums[p]) || c.sums[p][len(sums)] != record.Sum
		})
		sums, held = append(sums, record.Sum), append(held, *record)
		if len(originals) == 0 {
			for i := range held {
				c.add(file.name, source, &held[i])
			}
			held = held[:0]
		}
		progress(after.Offset)
		if c.records++; c.records == c.options.Most {
			return errEnough
		}
		return ctx.Err()
	})
	if c.sums[path] = sums; len(held) > 0 {
		c.Passed = append(c.Passed, Passed{file.name, copyReason(pathBelow("", originals[0], maskName))})
	} else if err == nil || errors.Is(err, errEnough) {
		c.Files = append(c.Files, File{file.name, reader.Describe()})
	}
	return err
}
