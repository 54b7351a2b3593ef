package cli_test

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"slotd/daemon/api"
	"slotd/internal/harness"
	"slotd/ontology"
)

func changes(u *harness.User, flags ...string) []ontology.Change {
	return u.JSON[struct{ Changes []ontology.Change }](append([]string{"changes"}, flags...)...).Changes
}

// announce has callers ask for a new cuisine, and gives the number of the last change.
func announce(u *harness.User, cuisine string) int {
	u.Write(cuisine, ordering(cuisine, "2027-01-01", 4, ""))
	u.Sync()
	all := changes(u)
	return all[len(all)-1].Number
}

func TestChangesAreListedAndFollowed(t *testing.T) {
	u := maintaining(t)
	before := strconv.Itoa(announce(u, "swedish"))
	wantAll(t, u.Run("changes", "--since", "1h"), "new slot", "new value  cuisine = swedish, in 4 calls")
	if late := changes(u, "--since", "2200-01-01"); len(late) > 0 {
		t.Errorf("%+v", late)
	}
	endings := []func(*os.Process){func(p *os.Process) { u.Check(p.Signal(os.Interrupt)) }, func(*os.Process) { u.Run("stop") }}
	for i, cuisine := range []string{"cuban", "russian"} {
		command := u.Command("changes", "--follow", "--json", "--after", before)
		out, err := command.StdoutPipe()
		u.Check(err)
		u.Check(command.Start())
		last := announce(u, cuisine)
		var values []string
		for lines, change := bufio.NewScanner(out), (ontology.Change{}); change.Number < last && lines.Scan(); {
			u.Check(json.Unmarshal(lines.Bytes(), &change))
			values = append(values, change.Value)
		}
		if !slices.Contains(values, cuisine) || slices.Contains(values, "swedish") {
			t.Errorf("followed %q", values)
		}
		endings[i](command.Process)
		u.Check(command.Wait())
	}
	u.Fails(1, "no daemon", "changes", "--follow")
}

// hookTask waits for the hook to show in the status, running or with an error.
func hookTask(u *harness.User, failure string) {
	u.T.Helper()
	u.Eventually("showed the hook with "+failure, func() bool {
		return slices.ContainsFunc(u.JSON[api.Status]("status").Tasks, func(task api.Task) bool {
			return task.Name == api.HookTask && strings.Contains(task.Error, failure)
		})
	})
}

// delivered waits until a file ends with a change, and gives the numbers of all that it has.
func delivered(u *harness.User, path string, last int) (numbers []int) {
	u.T.Helper()
	u.Eventually("delivered the last change", func() bool {
		text, _ := os.ReadFile(path) // it may not be there yet
		numbers = nil
		for line := range strings.Lines(string(text)) {
			var change ontology.Change
			u.Check(json.Unmarshal([]byte(line), &change))
			numbers = append(numbers, change.Number)
		}
		return slices.Contains(numbers, last)
	})
	return numbers
}

func TestAHookGetsEachNewChangeOnceWhateverHappensBetween(t *testing.T) {
	u := maintaining(t)
	history, events := announce(u, "swedish"), filepath.Join(t.TempDir(), "events")
	u.Run("stop")

	hung := u.Serve("--on-change", "sleep 600 & sleep 600", "--on-change-timeout", "10m")
	announce(u, "cuban")
	hookTask(u, "")
	announce(u, "russian")
	u.Run("stop")
	hung.Wait() // which needs every process that has the daemon's standard error to be gone

	u.Serve("--on-change", "/no/such/command")
	hookTask(u, "127; it will be tried again")
	u.Run("stop")

	u.Serve("--on-change", `cat >> `+events+`; (echo "$0 $*"; env) >> `+events+".seen")
	last := announce(u, "jamaican")
	var want []int
	for _, change := range changes(u, "--after", strconv.Itoa(history)) {
		want = append(want, change.Number)
	}
	if got := delivered(u, events, last); len(got) < 3 || !slices.Equal(got, want) {
		t.Errorf("delivered %v, want %v", got, want)
	}
	seen, err := os.ReadFile(events + ".seen")
	if u.Check(err); strings.Contains(string(seen), "cuban") {
		t.Errorf("a change is in the arguments or the environment: %s", seen)
	}
}

func TestAFailingHookHoldsUpNoLaterChange(t *testing.T) {
	for failure, command := range map[string]string{"exit status 3": "exit 3", "time limit": "sleep 600"} {
		t.Run(failure, func(t *testing.T) {
			u, events := maintaining(t), filepath.Join(t.TempDir(), "events")
			u.Run("stop")
			u.Serve("--on-change", "tee -a "+events+" | grep -q russian || "+command, "--on-change-timeout", "1s")
			announce(u, "cuban")
			hookTask(u, failure)
			wantAll(t, u.Run("status"), "Problems:\n  on-change: change ", failure)
			if got := delivered(u, events, announce(u, "russian")); len(slices.Compact(slices.Clone(got))) != len(got) {
				t.Errorf("repeated: %v", got)
			}
			u.Eventually("cleared the failure", func() bool { return !strings.Contains(u.Run("status"), "on-change") })
		})
	}
}
