package cli_test

import (
	"os"
	"testing"

	"slotd/internal/harness"
)

func TestWrongUsageIsStatus2(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	file := u.Write("a.txt", "cheap food\n")
	for message, args := range map[string][]string{
		"give a command":                 {},
		`there is no command "slot"`:     {"slot"},
		"there is no flag --colour":      {"slots", "--colour"},
		"--model needs a value":          {"slots", "--model"},
		"slots takes no arguments":       {"slots", "food"},
		"give a folder to watch":         {"serve"},
		"--scan-interval must be":        {"serve", u.Calls, "--scan-interval", "0s"},
		"name a slot":                    {"show"},
		"give a text":                    {"fill"},
		"give the files to read":         {"induce", "--json"},
		`there is no model "best"`:       {"induce", file, "--model", "best"},
		`no vector set "glove"`:          {"induce", file, "--model", "neisim:glove"},
		"frequency uses no vectors":      {"induce", file, "--model", "frequency:builtin"},
		`--alpha takes a number such as`: {"induce", file, "--alpha", "high"},
		"from 0 to 1":                    {"induce", file, "--alpha", "1.5"},
		"which is an input":              {"induce", u.Calls, "--mentions", file},
		`no command "nothingatall"`:      {"help", "nothingatall"},
		`5m, and not "5"`:                {"serve", "--scan-interval", "5"},
		"--dev-turns must be":            {"eval", file, "--dev-turns", "-4"},
		"--into needs a path":            {"export", "--into", ""},
		"--output needs a path":          {"export", "-o", ""},
		"--max-lag goes with --check":    {"status", "--max-lag", "5m"},
	} {
		u.Fails(2, message, args...)
	}
}

func TestAQueryWithNoDaemonSaysHowToStartOne(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	for _, args := range [][]string{{"status"}, {"sync"}, {"stop"}, {"slots"}, {"show", "food"}, {"fill", "thai"}, {"dump"}} {
		u.Fails(1, "`slotd serve FOLDER`", args...)
	}
	u.Fails(1, "`slotd serve --dir /no/where FOLDER`", "--dir", "/no/where", "slots")
	u.Fails(1, "`slotd serve --dir '/my bots' FOLDER`", "--dir", "/my bots", "slots")
	if _, err := os.Stat(u.Dir); err == nil {
		t.Error("a query made a state folder")
	}
}

func TestFlagsMayStandAnywhere(t *testing.T) {
	u := serving(t, "cheap food\n")
	want := u.Run("show", "--json", "--model", "repsim", "food")
	for _, args := range [][]string{
		{"show", "food", "--json", "--model=repsim"},
		{"--dir", u.Dir, "--json", "show", "-m", "repsim", "--", "food"},
	} {
		if got := u.Run(args...); got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
	wantAll(t, u.Run("fill", "--json", "--", "--model", "status"), `"text":"--model status"`)
	wantAll(t, u.Run("fill", "-5", "degrees", "--json"), `"text":"-5 degrees"`)
	wantAll(t, u.Run("show", "food", "--help"), u.Run("help", "show"), "Usage: slotd show")
}
