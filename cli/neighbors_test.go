package cli_test

import (
	"os"
	"strings"
	"testing"

	"slotd/index"
	"slotd/index/vectortest"
	"slotd/internal/harness"
)

const compassVectors = "north 0 1\nNortheast 3 4\neast 1 0\nsouth 0 -1\n"

func TestNeighborsNeedsNoDaemonAndNoState(t *testing.T) {
	t.Parallel()
	u, file := harness.New(t), vectortest.WriteFile(t, "compass.txt", compassVectors)
	want := "WORD   NEIGHBOUR  SIMILARITY\nNorth  Northeast       0.801\nNorth  east            0.000\n"
	if got := u.Run("neighbors", "North", "--vectors", file, "-n", "2"); got != want {
		t.Errorf("got:\n%s", got)
	}
	out := u.Try("", "neighbors", "--json", "--vectors", file, "-n", "1", "north east", "up")
	lines := strings.Split(out.Stdout, "\n")
	if out.Status != 0 || len(lines) != 3 || lines[1] != `{"word":"up","neighbors":[]}` {
		t.Fatalf("got %+v", out)
	}
	wantAll(t, lines[0], `{"word":"north east","neighbors":[{"word":"Northeast","similarity":0.98`)
	wantAll(t, out.Stderr, `nothing for "up"`)
	if listing := u.JSON[index.Listing]("neighbors", "--vectors", "builtin", "-n", "100", "cheap"); len(listing.Neighbors) != 100 {
		t.Errorf("got %+v", listing)
	}
	if _, err := os.Stat(u.Dir); err == nil {
		t.Error("a state folder was made")
	}
	u.Fails(1, `nothing for "up"`, "neighbors", "--vectors", file, "up")
	u.Fails(1, "--vectors builtin", "neighbors", "north")
	u.Fails(1, "neither a file nor an imported set", "neighbors", "--vectors", "glove", "north")
	u.Fails(2, "give a word", "neighbors", "--vectors", file)
	u.Fails(2, "from 1 to", "neighbors", "--vectors", file, "-n", "0", "north")
}

func TestNeighborsAsksTheDaemon(t *testing.T) {
	file := vectortest.WriteFile(t, "compass.txt", compassVectors)
	u := serving(t, "north\n", "--vectors", file)
	want := u.Run("neighbors", "--json", "--vectors", file, "south", "up", "north east")
	for _, search := range []string{"--exact", "--exact=false"} {
		if got := u.Run("neighbors", "--json", search, "south", "up", "north east"); got != want {
			t.Errorf("%s: got %s, want %s", search, got, want)
		}
	}
}
