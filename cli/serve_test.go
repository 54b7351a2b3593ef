package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"slotd/daemon/api"
	"slotd/internal/harness"
	"slotd/model"
)

// checkLiveEqualsBatch compares `slots` with `induce` on some input, for every model.
func checkLiveEqualsBatch(u *harness.User, input string, flags ...string) {
	u.T.Helper()
	for _, kind := range model.Kinds() {
		live := u.Run("slots", "--json", "--model", string(kind))
		batch := u.Run(append([]string{"induce", input, "--json", "--model", string(kind)}, flags...)...)
		if kind == model.Discover {
			live, batch = beneathOverlay(u, live), beneathOverlay(u, batch)
		}
		if live != batch || !strings.Contains(live, `"values":[{`) {
			u.T.Errorf("%s: slots gives %.400s\nand induce %.400s", kind, live, batch)
		}
	}
}

// beneathOverlay leaves out of a ranking what only a daemon has: ids, kept names, statuses and times.
func beneathOverlay(u *harness.User, text string) string {
	var ranking model.Ranking
	u.Check(json.Unmarshal([]byte(text), &ranking))
	for i := range ranking.Slots {
		s := &ranking.Slots[i]
		s.Name, s.ID, s.Status, s.Sensitive, s.Activity = "", "", "", false, nil
		for j := range s.Values {
			s.Values[j].Status, s.Values[j].Activity = "", nil
		}
	}
	beneath, err := json.Marshal(ranking.Slots)
	u.Check(err)
	return string(beneath)
}

func dumpToFile(u *harness.User) string {
	path := filepath.Join(u.T.TempDir(), "dump.jsonl")
	u.Check(os.WriteFile(path, []byte(u.Run("dump")), 0o600))
	return path
}

// dropWithKills writes a file for each call, in a random order, and kills the daemon so many times on the way.
func dropWithKills(u *harness.User, calls []string, kills int) {
	random := rand.New(rand.NewPCG(9, 0))
	daemon := u.Serve()
	for i, at := range random.Perm(len(calls)) {
		u.Write(fmt.Sprintf("%d/%d.jsonl", at%7, at), calls[at])
		if (i+1)%(len(calls)/(kills+1)) == 0 && kills > 0 && i+1 < len(calls) {
			time.Sleep(time.Duration(random.IntN(8)) * time.Millisecond)
			daemon.Signal(syscall.SIGKILL)
			daemon = u.Serve()
		}
	}
}

func TestKillsLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	var calls []string
	for seed := range uint64(300) {
		// Without ids, since with them a second reading would go unnoticed.
		calls = append(calls, strings.ReplaceAll(syntheticCalls(seed, 1), `"id":`, `"x":`))
	}
	dropWithKills(u, calls, 5)
	if status, want := u.Sync(), strings.Count(strings.Join(calls, ""), "\n"); status.Utterances != int64(want) || status.Calls != 300 || status.Replaced != 0 {
		t.Errorf("got %+v, want %d utterances", status, want)
	}
	checkLiveEqualsBatch(u, u.Calls)
}

func TestKillsInTheMiddleOfAFile(t *testing.T) {
	t.Parallel()
	const lines = 200_000
	u := harness.New(t)
	u.Write("long.txt", strings.Repeat("cheap food\n", lines))
	for stored := int64(0); stored < lines; {
		daemon, before := u.Serve(), stored
		u.Eventually("stored more", func() bool {
			status, _ := api.NewClient(u.Dir).Status(t.Context())
			stored = status.Utterances
			return stored >= min(lines, before+lines/4)
		})
		daemon.Signal(syscall.SIGKILL)
	}
	u.Serve()
	if status, food := u.Sync(), u.JSON[model.Detail]("show", "Food", "--model", "frequency"); status.Utterances != lines || food.Count != lines {
		t.Errorf("%d utterances, and %d mentions of Food", status.Utterances, food.Count)
	}
}

func TestReplacementsLeaveNoTrace(t *testing.T) {
	text := syntheticCalls(1, 60)
	u := serving(t, strings.NewReplacer("chinese", "an enormous pizza", "cheap", "pricey").Replace(text), "--alpha", "0.5", "-N", "20")
	final := u.Write("final", text)
	if status := u.Sync(); status.Replaced == 0 {
		t.Errorf("%+v", status)
	}
	checkLiveEqualsBatch(u, final, "--alpha", "0.5", "-N", "20")
}

