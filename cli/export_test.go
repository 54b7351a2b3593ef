package cli_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slotd/internal/harness"
)

func wantFile(u *harness.User, path, want string) {
	u.T.Helper()
	if got := read(u, path); got != want {
		u.T.Errorf("%s has\n%q, want\n%q", path, got, want)
	}
}

func TestExportIntoShowsTheDiffAndWritesOnlyWhenAsked(t *testing.T) {
	u := serving(t, syntheticCalls(1, 60))
	before := strings.ReplaceAll(finderCSV, "\n", "\r\n")
	path := botFile(u, "finder.csv", before)
	u.Run("ontology", "import", path)
	if got := u.Try("", "export", "--into", path, "--write"); got != (harness.Outcome{Stderr: "There is nothing to add.\n"}) {
		t.Errorf("%+v", got)
	}

	u.Run("add", "cuisine", "thai")
	got := u.Try("", "export", "--into", path)
	wantAll(t, got.Stderr, "Add --write to change 1 file")
	wantFile(u, path, before)
	copied := botFile(u, "copy.csv", before)
	patch := exec.Command("patch", "--binary", copied)
	patch.Stdin = strings.NewReader(got.Stdout)
	u.Check(patch.Run())
	wantFile(u, copied, before+"cuisine,thai,\r\n")

	wantAll(t, u.Run("export", "--into", path, "--write", "--json"), `"written":true`, `+cuisine,thai,`)
	wantFile(u, path, before+"cuisine,thai,\r\n")
	wantAll(t, u.Run("export", "--into", path, "--json"), `"files":[],"written":false,"losses":[]`)
	u.Fails(1, "the files are csv, not rasa", "export", "--into", path, "--format", "rasa")

	wantAll(t, u.Try("", "export", "--into", botFile(u, "other.csv", before), "--write").Stderr, "`slotd ontology import /", "/other.csv`")

	steering := botFile(u, "steering.csv", "slot,value\ncuisine,\x1b[2J\n")
	if diff := u.Run("export", "--into", steering); strings.Contains(diff, "\x1b") || !strings.Contains(diff, "+cuisine,thai") {
		t.Errorf("%q", diff)
	}
}

func TestExportHoldsOnlyWhatIsAskedFor(t *testing.T) {
	u := serving(t, syntheticCalls(1, 60))
	u.Fails(1, "--proposed exports what the calls suggest", "export")
	wantAll(t, u.Run("export", "--proposed"), `"value": "thai"`)

	u.Run("ontology", "import", botFile(u, "finder.csv", finderCSV))
	if text := u.Run("export"); !strings.Contains(text, "\ncuisine,italian,pasta,") || strings.Contains(text, "thai") {
		t.Errorf("%s", text)
	}
	wantAll(t, u.Run("export", "--proposed"), "\ncuisine,thai,")
	const spoken = "](cuisine) food"
	if text := u.Run("export", "--format", "rasa"); strings.Contains(text, spoken) {
		t.Errorf("a caller's sentence is in\n%s", text)
	}
	wantAll(t, u.Run("export", "--format", "rasa", "--examples"), spoken)
}

func TestExportToNewFilesListsItsLosses(t *testing.T) {
	u := serving(t, "")
	path := botFile(u, "finder.csv", "slot,value\nprice range,cheap\nprice range,dear (very)\nprice range,\x1b[2J\n")
	u.Run("ontology", "import", path)
	u.Fails(2, "give a folder or zip with --output", "export", "--format", "lex")

	zip := filepath.Join(t.TempDir(), "agent.zip")
	wantAll(t, u.Try("", "export", "--format", "dialogflow-es", "-o", zip).Stderr,
		`Changed (the name is taken, or Dialogflow does not allow it): name "price range" to price_range`,
		`Left out in price_range (Dialogflow refuses brackets): value "dear (very)"`, `value "\x1b[2J"`, "Wrote 4 files as dialogflow-es")
	wantAll(t, u.Run("ontology", "show", zip), "price_range  list      1  cheap")

	u.Fails(1, "--force replaces them", "export", "-o", path)
	u.Run("export", "-o", path, "--force")
	wantFile(u, path, u.Run("export"))
}

func TestExportRefusesFlagsThatDisagree(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Fails(2, "--write goes with --into", "export", "--write")
	u.Fails(2, "--force goes with --output", "export", "--force", "--into", "a")
	u.Fails(2, "either --into or --output", "export", "--into", "a", "-o", "b")
	u.Fails(2, `there is no format "yaml"`, "export", "--format", "yaml")
	u.Fails(2, "to --into or --output", "export", "mybot")
}
