package botfile

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"slotd/ontology/bot"
	"slotd/ontology/bot/internal/codec"
	"slotd/ontology/bot/internal/native"
)

// ErrNeedsPath is Export's answer when a format that has several files is given no path.
var ErrNeedsPath = errors.New("it has several files")

// FormatFor chooses the format of an export: the baseline's, unless the path's extension is that of another.
// Failing both, it is slotd's own.
func FormatFor(path, baseline string) string {
	var fitting []string
	for _, format := range formats() {
		if hasExtension(path, format) {
			fitting = append(fitting, format.Name)
		}
	}
	switch {
	case slices.Contains(fitting, baseline) || len(fitting) == 0 && baseline != "":
		return baseline
	case len(fitting) == 1:
		return fitting[0]
	}
	return native.Format().Name
}

func hasExtension(path string, format codec.Format) bool {
	return slices.Contains(format.Extensions, strings.ToLower(filepath.Ext(path)))
}

// Export plans new files that hold an ontology. A format with several files goes into a folder, or a zip if the
// path ends so. With no path the plan has one file, whose Text is for printing.
func Export(whole bot.Ontology, formatName, path string) (*Plan, error) {
	format, err := formatNamed(formatName)
	if err != nil {
		return nil, err
	}
	inOne := format.BlankFolder == nil || format.BlankFile != "" && (path == "" || hasExtension(path, format))
	if path == "" && !inOne {
		return nil, fmt.Errorf("%s: %w", format.Name, ErrNeedsPath)
	}
	inZip := strings.EqualFold(filepath.Ext(path), ".zip")
	if inOne && (inZip || strings.HasSuffix(path, "/")) {
		return nil, fmt.Errorf("%s is one file, not a zip or a folder: end its name in %s", format.Name, format.Extensions[0])
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	project, target := &codec.Project{Fresh: true}, newDisk()
	if inOne {
		project.Create(path, cmp.Or(format.BlankFor[strings.ToLower(filepath.Ext(path))], format.BlankFile))
		return newPlan(format, project, whole, target)
	}
	project.Folders = []string{path}
	for _, name := range slices.Sorted(maps.Keys(format.BlankFolder)) {
		project.Create(filepath.Join(path, name), format.BlankFolder[name])
	}
	if inZip {
		target.archives[path] = &zip.Reader{}
	}
	return newPlan(format, project, whole, target)
}
