package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"slotd/daemon/api"
	"slotd/internal/harness"
)

func readState(u *harness.User) []byte {
	data, err := os.ReadFile(filepath.Join(u.Dir, "state.db"))
	u.Check(err)
	return data
}

func TestBackingUpAndRestoring(t *testing.T) {
	u := serving(t, syntheticCalls(1, 40))
	early, copies := u.Run("dump"), t.TempDir()
	file, folder := filepath.Join(copies, "monday.db"), filepath.Join(copies, "tuesday")
	wantAll(t, u.Run("backup", file), "Copied")
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the copy is %v, %v", info, err)
	}
	u.Fails(1, "--force", "backup", file)
	u.Fails(1, "the state itself", "backup", "--force", u.Dir)
	u.Fails(1, "cannot write in", "backup", filepath.Join(copies, "no", "where"))
	u.Fails(2, "give one file", "backup")
	u.Write("later", syntheticCalls(2, 10))
	u.Sync()
	late := u.Run("dump")
	u.Run("stop")
	u.Run("backup", folder+"/")
	wantAll(t, u.Run("check", "--dir", folder), "sound", "50 calls")

	u.Check(os.Rename(file, filepath.Join(u.Dir, "state.db")))
	calls := u.Calls
	u.Calls = t.TempDir()
	u.Serve()
	if u.Run("dump") != early {
		t.Error("the restored state is not as it was")
	}
	u.Run("stop")
	u.Calls = calls
	u.Serve()
	if u.Sync(); u.Run("dump") != late {
		t.Error("the restored state has not caught up with the folder")
	}
}

func TestCompactingAndRebuildingChangeNoAnswer(t *testing.T) {
	u := serving(t, syntheticCalls(1, 60))
	u.Run("reject", "area")
	answers := func() string {
		return u.Run("slots", "--json") + u.Run("slots", "--json", "-m", "neisim") + u.Run("dump") + u.Run("decisions", "--json")
	}
	u.Sync()
	want := answers()
	for _, command := range []string{"compact", "rebuild"} {
		if u.Run(command); answers() != want {
			t.Errorf("%s changed an answer", command)
		}
		u.Run("stop")
		u.Run(command)
		u.Serve()
		if u.Sync(); answers() != want {
			t.Errorf("%s with no daemon changed an answer", command)
		}
	}
	if size := u.JSON[api.Compacted]("compact"); size.After != int64(len(readState(u))) || size.After > size.Before {
		t.Errorf("got %+v", size)
	}
	u.Fails(1, "holds no state", "check", "--dir", t.TempDir())
}

func TestADamagedStateIsRefusedUntouched(t *testing.T) {
	u := serving(t, syntheticCalls(1, 60))
	u.Run("compact")
	u.Run("stop")
	data := readState(u)
	clear(data[len(data)/4 : len(data)*3/4])
	u.Check(os.WriteFile(filepath.Join(u.Dir, "state.db"), data, 0o600))
	for _, args := range [][]string{{"serve", u.Calls}, {"check"}, {"compact"}, {"rebuild"}, {"backup", filepath.Join(t.TempDir(), "copy")}} {
		if u.Fails(1, "the state is damaged", args...); !bytes.Equal(readState(u), data) {
			t.Fatalf("%s changed the file", args[0])
		}
	}
}

func TestAStalledClientHoldsNothingUp(t *testing.T) {
	u := serving(t, syntheticCalls(1, 1200)) // more than a socket's buffer
	for _, request := range []string{"GET /v1/backup HTTP/1.1\r\nHost: slotd\r\n\r\n", "GET /v1/dump HTTP/1.1\r\nHost: slotd\r\n\r\n",
		"POST /v1/forget HTTP/1.1\r\nHost: slotd\r\nContent-Length: 99\r\n\r\n{", "GET /v1/sta"} {
		conn, err := net.Dial("unix", api.SocketPath(u.Dir))
		u.Check(err)
		defer conn.Close()
		fmt.Fprint(conn, request)
	}
	before := u.Sync().Utterances
	u.Write("more.txt", "yes\n")
	if u.Run("compact"); u.Sync().Utterances != before+1 {
		t.Error("the new file was not stored")
	}
	u.Run("stop")
}

// As root, the daemon is run as nobody, for whom permissions hold.
func TestAnUnreadableFileIsReadOnceItCanBe(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Unprivileged()
	file, folder := u.Write("a.txt", "one\n"), filepath.Dir(u.Write("locked/b.txt", "two\n"))
	u.Check(errors.Join(os.Chmod(file, 0), os.Chmod(folder, 0)))
	daemon := u.Serve("--scan-interval", "20ms")
	if s := u.Sync(); s.Utterances != 0 || s.PassedOver != 2 || s.Unwatched != "" {
		t.Errorf("got %+v", s)
	}
	wantAll(t, u.Run("status"), "a.txt: cannot be read: permission denied")
	u.Check(errors.Join(os.Chmod(file, 0o644), os.Chmod(folder, 0o755)))
	u.Eventually("read", func() bool {
		s := u.JSON[api.Status]("status")
		return s.Utterances == 2 && s.PassedOver == 0
	})
	daemon.Signal(syscall.SIGTERM)
}
