package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"slotd/ingest/format"
	"slotd/speech"
)

// Stdin is the path by which ReadFiles reads standard input.
const Stdin = "-"

// A Collection is the utterances of some files, as a daemon would store them.
type Collection struct {
	Utterances []speech.Utterance
	Rejected   []Rejected
	Passed     []Passed

	input   format.Options
	numbers []int // of each utterance's record
	places  map[Identity]int
	sums    map[string][]uint64 // by path
	files   map[inode]bool
}

// A Rejected is a record that could not be read.
type Rejected struct {
	File   string
	Line   int
	Reason string
}

// ID gives the id of the i'th utterance or, if it has none, the number of its record.
func (c *Collection) ID(i int) string {
	if id := c.Utterances[i].ID; id != "" {
		return id
	}
	return strconv.Itoa(c.numbers[i])
}

// Holds reports whether path is one of the files that were read.
func (c *Collection) Holds(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && c.files[inodeOf(info)]
}

// ReadOptions says how ReadFiles reads.
type ReadOptions struct {
	Input    format.Options
	Progress func(done, total int64) // told of the bytes read; may be nil
}

// ReadFiles reads files, and the files in folders, once. A bad record, and a
// stray in a folder, is listed and skipped; any other fault is an error.
func ReadFiles(ctx context.Context, paths []string, options ReadOptions) (*Collection, error) {
	c := &Collection{input: options.Input, places: make(map[Identity]int), sums: make(map[string][]uint64), files: make(map[inode]bool)}
	files, err := c.list(paths)
	if err != nil {
		return nil, err
	}
	var done, total int64
	for _, file := range files {
		total += file.info.Size()
	}
	for source, file := range files {
		err := c.read(ctx, file.path, uint64(source+1), func(offset int64) {
			if options.Progress != nil {
				options.Progress(done+offset, total)
			}
		})
		var notSpeech *format.NotSpeechError
		switch {
		case errors.As(err, &notSpeech) && file.found:
			c.Passed = append(c.Passed, Passed{file.path, notSpeech.Reason})
		case err != nil:
			return nil, fmt.Errorf("%s: %w", file.path, bare(err))
		}
		done += file.info.Size()
	}
	return c, nil
}

type listed struct {
	path  string
	info  fs.FileInfo
	found bool // in a folder, not named by the caller
}

// list expands folders, and keeps the first name of each file.
func (c *Collection) list(paths []string) (files []listed, err error) {
	t := newTree("")
	t.roots = paths
	for _, root := range paths {
		visit := func(path string, info fs.FileInfo, statErr error) {
			found := path != root
			switch {
			case statErr != nil && !(found && missing(statErr)):
				err = errors.Join(err, fmt.Errorf("%s: %w", path, bare(statErr)))
			case statErr != nil || c.files[inodeOf(info)]:
			case found && strayName(path) != "":
				c.Passed = append(c.Passed, Passed{path, strayName(path)})
			case !found || info.Mode().IsRegular():
				c.files[inodeOf(info)] = true
				files = append(files, listed{path, info, found})
			}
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

func (c *Collection) read(ctx context.Context, path string, source uint64, progress func(offset int64)) error {
	var input io.Reader = os.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	reader, err := c.input.NewReader(input, format.Position{})
	if err != nil {
		return err
	}
	// While the file may yet prove to be a copy, its records are held back.
	var sums []uint64
	var held []format.Record
	originals := slices.DeleteFunc(slices.Collect(originalPaths(path)), func(p string) bool { return c.sums[p] == nil })
	err = eachRecord(reader, func(record *format.Record) error {
		originals = slices.DeleteFunc(originals, func(p string) bool {
			return len(sums) >= len(c.sums[p]) || c.sums[p][len(sums)] != record.Sum
		})
		sums, held = append(sums, record.Sum), append(held, *record)
		if len(originals) == 0 {
			for i := range held {
				c.add(path, source, &held[i])
			}
			held = held[:0]
		}
		progress(reader.Position().Offset)
		return ctx.Err()
	})
	if c.sums[path] = sums; len(held) > 0 {
		c.Passed = append(c.Passed, Passed{path, copyReason(originals[0])})
	}
	return err
}

func (c *Collection) add(path string, source uint64, record *format.Record) {
	if record.Reason != "" {
		c.Rejected = append(c.Rejected, Rejected{path, record.Line, record.Reason})
		return
	}
	if u := &record.Utterance; u.ID != "" {
		id := Identify(u, source, record.Number)
		if at, sent := c.places[id]; sent {
			c.Utterances[at] = Replace(&c.Utterances[at], u)
			return
		}
		c.places[id] = len(c.Utterances)
	}
	c.Utterances, c.numbers = append(c.Utterances, record.Utterance), append(c.numbers, record.Number)
}
