package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slotd/model"
)

func TestFill(t *testing.T) {
	u := serving(t, "cheap food\n")
	want := `{"id":"1","text":"Cheap food, on [number]","slots":[{"slot":"Expensiveness","value":"cheap"},{"slot":"Food","value":"food"}]}` + "\n"
	if got := u.Run("fill", "Cheap food,", "on 01632 960123", "--json", "--model", "neisim"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	input, path := `{"id":"a","call":"c","text":"food"}`+"\n"+`{"text":"food","frames":[]}`+"\n", filepath.Join(t.TempDir(), "new")
	u.Check(os.WriteFile(path, []byte(input), 0o600))
	want = `{"id":"a","call":"c","text":"food","slots":[{"slot":"Food","value":"food"}]}` + "\n" + `{"id":"2","text":"food","slots":[]}` + "\n"
	for _, source := range []string{path, filepath.Dir(path), "--file=" + path, "-"} {
		if got := u.Try(input, "fill", source, "--json", "--model", "neisim"); got.Stdout != want {
			t.Errorf("%s: got %+v, want %s", source, got, want)
		}
	}
	wantAll(t, u.Try("", "fill", "of the").Stderr, "No slot is mentioned")
	u.Fails(1, "no such file", "fill", "mistyped.jsonl")
	if status := u.Sync(); status.Utterances != 1 {
		t.Errorf("fill has stored something: %+v", status)
	}
}

func TestFillsTableHasOnlyTheRealSlots(t *testing.T) {
	u := serving(t, syntheticCalls(1, 200))
	const text = "i need somewhere to eat korean food in the north of town"
	minor := make(map[string]bool)
	for _, slot := range u.JSON[model.Ranking]("slots").Slots {
		minor[slot.Name] = slot.Minor
	}
	mentions, table, hidden := u.JSON[model.Mentions]("fill", text).Slots, u.Run("fill", text), 0
	for _, m := range mentions {
		if minor[m.Slot] {
			hidden++
		}
	}
	if hidden == 0 || strings.Count(table, "\n") != 1+len(mentions)-hidden || strings.Count(u.Run("fill", text, "--all"), "\n") != 1+len(mentions) {
		t.Errorf("of %v, %d are minor, and the table is\n%s", mentions, hidden, table)
	}
	wantAll(t, table, "korean", "north")
}
