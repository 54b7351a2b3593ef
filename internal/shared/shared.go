// Package shared finds the real corpora and sample files that some tests read.
// They may not be redistributed, so they live outside the repository.
package shared

import (
	"os"
	"path/filepath"
	"testing"
)

// Path gives the path of name in the folder that SLOTD_SHARED names, and skips
// the test when that is unset.
func Path(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(setting(t, "SLOTD_SHARED", "the folder of real corpora and formats"), name)
}

// Vectors gives the path of the 342,912 real vectors, which SLOTD_REAL_VECTORS
// names, and skips the test when that is unset.
func Vectors(t testing.TB) string {
	t.Helper()
	return setting(t, "SLOTD_REAL_VECTORS", "the file of real word vectors")
}

func setting(t testing.TB, variable, meaning string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		t.Skipf("set %s to %s to run this", variable, meaning)
	}
	return value
}
