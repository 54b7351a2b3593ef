package cli_test

import (
	"fmt"
	"runtime"
	"testing"

	"slotd/internal/harness"
	"slotd/kv"
)

func TestVersionNamesTheBuildAndTheStateFormat(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Env = []string{"SLOTD_CONFIG=" + u.Write("config.toml", "broken")}
	wantAll(t, u.Run("version"), "slotd 0.", runtime.GOOS+"/"+runtime.GOARCH, fmt.Sprint("State format ", kv.Format))
	wantAll(t, u.Run("--version"), u.Run("version"))
	wantAll(t, u.Run("version", "--json"), fmt.Sprint(`"state_format":`, kv.Format))
}
