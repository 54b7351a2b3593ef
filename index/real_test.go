package index_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"slotd/index"
	"slotd/index/internal/mapped"
	"slotd/internal/shared"
)

func TestRealFilesOfEachFormat(t *testing.T) {
	for name, want := range map[string][2]int{
		"word2vec-binary.bin": {2747, 10}, "word2vec-text.txt": {1750, 10}, "fasttext.vec": {291, 5}, "glove-head.txt": {76, 50},
	} {
		if set := load(t, shared.Path(t, "formats/vectors/"+name)); [2]int{set.Len(), set.Dim()} != want || !set.Has("the") {
			t.Errorf("%s: got %+v", name, set.Info())
		}
	}
}

func TestRealCatalogAgreesWithGensims(t *testing.T) {
	data, err := os.ReadFile(shared.Path(t, "formats/vectors/gensim-data-list.json"))
	check(t, err)
	var list struct {
		Models map[string]struct {
			Checksum string
			Size     int64 `json:"file_size"`
		}
	}
	check(t, json.Unmarshal(data, &list))
	for _, set := range index.Catalog() {
		if model := list.Models[set.Name]; model.Checksum != set.Checksum || model.Size != set.Bytes {
			t.Errorf("%+v is listed as %+v", set, model)
		}
	}
}

func TestRealRecall(t *testing.T) {
	path := shared.Vectors(t)
	set := importFile(t, newLibrary(t), "real", path)
	data, err := os.ReadFile(path)
	check(t, err)
	_, data, _ = bytes.Cut(data, []byte("\n"))
	vectors := slices.Collect(slices.Chunk(make([]float32, set.Len()*set.Dim()), set.Dim()))
	for _, vector := range vectors {
		_, data, _ = bytes.Cut(data, []byte(" "))
		data = data[copy(mapped.Bytes(vector), data):]
	}
	var queries [][]float32
	var floats [][]index.Neighbor
	for row := 0; row < len(vectors); row += len(vectors) / 40 {
		queries, floats = append(queries, vectors[row]), append(floats, floatNearest(vectors, vectors[row], 100))
	}
	exact, err := set.Exact(t.Context(), queries, 100)
	check(t, err)
	if t.Logf("the scan's recall against floats is %.4f", recall(exact, floats)); recall(exact, floats) < 0.985 {
		t.Error("that is below 0.985")
	}
	check(t, set.BuildGraph(t.Context(), nil))
	wantRecall(t, set, 500)
	dst := make([]index.Neighbor, 0, 100)
	if n := testing.AllocsPerRun(50, func() { set.Search(dst, queries[0], 100); set.Nearest(dst, "cheap", 100) }); n > 0 {
		t.Errorf("a search allocates %v times", n)
	}
}
