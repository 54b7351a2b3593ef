package cli

import (
	"path/filepath"
	"slices"
	"testing"
)

// FuzzConfig holds that a file which is taken has only settings, each with as many values as it can have.
func FuzzConfig(f *testing.F) {
	f.Add("dir = \"~/state\"\nfolders = [\"calls\", '/b']\nvectors = [\"news\", \"./glove.txt\"]\nalpha = 0.25\nneighbors = 1_000\n")
	f.Add("retain = 2027-01-01\n[serve]\nignore = [[true]]\n")
	known := settings()
	f.Fuzz(func(t *testing.T, text string) {
		file := configFile{path: "/etc/slotd/config.toml"}
		if file.parse(text) != nil {
			return
		}
		for key, values := range file.values {
			at := slices.IndexFunc(known, func(s setting) bool { return s.name() == key })
			if at < 0 || len(values) != 1 && !known[at].repeats() {
				t.Fatalf("%s is taken with %q", key, values)
			}
			if slices.ContainsFunc(values, func(v string) bool { return known[at].isPath(v) && !filepath.IsAbs(v) }) {
				t.Errorf("%s has a relative path among %q", key, values)
			}
		}
	})
}
