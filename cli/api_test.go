package cli_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"slotd/daemon/api"
	"slotd/internal/harness"
)

// runIn runs a program in a folder, with the user's variables.
func runIn(u *harness.User, dir, program string, args ...string) string {
	u.T.Helper()
	var stderr strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.Stderr = dir, u.Command().Env, &stderr
	out, err := command.Output()
	if err != nil {
		u.T.Fatalf("%s %q: %v: %s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

func TestTheCurlExamplesWork(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("put curl on the PATH to run this")
	}
	u := serving(t, syntheticCalls(1, 120))
	page, dir := read(u, "../docs/api.md"), t.TempDir()
	function := regexp.MustCompile(`(?m)^api\(\) .*\n`).FindString(page)
	examples := regexp.MustCompile(`(?m)^api .*\n(?:#> (.*))?`).FindAllStringSubmatch(page, -1)
	if len(examples) < 10 {
		t.Fatalf("only %q", examples)
	}
	for _, example := range examples {
		out := runIn(u, dir, "sh", "-c", function+example[0])
		shown := strings.ReplaceAll(regexp.QuoteMeta(example[1]), "…", ".*")
		if !regexp.MustCompile(shown).MatchString(out) {
			t.Errorf("%s\ngave %s", example[0], out)
		}
	}
}

func TestEveryRouteIsInTheDocs(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	sources, err := filepath.Glob("../daemon/*.go")
	u.Check(err)
	page, routes := read(u, "../docs/api.md"), 0
	for _, source := range sources {
		for _, route := range regexp.MustCompile(`\{http\.Method(\w+), "([^"]+)"`).FindAllStringSubmatch(read(u, source), -1) {
			if routes++; !strings.Contains(page, "`"+strings.ToUpper(route[1])+" "+route[2]+"`") {
				t.Errorf("docs/api.md lacks %s %s", route[1], route[2])
			}
		}
	}
	if routes < 10 {
		t.Errorf("only %d routes were found", routes)
	}
}

func TestTheExampleRunsInAnotherModule(t *testing.T) {
	u := serving(t, syntheticCalls(1, 120))
	checkout, err := filepath.Abs("..")
	u.Check(err)
	dir := t.TempDir()
	program := strings.NewReplacer("package api_test", "package main", "func ExampleClient", "func main").Replace(read(u, "../daemon/api/example_test.go"))
	for name, text := range map[string]string{"main.go": program, "go.sum": read(u, "../go.sum")} {
		u.Check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	runIn(u, dir, "go", "mod", "init", "example.com/monitor")
	runIn(u, dir, "go", "mod", "edit", "-require=slotd@v0.0.0", "-replace=slotd="+checkout)
	wantAll(t, runIn(u, dir, "go", "run", "-mod=mod", "."), "food ", "area ")
}

// post asks the socket without the typed client, and gives the status and the answer.
func post(u *harness.User, route string, body io.Reader) (int, string) {
	u.T.Helper()
	client := http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", api.SocketPath(u.Dir))
	}}}
	defer client.CloseIdleConnections()
	response, err := client.Post("http://slotd/v1/"+route, "application/json", body)
	u.Check(err)
	answer, err := io.ReadAll(response.Body)
	u.Check(errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(answer)
}

func TestEveryJSONBodyIsCheckedAlike(t *testing.T) {
	u := serving(t, syntheticCalls(1, 5))
	for _, route := range []string{"gaps", "overview", "export", "decisions", "changes", "forget", "neighbors"} {
		for body, want := range map[string]string{`{"calsl": ["a"]}`: "calsl", "{}\n{}": "follows"} {
			if status, answer := post(u, route, strings.NewReader(body)); status != http.StatusBadRequest || !strings.Contains(answer, want) {
				t.Errorf("%s took %q with %d %s", route, body, status, answer)
			}
		}
	}
	if status, answer := post(u, "decisions", strings.NewReader(`{"action": "accept", "slot": "nope"}`+"\n")); status != http.StatusNotFound {
		t.Errorf("a decision on no slot gave %d %s", status, answer)
	}
	if _, answer := post(u, "neighbors", strings.NewReader(`{"words": ["cheap"]}`)); strings.Count(answer, "similarity") != api.UsualNeighbors {
		t.Errorf("with no n: %s", answer)
	}
}

func TestFillTakesOnlySoMuchInOneRequest(t *testing.T) {
	u := serving(t, "cheap food\n")
	many := strings.Repeat("yes\n", api.MaxFilled+1)
	long := strings.Repeat(strings.Repeat("x", 1<<15)+"\n", api.MaxRequest>>15+1)
	for _, text := range []string{many, long} {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err := io.WriteString(w, text)
		u.Check(errors.Join(err, w.Close()))
		if status, answer := post(u, "fill?model=frequency", &packed); status != http.StatusRequestEntityTooLarge || !strings.Contains(answer, "in parts") {
			t.Errorf("%d bytes gave %d %.100s", len(text), status, answer)
		}
	}
	if got := u.Try(many, "fill", "-", "--json", "-m", "frequency"); strings.Count(got.Stdout, "\n") != api.MaxFilled+1 {
		t.Errorf("the command did not send them in parts: %s", got.Stderr)
	}
}
