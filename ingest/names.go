package ingest

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

var (
	temporaryEndings = []string{
		".tmp", ".temp", ".part", ".partial", ".filepart", ".crdownload", ".download",
		".swp", ".swo", ".swx", ".bak", ".orig", ".rej", ".lock", ".pid",
	}
	documentNames = []string{"readme", "license", "licence", "copying", "changelog"}
)

// strayName says why a file of this name is not a call log, or gives "".
func strayName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	ending := filepath.Ext(name)
	switch {
	case hidden(name):
		return "a hidden file"
	case slices.Contains(temporaryEndings, ending), strings.HasSuffix(name, "~"), strings.HasPrefix(name, "~$"),
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#"):
		return "a temporary or backup file, by its name"
	case slices.Contains(documentNames, strings.TrimSuffix(name, ending)) && !strings.HasPrefix(ending, ".json"):
		return "documentation, by its name"
	}
	return ""
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") }

// originalPaths yields the paths that a copy at path might have been made of:
// for calls.log.1.gz those are calls.log.1 and calls.log. An original's name
// must be whole, ending included, or call-1 would pass for a copy of call.
func originalPaths(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := len(path) - len(filepath.Base(path))
		for end := len(path) - 1; end > start; end-- {
			ends := path[end] == '.' || strings.IndexByte("-_", path[end]) >= 0 && strings.Contains(path[start:end], ".")
			if ends && !yield(path[:end]) {
				return
			}
		}
	}
}
