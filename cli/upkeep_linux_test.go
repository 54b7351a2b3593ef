package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"slotd/daemon/api"
	"slotd/internal/harness"
)

// A limit on the size of the daemon's files stands in for a full disk.
func TestAFullDiskPausesAndResumes(t *testing.T) {
	u := serving(t, syntheticCalls(1, 40))
	before, ranking := u.Sync(), u.Run("slots", "--json", "-m", "neisim")
	limit := func(bytes uint64) {
		u.Check(unix.Prlimit(before.PID, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limit(1)
	more := syntheticCalls(2, 40)
	u.Write("more", more)
	u.Fails(1, "nothing can be stored just now", "sync")
	wantAll(t, u.Run("status"), "paused", "file too large")
	u.Fails(1, "file too large", "compact")
	u.Fails(1, "file too large", "forget", "--call", "anybody")
	if wantAll(t, u.Run("slots"), "italian"); u.Run("slots", "--json", "-m", "neisim") != ranking {
		t.Error("what could not be stored was counted")
	}
	limit(unix.RLIM_INFINITY)
	u.Eventually("resumed", func() bool {
		s := u.JSON[api.Status]("status")
		return s.State == api.Running && s.Utterances == before.Utterances+int64(strings.Count(more, "\n"))
	})
	wantAll(t, u.Run("check"), "sound")
}

func TestAFirstStartOnAFullDiskSpoilsNothing(t *testing.T) {
	u := harness.New(t)
	// The limit is in blocks of 512 or 1,024 bytes, by the shell: less than a new state either way.
	limited := exec.Command("sh", "-c", `ulimit -f 12 && exec "$0" serve "$1"`, u.Binary, u.Calls)
	limited.Env = u.Command().Env
	out, _ := limited.CombinedOutput() // it must fail, and say why
	wantAll(t, string(out), "file too large")
	u.Serve()
	wantAll(t, u.Run("check"), "sound")
}
