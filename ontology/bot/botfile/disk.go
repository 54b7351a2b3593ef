package botfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot/internal/codec"
)

// The limits on what is read. A zip's members count at their unpacked size.
const (
	maxFileBytes = 64 << 20
	maxBytes     = 256 << 20
	maxFiles     = 20_000
	headBytes    = 64 << 10 // of a larger file, enough to tell its format
)

// A disk is all that has been read, as it was then.
type disk struct {
	files    map[string]*codec.File
	saved    map[string][]byte      // the bytes of each file and zip
	archives map[string]*zip.Reader // by path
	folders  []string               // zips among them
	bytes    int
}

func newDisk() *disk {
	return &disk{files: map[string]*codec.File{}, saved: map[string][]byte{}, archives: map[string]*zip.Reader{}}
}

// load gives a file, or the files in a folder or zip that may hold an ontology.
func (d *disk) load(given string) ([]*codec.File, error) {
	info, err := os.Stat(given)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return d.loadTree(path, os.DirFS(path))
	}
	f, err := d.loadFile(path, os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if data := d.saved[path]; err == nil && bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		if d.archives[path], err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", given, err)
		}
		return d.loadTree(path, d.archives[path])
	}
	return []*codec.File{f}, err
}

// loadIfPresent takes a missing path for a folder that may be created.
func (d *disk) loadIfPresent(path string) ([]*codec.File, error) {
	if _, err := os.Stat(path); err == nil {
		return d.load(path)
	}
	d.folders = append(d.folders, path)
	return nil, nil
}

func (d *disk) loadTree(root string, tree fs.FS) (files []*codec.File, err error) {
	d.folders = append(d.folders, root)
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", codec.Shorten(root), err)
		case name == ".":
			return nil
		case entry.IsDir() && isClutter(tree, name):
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !mayHoldOntology(name):
			return nil
		}
		if info, err := fs.Stat(tree, name); err == nil && info.Mode().IsRegular() { // perhaps through a link
			f, err := d.loadFile(filepath.Join(root, name), tree, name)
			files = append(files, f)
			return err
		}
		return nil
	})
	return files, err
}

// isClutter reports whether a folder is a tool's and not the bot's.
func isClutter(tree fs.FS, folder string) bool {
	name := filepath.Base(folder)
	if strings.HasPrefix(name, ".") || slices.Contains([]string{"node_modules", "__MACOSX", "site-packages"}, name) {
		return true
	}
	_, err := fs.Stat(tree, folder+"/pyvenv.cfg")
	return err == nil
}

func mayHoldOntology(name string) bool {
	return slices.Contains([]string{".yml", ".yaml", ".json", ".grxml", ".srgs", ".xml", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(name)))
}

// loadFile reads a file once. One that is too large is an error only if it proves to be the bot's.
func (d *disk) loadFile(path string, tree fs.FS, name string) (*codec.File, error) {
	if f := d.files[path]; f != nil {
		return f, nil
	}
	data, whole, err := readLimited(tree, name)
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", codec.Shorten(path), err)
	}
	if d.bytes += len(data); d.bytes > maxBytes || len(d.files) >= maxFiles {
		return nil, fmt.Errorf("%s: an ontology may have %d files and %d MiB; name only the bot's own", codec.Shorten(path), maxFiles, maxBytes>>20)
	}
	f := codec.NewFile(path, data)
	if d.files[path] = f; whole {
		d.saved[path] = data
	} else {
		f.Err = fmt.Errorf("%s is larger than %d MiB", f.Name(), maxFileBytes>>20)
	}
	return f, nil
}

// readLimited gives a file's bytes or, if it is too large, its first few.
func readLimited(tree fs.FS, name string) (data []byte, whole bool, err error) {
	file, err := tree.Open(name)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, false, err
	}
	if info.Size() > maxFileBytes {
		data, err = io.ReadAll(io.LimitReader(file, headBytes))
		return data, false, err
	}
	data, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1)) // a pipe has no size
	return data, len(data) <= maxFileBytes, err
}
