package botfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/google/renameio/v2"

	"slotd/ontology/bot/internal/codec"
)

// Write makes the changes. Each file is replaced in one step, and none is until all are ready. It refuses if a
// file has changed since it was read. It also refuses, with fs.ErrExist, if a different file stands where one
// is to be created, unless replace is set.
func (p *Plan) Write(replace bool) error {
	contents, err := p.contents()
	if err != nil {
		return err
	}
	paths := slices.Sorted(maps.Keys(contents))
	check := func() error {
		for _, path := range paths {
			if err := p.disk.checkUnchanged(path, contents[path], replace); err != nil {
				return err
			}
		}
		return nil
	}
	if err := check(); err != nil { // before any folder is made
		return err
	}
	var pending []*renameio.PendingFile
	defer func() {
		for _, file := range pending {
			_ = file.Cleanup() // it does nothing to a file that is in place
		}
	}()
	for _, path := range paths {
		file, err := stage(path, contents[path])
		if file != nil {
			pending = append(pending, file)
		}
		if err != nil {
			return fmt.Errorf("write %s: %w", codec.Shorten(path), err)
		}
	}
	if err := check(); err != nil {
		return err
	}
	for i, file := range pending {
		if err := file.CloseAtomicallyReplace(); err != nil {
			return fmt.Errorf("write %s (%d of %d files were written): %w", codec.Shorten(paths[i]), i, len(paths), err)
		}
	}
	return nil
}

// contents gives the new bytes of each file and zip.
func (p *Plan) contents() (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, c := range p.Changes {
		contents[c.path] = c.data
	}
	for path, archive := range p.disk.archives {
		members := map[string][]byte{}
		for _, c := range p.Changes {
			if name, inside := strings.CutPrefix(c.path, path+string(filepath.Separator)); inside {
				members[filepath.ToSlash(name)] = c.data
				delete(contents, c.path)
			}
		}
		if len(members) > 0 {
			var err error
			if contents[path], err = repack(archive, members); err != nil {
				return nil, fmt.Errorf("write %s: %w", codec.Shorten(path), err)
			}
		}
	}
	return contents, nil
}

// repack copies a zip with some members replaced or added. The others keep their order and their packed bytes.
func repack(archive *zip.Reader, members map[string][]byte) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	err := w.SetComment(archive.Comment)
	// New members take the date of the newest old one, so that an export can be repeated.
	date := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)
	put := func(header zip.FileHeader, name string) {
		member, problem := w.CreateHeader(&header)
		if problem == nil {
			_, problem = member.Write(members[name])
		}
		err = errors.Join(err, problem)
		delete(members, name)
	}
	for _, f := range archive.File {
		if f.Modified.After(date) {
			date = f.Modified
		}
		if name := filepath.Clean(strings.TrimLeft(strings.ReplaceAll(f.Name, `\`, "/"), "/")); members[name] != nil {
			header := f.FileHeader
			header.Extra = nil // the writer adds its own
			put(header, name)
		} else {
			err = errors.Join(err, w.Copy(f))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		header := zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date}
		header.SetMode(0o644)
		put(header, name)
	}
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func (d *disk) checkUnchanged(path string, next []byte, replace bool) error {
	saved, wasRead := d.saved[path]
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !wasRead:
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file", codec.Shorten(path))
	case replace && !wasRead:
		return nil
	}
	switch now, err := os.ReadFile(path); {
	case err != nil:
		return err
	case wasRead && !bytes.Equal(now, saved):
		return fmt.Errorf("%s has changed since it was read; nothing was written", codec.Shorten(path))
	case !wasRead && !bytes.Equal(now, next):
		return fmt.Errorf("%s: %w", codec.Shorten(path), fs.ErrExist)
	}
	return nil
}

// stage writes a file's new bytes beside it, with its mode and owner. A link keeps pointing at it.
func stage(path string, data []byte) (*renameio.PendingFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil {
		if owner, ok := info.Sys().(*syscall.Stat_t); ok {
			_ = file.Chown(int(owner.Uid), int(owner.Gid)) // only root may give a file away
		}
	}
	if _, err := file.Write(data); err != nil {
		return file, err
	}
	return file, file.Sync()
}
