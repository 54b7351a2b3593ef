package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"slotd/daemon/api"
	"slotd/kv"
)

// release names the archives and the package too.
const release = "0.1.0"

func versionCommand() *cli.Command {
	return &cli.Command{
		Name:        "version",
		Aliases:     []string{"--version"},
		Usage:       "name this build, and the format of the state that it writes",
		Description: describe("", "slotd version", "slotd version --json | jq .state_format"),
		Flags:       []cli.Flag{jsonFlag()},
		Before:      noArguments,
		Action:      printVersion,
	}
}

// A build is the answer of `version --json`.
type build struct {
	Version     string `json:"version"`
	Commit      string `json:"commit,omitempty"` // absent if it was not built from a git clone
	Modified    bool   `json:"modified,omitempty"`
	Date        string `json:"date,omitempty"` // of the commit
	Go          string `json:"go"`
	Platform    string `json:"platform"`
	StateFormat int    `json:"state_format"`
	API         string `json:"api"`
}

func thisBuild() build {
	b := build{Version: release, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, StateFormat: kv.Format, API: api.Version}
	info, _ := debug.ReadBuildInfo()
	for _, s := range cmp.Or(info, &debug.BuildInfo{}).Settings {
		switch s.Key {
		case "vcs.revision":
			b.Commit = s.Value
		case "vcs.time":
			b.Date = s.Value
		case "vcs.modified":
			b.Modified = s.Value == "true"
		}
	}
	return b
}

func printVersion(c *cli.Context) error {
	b := thisBuild()
	if c.Bool("json") {
		return printJSON(c.App.Writer, b)
	}
	source := ""
	if b.Commit != "" {
		source = fmt.Sprintf(" from commit %.12s of %.10s", b.Commit, b.Date)
	}
	if b.Modified {
		source += ", with changes"
	}
	_, err := fmt.Fprintf(c.App.Writer, "slotd %s\nBuilt with %s for %s%s\nState format %d, socket API %s\n",
		b.Version, b.Go, b.Platform, source, b.StateFormat, b.API)
	return err
}
