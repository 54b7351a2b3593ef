package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slotd/internal/harness"
	"slotd/ontology/bot"
)

const finderCSV = "slot,value,synonyms\ncuisine,italian,pasta\ncuisine,chinese,\ncuisine,indian,\ncuisine,french,\n"

// botFile saves one of the bot's files, outside the folder of calls.
func botFile(u *harness.User, name, text string) string {
	path := filepath.Join(u.T.TempDir(), name)
	u.Check(os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestImportReplacesTheBaseline(t *testing.T) {
	u := serving(t, syntheticCalls(1, 60))
	wantAll(t, u.Try("", "ontology", "show").Stderr, "no ontology yet")
	wantAll(t, u.Run("ontology", "show", "--json"), `"slots":[]`)
	wantAll(t, u.Run("ontology", "import", botFile(u, "finder.csv", finderCSV)), "1 slot and 4 values", "cuisine")
	wantAll(t, u.Run("ontology", "show"), "italian (pasta), chinese")

	u.Fails(1, "bad.json:1: this is not JSON", "ontology", "import", botFile(u, "bad.json", `{"informable": {`))
	u.Fails(2, "name the bot's files", "ontology", "import")
	wantAll(t, u.Run("ontology", "show"), "cuisine")

	wantAll(t, u.Run("ontology", "import", botFile(u, "o.json", `{"informable": {"area": ["north"]}}`), "--json"), `{"format":"dstc","slots":1,"values":1,"alignments":[{"name":"area"`)
	if o := u.JSON[bot.Ontology]("ontology", "show"); len(o.Slots) != 1 || o.Slots[0].Name != "area" {
		t.Errorf("%+v", o)
	}
}

func TestShowingFilesNeedsNoDaemonAndSteersNoTerminal(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	path := botFile(u, "o.json", `{"slots": [{"name": "day", "type": "date", "requestable": true}, {"name": "a", "values": [{"value": "\u001b[2Jb"}]}]}`)
	table := u.Run("ontology", "show", path)
	if wantAll(t, table, "date, asked for", "[2Jb"); strings.Contains(table, "\x1b") {
		t.Errorf("%q", table)
	}
	wantAll(t, u.Run("ontology", "show", "--json", botFile(u, "o.csv", "slot,value\na,\u009b2J\n")), `"\u009b2J"`)
	u.Fails(1, "slotd serve", "ontology", "import", path)
}
