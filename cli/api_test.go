package cli_test

import (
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

func TestEveryJSONBodyIsCheckedAlike(t *testing.T) {
	u := serving(t, syntheticCalls(1, 5))
	client := http.Client{Transport: &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", api.SocketPath(u.Dir))
	}}}
	defer client.CloseIdleConnections()
	for _, route := range []string{"gaps", "overview", "export", "decisions", "changes", "forget", "neighbors"} {
		response, err := client.Post("http://slotd/v1/"+route, "application/json", strings.NewReader(`{"calsl": ["a"]}`))
		u.Check(err)
		answer, err := io.ReadAll(response.Body)
		u.Check(errors.Join(err, response.Body.Close()))
		if response.StatusCode != http.StatusBadRequest || !strings.Contains(string(answer), "calsl") {
			t.Errorf("%s took an unknown key with %d %s", route, response.StatusCode, answer)
		}
	}
}
