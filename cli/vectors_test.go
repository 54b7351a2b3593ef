package cli_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"slotd/daemon/api"
	"slotd/index"
	"slotd/index/vectortest"
	"slotd/internal/harness"
)

type setList struct{ Vectors []index.Info }

// fillerVectors has words of the calls in these tests among its rows.
func fillerVectors(rows, dim int) vectortest.Vectors {
	return vectortest.Clustered(rows, dim, "cheap", "expensive", "restaurant", "pub", "food", "center")
}

const fillerCalls = "a cheap restaurant\nan expensive pub\nfood in the centre\nthe address\n"

func TestVectorsImportListRemove(t *testing.T) {
	t.Parallel()
	u, file := harness.New(t), vectortest.WriteFile(t, "glove.6B.txt.gz", vectortest.Gzip([]byte(fillerVectors(400, 8).Lines("\n"))))
	if info := u.JSON[index.Info]("vectors", "import", file, "--name", "few", "--limit", "300"); info.Words != 300 || !info.Graph {
		t.Errorf("got %+v", info)
	}
	if dir, err := os.Stat(u.Dir); err != nil || dir.Mode().Perm() != 0o700 {
		t.Errorf("the state folder is %v (error: %v)", dir, err)
	}
	if out := u.Try("", "vectors", "import", file); out.Stderr != "" || !strings.Contains(out.Stdout, "glove.6B") {
		t.Errorf("got %+v", out)
	}
	u.Fails(2, "a set is called glove.6B already", "vectors", "import", file)
	wantAll(t, u.Run("vectors", "list"), "builtin", "few", "400", "graph, width", "RECALL@100")
	wantAll(t, u.Run("vectors", "remove", "glove.6B", "--json"), `{"removed":["glove.6B"]}`)
	if list := u.JSON[setList]("vectors", "list").Vectors; len(list) != 2 || list[1].Name != "few" || list[1].Recall < index.TargetRecall {
		t.Errorf("got %+v", list)
	}
	u.Fails(1, "no set is named", "vectors", "remove", "glove.6B")
	u.Fails(1, "belongs to the embedded set", "vectors", "remove", "builtin")
	u.Fails(2, "give one file", "vectors", "import", "--name", "new")
	u.Fails(2, "cannot name a set", "vectors", "import", "--name", "../up", file)
	u.Fails(2, "give it a --name", "vectors", "import", "my vectors.txt")
	u.Fails(2, "--limit must be", "vectors", "import", "--name", "new", "--limit", "0", file)
	u.Fails(1, "not a file of word vectors", "vectors", "import", "--name", "few", u.Write("calls", fillerCalls))
	u.Run("neighbors", "--vectors", "few", "cheap") // a failed import leaves the old set
}

func TestVectorsDamageIsNamedWithItsRepair(t *testing.T) {
	t.Parallel()
	u, file := harness.New(t), fillerVectors(300, 8).File(t, "v.bin")
	u.Run("vectors", "import", file)
	want := u.Run("neighbors", "--vectors", "v", "--exact", "cheap")
	vectortest.Damage(t, filepath.Join(u.Dir, "vectors", "v.graph"), 0.5)
	out := u.Try("", "neighbors", "--vectors", "v", "cheap")
	wantAll(t, out.Stderr, "v.graph is damaged or cut short", "`slotd vectors import --name v`")
	wantAll(t, out.Stdout, want)
	wantAll(t, u.Run("vectors", "import", "--name", "v"), "graph, width")

	u.Check(os.Truncate(filepath.Join(u.Dir, "vectors", "v.vectors"), 1000))
	wantAll(t, u.Run("vectors", "list"), "unusable", "v.vectors is damaged or cut short")
	u.Fails(1, "`slotd vectors import --name v FILE`", "serve", "--vectors", "v", u.Calls)
	wantAll(t, u.Run("vectors", "import", "--name", "v", file), "graph, width")
}

func TestVectorsPullFromAMirror(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	archive := vectortest.Zip(map[string]string{"glove.6B.50d.txt": "a 1 2\n", "glove.6B.300d.txt": fillerVectors(50, 8).Lines("\n")})
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(archive) }))
	defer mirror.Close()
	pull := []string{"vectors", "pull", "--url", mirror.URL, "--name", "glove"}
	u.Fails(1, "bytes expected", append(pull, "glove-wiki-gigaword-50")...)
	u.Fails(2, "word2vec-google-news-300", append(pull, "freebase")...)
	info := u.JSON[index.Info](append(pull, "--checksum", fmt.Sprintf("%x", sha256.Sum256(archive)), "glove.6B.300d")...)
	if info.Name != "glove" || info.Words != 50 || !info.Graph {
		t.Errorf("got %+v", info)
	}
}

func TestDaemonBuildsAGraphInTheBackgroundAndFollowsItsVectors(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	calls := u.Write("calls", fillerCalls)
	var rankings []string
	for _, dim := range []int{8, 20} {
		file := fillerVectors(500, dim).File(t, "v.bin")
		daemon := u.Serve("--vectors", file)
		if v := u.Sync().Vectors[0]; v.Dimensions != dim || v.Coverage <= 0.5 || v.Coverage == 1 {
			t.Errorf("got %+v", v)
		}
		u.Eventually("the graph is built", func() bool { return u.JSON[api.Status]("status").Vectors[0].Graph })
		rankings = append(rankings, u.Run("slots", "--model", "fusion", "--json")+u.Run("slots", "--model", "neisim", "--json"))
		wantAll(t, rankings[len(rankings)-1], u.Run("induce", "--vectors", file, "--model", "neisim", "--json", calls))
		u.Run("stop")
		daemon.Wait()
	}
	if rankings[0] == rankings[1] {
		t.Error("other vectors gave the same scores")
	}
}

func TestNothingWaitsForAGraph(t *testing.T) {
	t.Parallel()
	u := harness.New(t)
	u.Write("calls", fillerCalls)
	u.Run("vectors", "import", fillerVectors(300, 8).File(t, "v.bin"))
	u.Check(os.Remove(filepath.Join(u.Dir, "vectors", "v.graph")))
	// As another process would while it builds, which holds the daemon's build up for good.
	building := flock.New(filepath.Join(u.Dir, "vectors", "v.graph-lock"))
	u.Check(building.Lock())
	defer building.Close()
	daemon := u.Serve("--vectors", "v")
	u.Eventually("the build is listed", func() bool { return strings.Contains(u.Run("status"), "v: waiting for another slotd") })
	if status := u.Sync(); status.Utterances != 4 || status.Vectors[0].Graph || status.Vectors[0].Pending > 0 {
		t.Errorf("got %+v", status)
	}
	u.Run("neighbors", "cheap")
	if u.Run("stop"); daemon.Wait().Status != 0 {
		t.Error("the daemon did not stop cleanly")
	}
}
