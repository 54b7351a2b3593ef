package cli_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"slotd/internal/harness"
	"slotd/model"
)

func TestInduceWritesMentionsAndNoState(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	mentions := filepath.Join(t.TempDir(), "mentions")
	got := u.Try(`{"id":7,"text":"cheap"}`+"\n{bad}\n"+`{"text":"hmm"}`, "induce", "-", "--model", "frequency", "--mentions", mentions)
	wantAll(t, got.Stdout, "Expensiveness")
	wantAll(t, got.Stderr, "-:2: ", "Rejected 1 record")
	written, err := os.ReadFile(mentions)
	u.Check(err)
	if want := `{"id":"7","slots":[{"slot":"Expensiveness","value":"cheap"}]}` + "\n" + `{"id":"3","slots":[]}` + "\n"; string(written) != want {
		t.Errorf("got %s, want %s", written, want)
	}
	if _, err := os.Stat(u.Dir); err == nil {
		t.Error("induce made a state folder")
	}
}

func TestInduceWithNothingToRead(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	for _, kind := range model.Kinds() {
		wantAll(t, u.Run("induce", u.Write("empty", ""), "--json", "--model", string(kind)), `"slots":[]`)
	}
	u.Fails(1, "no record could be read", "induce", u.Write("bad", `{"text":["cheap"]}`+"\n"))
	u.Fails(1, "no such file", "induce", "missing.jsonl")
}

// In two dimensions "cheap" and "expensive" are at right angles, and "thai" and "indian" agree.
const flatVectors = "4 2\ncheap 1 0\nexpensive 0 1\nthai 3 4\nindian 3 4\n"

func TestSeveralVectorSets(t *testing.T) {
	flat := filepath.Join(t.TempDir(), "flat.txt")
	if err := os.WriteFile(flat, []byte(flatVectors), 0o600); err != nil {
		t.Fatal(err)
	}
	sets := []string{"--vectors", "builtin", "--vectors", flat}
	u := serving(t, syntheticCalls(1, 40), sets...)
	checkLiveEqualsBatch(u, u.Calls, sets...)

	var voters []string
	for _, term := range u.JSON[model.Detail]("show", "Food", "--model", "fusion").Terms {
		voters = append(voters, term.Name)
	}
	if want := []string{"repsim:builtin", "neisim:builtin", "repsim:flat", "neisim:flat"}; !reflect.DeepEqual(voters, want) {
		t.Errorf("fusion's voters are %q", voters)
	}
	// (1 + 0 + 0 + 1) / 4, with the fillers that the set lacks left out.
	if h := u.JSON[model.Detail]("show", "Expensiveness", "--model", "repsim:flat").Terms[1].Value; h < 0.499 || h > 0.501 {
		t.Errorf("the coherence is %v", h)
	}
	for _, flags := range [][]string{{"--model", "repsim:flat,neisim"}, {"--model", "neisim", "--alpha", "1"}, {"--model", "neisim", "-N", "3"}} {
		live := u.Run(append([]string{"slots", "--json"}, flags...)...)
		if batch := u.Run(append(append([]string{"induce", u.Calls, "--json"}, sets...), flags...)...); live != batch {
			t.Errorf("%q: slots and induce differ", flags)
		}
	}

	u.Run("stop")
	u.Serve("--vectors", flat)
	u.Sync()
	checkLiveEqualsBatch(u, u.Calls, "--vectors", flat)
}
