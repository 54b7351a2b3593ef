package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"slotd/internal/harness"
)

// Every later version must keep this passing, on the folders as they are: testdata/write-state.sh adds one for a new format.
func TestStatesOfEarlierVersionsOpen(t *testing.T) {
	t.Parallel()
	folders, _ := filepath.Glob("../testdata/state-*")
	if len(folders) == 0 {
		t.Fatal("there is no state in testdata")
	}
	for _, folder := range folders {
		u := harness.New(t)
		u.Check(os.CopyFS(u.Dir, os.DirFS(filepath.Join(folder, "state"))))
		u.Check(os.CopyFS(u.Calls, os.DirFS(filepath.Join(folder, "calls"))))
		dump, err := os.ReadFile(filepath.Join(folder, "dump.jsonl"))
		u.Check(err)
		wantAll(t, u.Run("check"), "sound")

		// Its files have moved, and what it forgot comes again.
		u.Write("again.jsonl", `{"call":"forgotten","id":"2","text":"no"}`+"\n"+`{"text":"no","time":"2001-06-01T00:00:00Z"}`+"\n")
		u.Serve()
		if s := u.Sync(); u.Run("dump") != string(dump) || s.Rejected != 1 || s.Forgotten != 2 || s.LeftOut != 2 {
			t.Errorf("%s: the utterances have changed: %+v", folder, s)
		}
		wantAll(t, u.Run("decisions"), "import", "ethiopian", "visiting_day")
		wantAll(t, u.Run("export", "--format", "csv"), "food,italian", "food,ethiopian")
		wantAll(t, u.Run("slots"), "food", "visiting_day")
		wantAll(t, u.Run("forget", "--call", "+441632960123"), "Forgot 1 utterance")
		wantAll(t, u.Run("check"), "sound")
	}
}
