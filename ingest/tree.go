package ingest

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// listingChunk is how many names of a watched folder are listed at a time.
const listingChunk = 1024

// roots are the folders that the maintainer named.
type roots []string

// of gives the root in which a path lies.
func (r roots) of(path string) (root string, found bool) {
	for _, root := range r {
		root = strings.TrimSuffix(root, "/")
		if rest, ok := strings.CutPrefix(path, root); ok && (rest == "" || rest[0] == '/') {
			return root, true
		}
	}
	return "", false
}

// An eventSource sends the events of the folders that are added to it.
type eventSource interface {
	Add(folder string) error
	Remove(folder string) error
}

// noEvents stands in where the system gives none.
type noEvents struct{ cause error }

func (n noEvents) Add(string) error    { return n.cause }
func (n noEvents) Remove(string) error { return nil }

// A tree is the roots and all below them. It follows symbolic links, and enters
// each folder under one name only. Several goroutines may walk it at once.
type tree struct {
	roots   roots
	exclude string

	mu      sync.Mutex
	events  eventSource // nil if it is walked only once
	fault   error       // the last failure to watch a folder
	folders map[string]folder
	paths   map[inode]string
	pass    int // counts the calls of walkAll
}

type folder struct {
	inode inode
	pass  int // in which it was last entered
}

func newTree(roots roots, exclude string) *tree {
	return &tree{roots: roots, exclude: exclude, folders: make(map[string]folder), paths: make(map[inode]string)}
}

type inode struct{ device, number uint64 }

func inodeOf(info fs.FileInfo) inode {
	stat := info.Sys().(*syscall.Stat_t)
	return inode{uint64(stat.Dev), stat.Ino} //nolint:unconvert // Dev is an int32 on macOS
}

// watchWith comes before any walk. It leaves in place a source that has been given already.
func (t *tree) watchWith(events eventSource) {
	if t.events == nil {
		t.events = events
	}
}

func (t *tree) knows(path string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, known := t.folders[path]
	return known
}

// A visitor is given each file and folder of a walk, or the error of a path that cannot be looked into. It says whether to go on.
type visitor func(path string, info fs.FileInfo, err error) bool

// walk visits what is at and below path, and watches the folders. It reports whether it came to the end.
func (t *tree) walk(path string, visit visitor) bool {
	info, err := os.Stat(path)
	if !visit(path, info, err) {
		return false
	}
	if err != nil || !info.IsDir() || hidden(filepath.Base(path)) && !slices.Contains(t.roots, path) || !t.enter(path, info) {
		return true
	}
	// Links come last, so that a folder goes by its own name where it has one.
	var links []string
	for entry, err := range t.list(path) {
		switch {
		case err != nil:
			return visit(path, nil, err)
		case entry.Type()&fs.ModeSymlink != 0:
			links = append(links, filepath.Join(path, entry.Name()))
		case !t.walk(filepath.Join(path, entry.Name()), visit):
			return false
		}
	}
	return !slices.ContainsFunc(links, func(link string) bool { return !t.walk(link, visit) })
}

// list yields a folder's entries: all in order if it is walked only once, and otherwise a chunk at a time.
func (t *tree) list(path string) iter.Seq2[fs.DirEntry, error] {
	chunk := listingChunk
	if t.events == nil {
		chunk = math.MaxInt
	}
	return func(yield func(fs.DirEntry, error) bool) {
		folder, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY, 0)
		if err == nil {
			defer folder.Close()
		}
		for err == nil {
			var entries []fs.DirEntry
			entries, err = folder.ReadDir(chunk)
			slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
			if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !yield(entry, nil) }) {
				return
			}
		}
		if !errors.Is(err, io.EOF) {
			yield(nil, err)
		}
	}
}

// enter watches a folder, unless it is excluded or known by another name. The
// watch comes before the listing, so that no file falls between the two.
func (t *tree) enter(path string, info fs.FileInfo) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	id := inodeOf(info)
	if other, known := t.paths[id]; known && other != path {
		if sameFile(other, path) {
			return false
		}
		t.forget(other)
	}
	if old, known := t.folders[path]; known && old.inode != id {
		t.forget(path)
	} else if !known && t.exclude != "" && sameFile(t.exclude, path) {
		return false
	}
	t.folders[path], t.paths[id] = folder{id, t.pass}, path
	if t.events == nil {
		return true
	}
	switch err := t.events.Add(path); {
	case errors.Is(err, syscall.ENOSPC):
		t.fault = errors.New("the limit on inotify watches is reached: raise fs.inotify.max_user_watches")
	case err != nil && !missing(err) && !errors.Is(err, fs.ErrPermission): // an unreadable folder is listed as passed over
		t.fault = bare(err)
	}
	return true
}

// forget drops a folder's old name, under which its events would still come.
func (t *tree) forget(path string) {
	delete(t.paths, t.folders[path].inode)
	delete(t.folders, path)
	if t.events != nil {
		_ = t.events.Remove(path) // the watch of a deleted folder has gone by itself
	}
}

// walkAll walks every root, forgets the folders that have gone, and says why any is not watched.
func (t *tree) walkAll(visit visitor) (unwatched error) {
	t.mu.Lock()
	t.fault = nil
	t.pass++
	t.mu.Unlock()
	if slices.ContainsFunc(t.roots, func(root string) bool { return !t.walk(root, visit) }) {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for path, f := range t.folders {
		if f.pass < t.pass {
			t.forget(path)
		}
	}
	return t.fault
}
