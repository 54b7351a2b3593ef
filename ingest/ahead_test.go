package ingest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"slotd/internal/must"
)

func TestAFileThatChangesAfterItWasReadAheadIsOpenedAgain(t *testing.T) {
	path, old := filepath.Join(t.TempDir(), "call"), time.Now().Add(-time.Hour)
	must.Do(os.WriteFile(path, []byte("before\n"), 0o600))
	must.Do(os.Chtimes(path, old, old))
	var reader tracker
	ahead := reader.prepare([]change{{path: path, stamp: quickStamp(must.Get(os.Stat(path)))}})[0]
	if c := must.Get(reader.open(ahead)); c != ahead.ready {
		t.Error("an unchanged file was opened again")
	}
	must.Do(os.WriteFile(path, []byte("behind\n"), 0o600))
	c := must.Get(reader.open(ahead))
	defer c.close()
	if got := must.Get(c.first()).Utterance.Text; got != "behind" {
		t.Errorf("read %q", got)
	}
}
