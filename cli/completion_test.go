package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slotd/internal/harness"
)

// offered gives what would complete a line, after "files" or "words".
func offered(u *harness.User, line string) string {
	var words []string
	for candidate := range strings.Lines(u.Run(append([]string{"__complete", "--"}, strings.Split(line, " ")...)...)) {
		word, _, _ := strings.Cut(strings.TrimSpace(candidate), "\t")
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestCompletionKnowsWhatMayComeNext(t *testing.T) {
	u := serving(t, syntheticCalls(1, 120))
	for line, want := range map[string]string{
		"sta":                         "words status",
		"__":                          "words",
		"help gap":                    "words gaps",
		"ontology ":                   "words import show",
		"serve --scan":                "words --scan-interval",
		"serve ":                      "files",
		"serve a ":                    "files",
		"serve --log-format ":         "words text json",
		"slots --dir ":                "files",
		"slots -m nei":                "words neisim",
		"slots --model=repsim,nei":    "words --model=repsim,neisim",
		"slots --model neisim:":       "words neisim:builtin",
		"export --format ra":          "words rasa",
		"show are":                    "words area",
		"show -m frequency Foo":       "words Food",
		"show food foo":               "words",
		"show --dir /no/daemon foo":   "words",
		"merge food are":              "words area",
		"mark food not":               "words not-sensitive",
		"completion z":                "words zsh",
		"show --nonsense --alpha x z": "words",
	} {
		if got := offered(u, line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestTabCompletesInEachShell(t *testing.T) {
	// A parser names its frames, so a slot's name may hold anything.
	u := serving(t, strings.Repeat(`{"text":"x","frames":[{"frame":"Odd$(id)","filler":"x"}]}`+"\n", 3))
	u.Write("monday.jsonl", "")
	u.Env = []string{"HOME=" + t.TempDir(), "XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "PATH=" + filepath.Dir(u.Binary) + ":" + os.Getenv("PATH")}
	for shell, start := range map[string][2]string{
		"bash": {"bash --norc", `eval "$(slotd completion bash)"`},
		"zsh":  {"zsh -f", `autoload compinit; compinit -uD; eval "$(slotd completion zsh)"`},
		"fish": {"fish --no-config", "set fish_autosuggestion_enabled 0; slotd completion fish | source"},
	} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skipf("put %s on the PATH to run this", shell)
			}
			user := *u
			user.T = t
			term := inTerminal(&user, "cd "+u.Calls+" && "+start[0])
			term.press(start[1]+"; echo loaded | tr a-z A-Z", "Enter")
			term.see("LOADED")
			for typed, want := range map[string]string{
				"slotd stat":                     "slotd status",
				"slotd slots --model=repsim,nei": "--model=repsim,neisim",
				"slotd slots -m neisim:b":        "-m neisim:builtin",
				"slotd induce mon":               "induce monday.jsonl",
				"slotd show -m frequency Od":     `frequency Odd\$\(id\)`,
			} {
				term.press("C-u", typed, "Tab")
				term.see(want)
			}
		})
	}
}
