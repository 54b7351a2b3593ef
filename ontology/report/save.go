package report

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

// Save writes a report's file, whole or not at all, for its owner alone to read.
// It replaces only an HTML file or an empty one, so a slip cannot cost the bot or its calls.
func Save(path string, html []byte) error {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	if info, err := os.Stat(path); err == nil {
		if isHTML := strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm"); !info.Mode().IsRegular() || info.Size() > 0 && !isHTML {
			return fmt.Errorf("%s is there already, and is not an HTML file", path)
		}
	}
	err := replace(path, html)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("write %s: %w", path, failed.Err) // and not the name of the temporary file
	}
	return err
}

// replace is not renameio.WriteFile, which would keep the mode of an older file.
func replace(path string, html []byte) error {
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it does nothing after a success, and a failure has its own error
	if _, err := file.Write(html); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
