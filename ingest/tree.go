package ingest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// A tree is the watched folders and all below them. It follows symbolic links,
// and enters each folder under one name only. Only the Watcher's goroutine uses it.
type tree struct {
	roots   []string
	exclude string
	events  *fsnotify.Watcher // nil if the system gives none
	fault   error             // the last failure to watch a folder

	folders   map[string]inode
	paths     map[inode]string
	unvisited map[string]inode // during walkAll
}

func newTree(exclude string) *tree {
	return &tree{exclude: exclude, folders: make(map[string]inode), paths: make(map[inode]string)}
}

type inode struct{ device, number uint64 }

func inodeOf(info fs.FileInfo) inode {
	stat := info.Sys().(*syscall.Stat_t)
	return inode{uint64(stat.Dev), stat.Ino} //nolint:unconvert // Dev is an int32 on macOS
}

// A visitor is given each file of a walk, or the error of a path that cannot be looked into.
type visitor func(path string, info fs.FileInfo, err error)

// contains reports whether a path lies in one of the roots.
func (t *tree) contains(path string) bool {
	return slices.ContainsFunc(t.roots, func(root string) bool { return within(path, root) })
}

func within(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// walk visits the files in and below path, and watches the folders.
func (t *tree) walk(path string, visit visitor) {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		visit(path, info, err)
		return
	}
	if hidden(filepath.Base(path)) && !slices.Contains(t.roots, path) || !t.enter(path, info) {
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		visit(path, nil, err)
	}
	// Links come last, so that a folder goes by its own name where it has one.
	for _, links := range []bool{false, true} {
		for _, entry := range entries {
			if entry.Type()&fs.ModeSymlink != 0 == links {
				t.walk(filepath.Join(path, entry.Name()), visit)
			}
		}
	}
}

// enter watches a folder, unless it is excluded or known by another name. The
// watch comes before the listing, so that no file falls between the two.
func (t *tree) enter(path string, info fs.FileInfo) bool {
	id := inodeOf(info)
	if other, known := t.paths[id]; known && other != path {
		if sameFile(other, path) {
			return false
		}
		t.forget(other)
	}
	if old, known := t.folders[path]; known && old != id {
		t.forget(path)
	} else if !known && t.exclude != "" && sameFile(t.exclude, path) {
		return false
	}
	t.folders[path], t.paths[id] = id, path
	delete(t.unvisited, path)
	if t.events != nil {
		if err := t.events.Add(path); err != nil && !missing(err) {
			t.fault = err
		}
	}
	return true
}

// forget drops a folder's old name, under which its events would still come.
func (t *tree) forget(path string) {
	delete(t.paths, t.folders[path])
	delete(t.folders, path)
	delete(t.unvisited, path)
	if t.events != nil {
		_ = t.events.Remove(path) // the watch of a deleted folder has gone by itself
	}
}

// walkAll walks every root, and forgets the folders that have gone.
func (t *tree) walkAll(visit visitor) {
	t.fault, t.unvisited = nil, maps.Clone(t.folders)
	for _, root := range t.roots {
		t.walk(root, visit)
	}
	for path := range t.unvisited {
		t.forget(path)
	}
}
