package ingest_test

import (
	"slices"
	"strings"
	"testing"

	"slotd/ingest"
	"slotd/internal/must"
)

func TestReadFilesAgreesWithAWatcher(t *testing.T) {
	r := newRig(t)
	r.write("a.jsonl", turn("x", "1", "won")+"{oops}\n"+turn("x", "1", "one")+`{"text":"yes"}`+"\n")
	r.write("sub/b.log", "yes\nno")
	r.write("sub/b.log.1", "yes\n")
	r.write("sub/b.log.2", "yes\nmaybe\n")
	r.write("README", "not speech\n")
	r.write("noise.bin", "\x00\x01\x02\x03\xff\x00\x80\x00")
	got := must.Get(ingest.ReadFiles(t.Context(), []string{r.dir, r.path("a.jsonl")}, ingest.ReadOptions{}))
	if want := []string{"one", "yes", "yes", "no", "yes", "maybe"}; !slices.Equal(texts(got.Utterances), want) {
		t.Errorf("got %q, want %q", texts(got.Utterances), want)
	}
	if got.ID(0) != "1" || got.ID(1) != "4" || len(got.Rejected) != 1 || got.Rejected[0].Line != 2 || len(got.Passed) != 3 {
		t.Errorf("ids %s and %s, rejected %v, passed over %v", got.ID(0), got.ID(1), got.Rejected, got.Passed)
	}
	r.expect(texts(got.Utterances)...)
}

func TestANamedFileThatCannotBeReadIsAnError(t *testing.T) {
	r := newRig(t)
	r.write("noise.bin", "\x00\x01\x02\x03\xff\x00\x80\x00")
	for _, name := range []string{"noise.bin", "missing"} {
		if _, err := ingest.ReadFiles(t.Context(), []string{r.path(name)}, ingest.ReadOptions{}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
