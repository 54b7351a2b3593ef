package daemon

import (
	"os"
	"path/filepath"
	"testing"

	"slotd/ontology"
)

func TestOnlyAWholeStillOfTheSameCallsAndVectorsIsUsed(t *testing.T) {
	file := stillFile{filepath.Join(t.TempDir(), stillName), "builtin"}
	saved := &ontology.Still{Slots: []ontology.StillSlot{{ID: "s1", Given: "food"}}}
	file.save(7, saved.Catalog(nil, nil))
	if got := file.load(7); got == nil || got.Slots[0].Given != "food" {
		t.Fatalf("got %+v", got)
	}
	whole, err := os.ReadFile(file.path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := append([]byte(nil), whole...)
	flipped[len(flipped)-9] ^= 1
	for what, c := range map[string]struct {
		bytes   []byte
		vectors string
		version uint64
	}{
		"other calls": {whole, "builtin", 8}, "other vectors": {whole, "glove", 7},
		"cut short": {whole[:len(whole)-1], "builtin", 7}, "damaged": {flipped, "builtin", 7},
	} {
		if err := os.WriteFile(file.path, c.bytes, 0o600); err != nil {
			t.Fatal(err)
		}
		got := stillFile{file.path, c.vectors}.load(c.version)
		if _, err := os.Stat(file.path); got != nil || err == nil {
			t.Errorf("%s: got %+v, and the file gives %v", what, got, err)
		}
	}
}
