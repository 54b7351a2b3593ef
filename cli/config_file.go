package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"slotd/internal/textfile"

	"github.com/pelletier/go-toml/v2"
)

const (
	configVariable = "SLOTD_CONFIG"
	systemConfig   = "/etc/slotd/config.toml"
	largestConfig  = 1 << 20
)

// A configFile is what a configuration file says. Its zero value stands for no file.
type configFile struct {
	path   string
	values map[string][]string // by setting, as they would stand on a command line
}

// findConfig reads the file that is named, or else the user's own, or else the system's.
func findConfig(named string) (configFile, error) {
	if named == "" {
		named = os.Getenv(configVariable)
	}
	if named != "" {
		return readConfig(named)
	}
	if base, err := xdgDir("XDG_CONFIG_HOME", ".config"); err == nil {
		if own := filepath.Join(base, "config.toml"); visible(own) {
			return readConfig(own)
		}
	}
	// The package closes that folder to all but root and the service, so others keep their own state.
	if visible(systemConfig) {
		return readConfig(systemConfig)
	}
	return configFile{}, nil
}

func visible(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func readConfig(path string) (file configFile, err error) {
	if file.path, err = filepath.Abs(path); err != nil {
		return file, err
	}
	text, err := textfile.Read(file.path, largestConfig)
	if err != nil {
		return file, fmt.Errorf("the configuration file: %w", err)
	}
	if err := file.parse(text); err != nil {
		return file, fmt.Errorf("the configuration file %s: %w", file.path, err)
	}
	return file, nil
}

func (f *configFile) parse(text string) (err error) {
	var document map[string]any // the flags decide the keys and their types
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			return fmt.Errorf("line %d: %w; write each setting as key = \"value\"", line, err)
		}
		return err
	}
	known := settings()
	f.values = make(map[string][]string)
	for _, key := range slices.Sorted(maps.Keys(document)) {
		i := slices.IndexFunc(known, func(s setting) bool { return s.name() == key })
		if i < 0 {
			return unknownKey(key, known)
		}
		if f.values[key], err = known[i].decode(document[key], filepath.Dir(f.path)); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
	}
	return nil
}

func unknownKey(key string, known []setting) error {
	var names []string
	for _, s := range known {
		names = append(names, s.name())
	}
	if meant := nearest(key, names); meant != "" {
		return fmt.Errorf("unknown key %q; did you mean %q?", key, meant)
	}
	return fmt.Errorf("unknown key %q; the keys are %s", key, strings.Join(names, ", "))
}

// decode gives a TOML value as a flag would get it. Relative paths start at base.
func (s setting) decode(value any, base string) (texts []string, err error) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	} else if !s.repeats() {
		return nil, errors.New("takes one value, and not a list")
	}
	for _, item := range items {
		switch item.(type) {
		case string, int64, float64:
		case bool:
			if s.TakesValue() {
				return nil, errors.New("takes a value, and not true or false")
			}
		default:
			return nil, errors.New("takes text or a number, and not a table or a date")
		}
		text := fmt.Sprint(item)
		if s.isPath(text) {
			if text = expandHome(text); !filepath.IsAbs(text) {
				text = filepath.Join(base, text)
			}
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// expandHome does what a shell would have done with a leading ~.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}
