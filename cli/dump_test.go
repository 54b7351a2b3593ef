package cli_test

import (
	"slices"
	"strings"
	"testing"

	"slotd/internal/harness"
)

func TestADumpReadsBackAsItself(t *testing.T) {
	u := serving(t, syntheticCalls(1, 40))
	for _, name := range []string{"a", "b"} {
		u.Write(name, `{"id":"1","text":"thai food"}`+"\n"+`{"id":"1#2","text":"cheap","frames":[]}`+"\n"+`{"call":"c","text":"yes"}`+"\n")
		u.Write(name+".txt", "yes\nyes\n")
	}
	stored, dump := u.Sync(), dumpToFile(u)
	checkLiveEqualsBatch(u, dump)

	again := harness.New(t)
	again.Write("dump", u.Run("dump"))
	again.Serve()
	lines := func(u *harness.User) []string { return slices.Sorted(strings.Lines(u.Run("dump"))) }
	if status := again.Sync(); status.Utterances != stored.Utterances || status.Calls != stored.Calls || !slices.Equal(lines(again), lines(u)) {
		t.Errorf("%d utterances in %d calls came back as %d in %d", stored.Utterances, stored.Calls, status.Utterances, status.Calls)
	}
}
