package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"slotd/internal/harness"
)

// configured gives a user whose own configuration file has a text, and the file's path.
func configured(t *testing.T, text string) (*harness.User, string) {
	u, home := harness.New(t), t.TempDir()
	path := filepath.Join(home, ".config", "slotd", "config.toml")
	u.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	u.Check(os.WriteFile(path, []byte(text), 0o644))
	u.Env = []string{"HOME=" + home, "XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "SLOTD_CONFIG=", "SLOTD_DIR="}
	return u, path
}

func TestTheDaemonAndQueriesMeetThroughTheFile(t *testing.T) {
	t.Parallel()
	u, path := configured(t, "dir = '~/state'\nfolders = ['a,b', 'c']\nignore = ['*.wav']")
	base := filepath.Dir(path)
	folders := []string{filepath.Join(base, "a,b"), filepath.Join(base, "c")}
	for _, folder := range folders {
		u.Check(os.Mkdir(folder, 0o755))
	}
	u.Check(os.WriteFile(filepath.Join(folders[0], "read.txt"), []byte("cheap food\n"), 0o644))
	u.Check(os.WriteFile(filepath.Join(folders[1], "ignored.wav"), []byte("thai food\n"), 0o644))
	u.Fails(1, "`slotd serve FOLDER`", "status")

	daemon := u.Command("serve")
	u.Check(daemon.Start())
	t.Cleanup(func() { _ = daemon.Process.Kill(); _ = daemon.Wait() })
	u.Eventually("answered", func() bool { return u.Try("", "status").Status == 0 })
	if s := u.Sync(); s.Dir != filepath.Join(base, "../../state") || !slices.Equal(s.Folders, folders) || s.Utterances != 1 {
		t.Errorf("got %+v", s)
	}
	u.Fails(1, "no daemon is running on /elsewhere", "status", "--dir", "/elsewhere")
	u.Env = append(u.Env, "SLOTD_DIR=/variable")
	u.Fails(1, "no daemon is running on /variable", "status")
}

func TestAFlagWinsOverAVariableAndThatOverTheFile(t *testing.T) {
	t.Parallel()
	u, path := configured(t, "alpha = 0.25\nfolders = '/no/such/folder'")
	u.Env = append(u.Env, "SLOTD_DIR="+u.Dir)
	u.Write("calls", syntheticCalls(1, 5))
	for _, step := range []struct {
		variable, alpha string
		flags           []string
	}{{"", "0.25", nil}, {"0.5", "0.5", nil}, {"0.5", "0.75", []string{"--alpha", "0.75"}}} {
		u.Env = append(u.Env, "SLOTD_ALPHA="+step.variable)
		daemon := u.Serve(step.flags...)
		u.Sync()
		if got, want := u.Run("slots", "-m", "repsim", "--json"), u.Run("induce", u.Calls, "-m", "repsim", "--json", "--alpha", step.alpha); got != want {
			t.Errorf("alpha is not %s:\n%s\n%s", step.alpha, got, want)
		}
		u.Run("stop")
		daemon.Wait()
	}
	u.Env = append(u.Env, "SLOTD_IGNORE=a b\nc,d")
	wantAll(t, strings.Join(strings.Fields(u.Run("config", "-K", "7", "--caller", "me")), " "), "clusters 7 --clusters", "caller me --caller",
		"alpha 0.5 SLOTD_ALPHA", "folders /no/such/folder "+path, "log-level info default", "ignore a b, c,d SLOTD_IGNORE")
}

func TestEveryFlagOfServeIsASetting(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	flags := regexp.MustCompile(`(?m)^ +--([a-z-]+)`).FindAllStringSubmatch(u.Run("serve", "--help"), -1)
	if len(flags) < 10 {
		t.Fatalf("only %q", flags)
	}
	settings := u.Run("config", "--json")
	for _, flag := range flags {
		if name := flag[1]; name != "help" && name != "config" {
			wantAll(t, settings, `"name":"`+name+`","variable":"SLOTD_`+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))+`"`)
		}
	}
}

func TestAWrongSettingIsNamed(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	for text, message := range map[string]string{
		"scan_interval = '5s'":    `unknown key "scan_interval"; did you mean "scan-interval"?`,
		"[zzz]\ndir = 'x'":        `unknown key "zzz"; the keys are dir, folders`,
		"# mine\ndir: /var/state": "line 2",
		"dir = 'a'\ndir = 'b'":    "dir",
		"dir = ['a', 'b']":        "dir takes one value",
		"on-change = false":       "on-change takes a value",
		"dir = 2027-01-01":        "dir takes text",
		"scan-interval = 5":       `scan-interval takes a duration`,
	} {
		file := u.Write("config.toml", text)
		u.Fails(2, message, "serve", u.Calls, "--config", file)
		u.Fails(2, file, "config", "--config", file)
	}
	u.Fails(2, "--log-level is", "config", "--config", u.Write("config.toml", "log-level = 'loud'"))
	u.Fails(2, "--scan-interval must be", "config", "--config", u.Write("config.toml", "scan-interval = '0s'"))
	u.Fails(2, "over the limit of 1.0 MiB", "status", "--config", u.Write("config.toml", strings.Repeat("# a comment\n", 100_000)))
	u.Fails(2, `unknown key "dri"`, "status", "--config", u.Write("config.toml", "dri = 'x'"))
	u.Fails(2, "/no/such.toml: no such file", "status", "--config", "/no/such.toml")
	u.Env = []string{"SLOTD_NEIGHBORS=many"}
	u.Fails(2, `SLOTD_NEIGHBORS: neighbors takes a whole number`, "serve", u.Calls)
}

func TestTheFileMayBeSavedOnWindows(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	const text = "caller = ['é', 1]\r\nalpha = 0.5\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	u.Check(err)
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		wantAll(t, u.Run("config", "--json", "--config", u.Write("config.toml", saved)), `["é","1"]`, `["0.5"]`)
	}
}

func TestTheSampleFileHasOnlyKeysThatExist(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	sample, err := os.ReadFile("../packaging/config.toml")
	u.Check(err)
	all := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(string(sample), "$1")
	wantAll(t, u.Run("config", "--config", u.Write("config.toml", all)), "127.0.0.1:9464")
}