func TestASecondDaemonSaysWhoHoldsTheState(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	first := u.Serve()
	u.Fails(1, fmt.Sprintf("pid %d, which has watched %s", first.Process.Pid, u.Calls), "serve", t.TempDir())
	u.Check(first.Process.Signal(syscall.SIGSTOP))
	u.Fails(1, fmt.Sprintf("pid %d, which is not answering", first.Process.Pid), "serve", t.TempDir())
	u.Check(first.Process.Signal(syscall.SIGCONT))
	u.Sync()
}

func TestStoppingIsClean(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Write("a.txt", "cheap food\n")
	for _, stop := range []func(*harness.Daemon) harness.Outcome{
		func(d *harness.Daemon) harness.Outcome { return d.Signal(syscall.SIGTERM) },
		func(d *harness.Daemon) harness.Outcome { return d.Signal(os.Interrupt) },
		func(d *harness.Daemon) harness.Outcome { u.Run("stop"); return d.Wait() },
	} {
		daemon := u.Serve()
		if status := u.Sync(); status.Utterances != 1 {
			t.Errorf("%+v", status)
		}
		if outcome := stop(daemon); outcome.Status != 0 || !strings.Contains(outcome.Stderr, "stopped") {
			t.Errorf("%+v", outcome)
		}
		if _, err := os.Stat(api.SocketPath(u.Dir)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the socket is still there: %v", err)
		}
	}
}

func TestADeepStateFolderIsPrivateAndWorks(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Dir = filepath.Join(u.Calls, strings.Repeat("deep/", 60)) // and inside what is watched
	u.Check(os.MkdirAll(u.Dir, 0o755))
	u.Serve().Signal(syscall.SIGKILL) // which leaves a stale socket
	u.Fails(1, "no daemon is running", "status")
	u.Serve()
	if status := u.Sync(); status.Utterances != 0 || status.PassedOver != 0 {
		t.Errorf("the daemon has read its own state: %+v", status)
	}
	for name, want := range map[string]fs.FileMode{".": 0o700, "slotd.sock": 0o600, "state.db": 0o600} {
		info, err := os.Stat(filepath.Join(u.Dir, name))
		if u.Check(err); info.Mode().Perm() != want {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}

func TestNewerStateIsRefusedUntouched(t *testing.T) {
	u := serving(t, "cheap food\n")
	u.Run("stop")
	path := filepath.Join(u.Dir, "state.db")
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Millisecond}) // stop has returned, so it is free
	u.Check(err)
	u.Check(db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("version")).Put([]byte("format"), []byte("99")) }))
	u.Check(db.Close())
	before := folderBytes(u, u.Dir)
	u.Fails(1, "format 99", "serve", u.Calls)
	if !bytes.Equal(before, folderBytes(u, u.Dir)) {
		t.Error("the state folder was changed")
	}
}

// folderBytes gives the names and contents of all files in a folder.
func folderBytes(u *harness.User, dir string) (all []byte) {
	u.Check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		all = append(append(all, path...), data...)
		return err
	}))
	return all
}

func TestPrivateDataIsNeverStored(t *testing.T) {
	u := serving(t, `{"text":"card 4111 1111 1111 1111 at 7:30","prompt":"Is it zqx@example.org?",`+
		`"nbest":["card four one one one one one one one"],"frames":[{"frame":"Cardinal_numbers","filler":"4111"}],`+
		`"understood":{"slots":[{"slot":"card","value":"4111111111111111"}]}}`+"\n"+`{"text": 4111 1111 1111 1111 zqx@example.org`+"\n")
	watched := folderBytes(u, u.Calls)
	dump, status := u.Run("dump"), u.Sync()
	wantAll(t, dump, `"card [number] at 7:30"`, "[email]")
	u.Run("stop")
	for _, private := range []string{`"4111`, "4111 ", "41111", "zqx", "one one"} {
		if strings.Contains(dump+status.Rejections[0].Reason, private) || u.StateHolds(private) {
			t.Errorf("%q was kept", private)
		}
	}
	if !bytes.Equal(watched, folderBytes(u, u.Calls)) {
		t.Error("a watched file was changed")
	}
}

func TestTheFirstAnswersAfterARestartAreTheLastBeforeIt(t *testing.T) {
	u := serving(t, syntheticCalls(1, 100))
	queries := [][]string{{"slots", "--json"}, {"gaps", "--json"}, {"slots", "--json", "--model", "fusion"}, {"fill", "cheap thai food"}}
	var want []string
	for _, query := range queries {
		want = append(want, u.Run(query...))
	}
	u.Run("stop")
	for range 2 {
		daemon := u.Serve()
		for i, query := range queries {
			if got := u.Run(query...); got != want[i] {
				t.Errorf("%q: got %.300s, want %.300s", query, got, want[i])
			}
		}
		daemon.Signal(syscall.SIGKILL)
	}
}
