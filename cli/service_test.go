package cli_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"slotd/daemon/api"
	"slotd/internal/harness"
	"slotd/ontology"
)

func TestSystemdIsToldOnceQueriesAreAnswered(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	dir, err := os.MkdirTemp("", "notify") //nolint:usetesting // a socket's path must be short
	u.Check(err)
	defer os.RemoveAll(dir)
	socket, err := net.ListenPacket("unixgram", filepath.Join(dir, "socket"))
	u.Check(err)
	defer socket.Close()
	u.Env = []string{"NOTIFY_SOCKET=" + socket.LocalAddr().String()}
	u.Serve()

	u.Check(socket.SetDeadline(time.Now().Add(time.Minute)))
	message := make([]byte, 100)
	n, _, err := socket.ReadFrom(message)
	u.Check(err)
	if state := u.JSON[api.Status]("status").State; string(message[:n]) != "READY=1" || state != api.Running {
		t.Errorf("told %q while %s", message[:n], state)
	}
}

func TestTheLogHasAFormatAndALevel(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	logOf := func(flags ...string) string {
		daemon := u.Serve(flags...)
		u.Sync()
		return daemon.Signal(syscall.SIGTERM).Stderr
	}
	if log := logOf("--log-level", "warn"); log != "" {
		t.Errorf("from warn up: %s", log)
	}
	failed := u.Try("", "serve", "/no/such/folder", "--log-format", "json")
	var told []string
	for line := range strings.Lines(logOf("--log-format", "json") + failed.Stderr) {
		var record struct{ Level, Msg string }
		u.Check(json.Unmarshal([]byte(line), &record))
		told = append(told, record.Level+" "+record.Msg)
	}
	wantAll(t, fmt.Sprint(told, failed.Status), "INFO watching", "INFO stopped", "ERROR cannot serve] 1")
	u.Fails(2, `not "xml"`, "serve", u.Calls, "--log-format", "xml")
	u.Fails(2, `not "loud"`, "serve", u.Calls, "--log-level", "loud")
}

func get(u *harness.User, url string) (status int, body string) {
	response, err := http.Get(url)
	u.Check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	u.Check(err)
	return response.StatusCode, string(text)
}

func TestMetricsHaveTheCountsAndNoCallersWords(t *testing.T) {
	u := serving(t, syntheticCalls(1, 120)+"{broken\n", "--metrics-address", "127.0.0.1:0")
	u.Run("ontology", "import", botFile(u, "bot.json", smallBot))
	status, gaps := u.Sync(), u.JSON[ontology.Gaps]("gaps")
	_, text := get(u, "http://"+status.Metrics+"/metrics")
	wantAll(t, text, fmt.Sprintf("\nslotd_utterances %d\n", status.Utterances), "\nslotd_rejected_records_total 1\n",
		"\nslotd_lag_seconds 0\n", `slotd_state{state="running"} 1`, fmt.Sprintf(`slotd_gaps{kind="value"} %d`+"\n", len(gaps.Values)),
		"\nslotd_regrouping_duration_seconds ", "\nslotd_utterances_per_second ", "\ngo_goroutines ")
	for _, word := range []string{"thai", "cuisine", "food", "broken", u.Calls} {
		if strings.Contains(text, word) {
			t.Errorf("%q is in the metrics", word)
		}
	}
	if problems, err := promlint.New(strings.NewReader(text)).Lint(); err != nil || len(problems) > 0 {
		t.Errorf("promlint: %v, %v", problems, err)
	}
	page, err := os.ReadFile("../docs/service.md")
	u.Check(err)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "# TYPE slotd_") && !strings.Contains(string(page), "`"+strings.Fields(line)[2]) {
			t.Errorf("not in the docs: %s", line)
		}
	}
	for _, route := range []string{"/v1/status", "/v1/dump", "/"} {
		if code, _ := get(u, "http://"+status.Metrics+route); code != http.StatusNotFound {
			t.Errorf("%s on TCP: %d", route, code)
		}
	}
	other := harness.New(t)
	other.Fails(1, "serve the metrics", "serve", other.Calls, "--metrics-address", status.Metrics)
}

func TestCheckSetsTheExitStatus(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	want := func(status int, line string, flags ...string) {
		t.Helper()
		if got := u.Try("", append([]string{"status", "--check"}, flags...)...); got.Status != status || !strings.HasPrefix(got.Stdout, line) || got.Stderr != "" {
			t.Errorf("got %+v, want %d and %q", got, status, line)
		}
	}
	want(2, "CRITICAL: no daemon")
	daemon := u.Serve("--on-change", "exit 75")
	if status := u.Sync(); status.Metrics != "" {
		t.Errorf("metrics on %s, unasked", status.Metrics)
	}
	want(0, "OK: 0 utterances", "--timeout", "1m")
	want(0, `{"health":"OK","problems":[]}`, "--timeout", "1m", "--json")

	u.Check(daemon.Process.Signal(syscall.SIGSTOP))
	u.Eventually("hung", func() bool { return u.Try("", "status", "--check", "--timeout", "50ms").Status != 0 })
	want(2, "CRITICAL: the daemon did not answer in 50ms", "--timeout", "50ms")
	u.Check(daemon.Process.Signal(syscall.SIGCONT))

	u.Write("calls", syntheticCalls(1, 60))
	u.Sync()
	u.Write("later", ordering("peruvian", "2027-01-02", 20, ""))
	u.Sync()
	u.Eventually("warned", func() bool {
		got := u.Try("", "status", "--check")
		return got.Status == 1 && strings.HasPrefix(got.Stdout, "WARNING: on-change")
	})
}
