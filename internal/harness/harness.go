// Package harness drives the real slotd binary, for tests.
package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"slotd/daemon/api"
)

// patience is how long anything may take before a test gives up on it.
const patience = 2 * time.Minute

var scratch string

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(scratch, "slotd")
	if output, err := exec.Command("go", "build", "-o", binary, "slotd").CombinedOutput(); err != nil {
		return "", fmt.Errorf("build slotd: %w\n%s", err, output)
	}
	return binary, nil
})

// Main is the TestMain of a package that uses the harness.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "slotd-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// A User has a state folder and a folder of calls, and runs slotd on them.
type User struct {
	T      testing.TB
	Binary string
	Dir    string // the state folder, which slotd has to make
	Calls  string
	Env    []string // variables that win over the usual ones

	credential *syscall.Credential // nil for this process's own
}

// New gives a User with an empty folder of calls.
func New(t testing.TB) *User {
	t.Helper()
	u := &User{T: t, Dir: filepath.Join(t.TempDir(), "state"), Calls: t.TempDir()}
	var err error
	u.Binary, err = build()
	u.Check(err)
	return u
}

// Unprivileged has slotd run as nobody if the tests run as root, since permissions do not hold for root.
func (u *User) Unprivileged() {
	const nobody = 65534
	if os.Geteuid() == 0 {
		u.credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		u.Check(errors.Join(os.Chmod(scratch, 0o755), os.Chmod(filepath.Dir(u.Calls), 0o755), os.Chown(filepath.Dir(u.Dir), nobody, nobody)))
	}
}

// Check ends the test if err is not nil.
func (u *User) Check(err error) {
	u.T.Helper()
	if err != nil {
		u.T.Fatal(err)
	}
}

// Write puts a file in the folder of calls, and gives its path.
func (u *User) Write(name, text string) string {
	u.T.Helper()
	path := filepath.Join(u.Calls, name)
	u.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	u.Check(os.WriteFile(path, []byte(text), 0o644))
	return path
}

// Command gives slotd with arguments, on the user's state.
func (u *User) Command(args ...string) *exec.Cmd {
	command := exec.Command(u.Binary, args...)
	// No setting of whoever runs the tests gets in, and no systemd of theirs is told anything.
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SLOTD_") })
	command.Env = append(command.Env, "SLOTD_DIR="+u.Dir, "SLOTD_CONFIG="+os.DevNull, "NOTIFY_SOCKET=", "TERM=xterm")
	command.Env = append(command.Env, u.Env...)
	if u.credential != nil {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: u.credential}
	}
	return command
}

// An Outcome is how a command ended.
type Outcome struct {
	Stdout, Stderr string
	Status         int
}

// Try runs slotd with stdin as its standard input, whatever comes of it.
func (u *User) Try(stdin string, args ...string) Outcome {
	u.T.Helper()
	var stdout, stderr strings.Builder
	command := u.Command(args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	u.Check(command.Start())
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	if err := command.Wait(); !errors.As(err, new(*exec.ExitError)) {
		u.Check(err)
	}
	return Outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Run runs slotd, which must succeed, and gives its standard output.
func (u *User) Run(args ...string) string {
	u.T.Helper()
	outcome := u.Try("", args...)
	if outcome.Status != 0 {
		u.T.Fatalf("slotd %q: status %d: %s", args, outcome.Status, outcome.Stderr)
	}
	return outcome.Stdout
}

// Fails runs slotd, which must print no result, and exit with a status and a message.
func (u *User) Fails(status int, message string, args ...string) {
	u.T.Helper()
	if got := u.Try("", args...); got.Status != status || got.Stdout != "" || !strings.Contains(got.Stderr, message) {
		u.T.Errorf("slotd %q: got %+v, want status %d and %q", args, got, status, message)
	}
}

// JSON runs slotd with --json, and decodes the first value that it prints.
func (u *User) JSON[T any](args ...string) (answer T) {
	u.T.Helper()
	u.Check(json.NewDecoder(strings.NewReader(u.Run(append(args, "--json")...))).Decode(&answer))
	return answer
}

// Sync runs `slotd sync`, and gives the status after it.
func (u *User) Sync() api.Status {
	u.T.Helper()
	return u.JSON[api.Status]("sync")
}

// Eventually waits for a condition.
func (u *User) Eventually(what string, holds func() bool) {
	u.T.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.T.Fatalf("never %s", what)
		}
	}
}

// A Daemon is a running `slotd serve`.
type Daemon struct {
	Process *os.Process
	stderr  bytes.Buffer
	status  int
	exited  chan struct{}
}

// Serve starts a daemon on the folder of calls, and returns once it answers. It is killed when the test ends.
func (u *User) Serve(flags ...string) *Daemon {
	u.T.Helper()
	d, command := &Daemon{exited: make(chan struct{})}, u.Command(append([]string{"serve", u.Calls}, flags...)...)
	command.Stderr = &d.stderr
	u.Check(command.Start())
	d.Process = command.Process
	go func() {
		_ = command.Wait() // the status says it all
		d.status = command.ProcessState.ExitCode()
		close(d.exited)
	}()
	u.T.Cleanup(func() { d.Signal(syscall.SIGKILL) })
	u.Eventually("answered", func() bool {
		select {
		case <-d.exited:
			u.T.Fatalf("the daemon ended with status %d: %s", d.status, &d.stderr)
		default:
		}
		_, err := api.NewClient(u.Dir).Status(u.T.Context())
		return err == nil
	})
	return d
}

// Signal sends a signal, and waits for the daemon to end.
func (d *Daemon) Signal(signal os.Signal) Outcome {
	_ = d.Process.Signal(signal) // it may have ended
	return d.Wait()
}

// Wait waits for the daemon to end.
func (d *Daemon) Wait() Outcome {
	<-d.exited
	return Outcome{Stderr: d.stderr.String(), Status: d.status}
}
