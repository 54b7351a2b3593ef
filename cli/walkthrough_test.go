package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slotd/internal/harness"
)

// TestRasaWalkthrough runs each sh block of the page. Any other block must be in the output of the one before it.
func TestRasaWalkthrough(t *testing.T) {
	t.Parallel()
	u, dir := harness.New(t), t.TempDir()
	u.Check(os.CopyFS(filepath.Join(dir, "testdata/rasa"), os.DirFS("../testdata/rasa")))
	page, err := os.ReadFile("../docs/rasa.md")
	u.Check(err)

	output := ""
	for i, block := range strings.Split(string(page), "```") {
		language, text, _ := strings.Cut(block, "\n")
		shell := exec.CommandContext(t.Context(), "sh", "-ec", text)
		shell.Dir, shell.Env = dir, u.Command().Env
		shell.Env = append(shell.Env, "PATH="+filepath.Dir(u.Binary)+":"+os.Getenv("PATH"))
		switch {
		case i%2 == 0: // prose
		case language != "sh":
			wantAll(t, output, text)
		case strings.HasPrefix(text, "slotd serve"):
			shell.Args[2] = "exec " + text
			u.Check(shell.Start())
			t.Cleanup(func() { _ = shell.Wait() }) // the end of the test has killed it
			u.Eventually("answered", func() bool { return u.Try("", "status").Status == 0 })
		default:
			printed, err := shell.CombinedOutput()
			if output = string(printed); err != nil {
				t.Fatalf("%s%v\n%s", text, err, output)
			}
			if text == "slotd gaps\n" {
				wantAll(t, output, "thai", "mexican", "korean", "price_range", "welsh")
			}
		}
	}

	if gaps := u.Run("gaps", "--json"); strings.Contains(gaps, `"value":"korean"`) || !strings.Contains(gaps, `"value":"greek"`) {
		t.Errorf("of the undecided greek and the rejected korean, gaps gives %s", gaps)
	}
	wantAll(t, u.Try("", "export", "--into", filepath.Join(dir, "finder/bot")).Stderr, "nothing to add")
	nlu, err := os.ReadFile(filepath.Join(dir, "finder/bot/data/nlu.yml"))
	u.Check(err)
	wantAll(t, string(nlu), "[thai](cuisine) food", "[cheap](price_range)", "# The cuisines in the listings.")
}
