package ingest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const ignoredReason = "its path is ignored (--ignore)"

// An Ignore leaves out test traffic, by patterns for paths and call ids. Its zero value leaves out nothing.
type Ignore struct {
	calls    []string
	below    []string // for a path from a watched folder on
	absolute []string
}

// NewIgnore takes shell patterns. One matches a call's whole id, or the name
// of a file or folder at any depth; with a slash in it, several levels of a path.
func NewIgnore(patterns []string) (Ignore, error) {
	var ignore Ignore
	for _, pattern := range patterns {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return Ignore{}, fmt.Errorf("%q is not a pattern such as 'test-*' or 'staging/**'", pattern)
		}
		clean := filepath.Clean(pattern)
		ignore.calls, ignore.below = append(ignore.calls, pattern), append(ignore.below, "**/"+clean+"/**")
		if strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
			absolute, err := filepath.Abs(clean)
			if err != nil {
				return Ignore{}, err
			}
			ignore.absolute = append(ignore.absolute, absolute+"/**")
		}
	}
	return ignore, nil
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, name) })
}

func (i Ignore) call(id string) bool {
	return id != "" && (slices.Contains(i.calls, id) || matchesAny(i.calls, id))
}

// path judges a file in or below root. The names of root and the folders above it count only for a pattern with a slash.
func (i Ignore) path(root, path string) bool {
	if len(i.below) == 0 {
		return false
	}
	absolute, _ := filepath.Abs(path) // NewIgnore has found the working folder, if it is needed
	return matchesAny(i.below, strings.TrimPrefix(path[len(root):], "/")) || matchesAny(i.absolute, absolute)
}
