// Package vectortest makes synthetic word vectors and their files, for tests.
package vectortest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// Vectors are words and the vector of each.
type Vectors struct {
	Words   []string
	Vectors [][]float32
}

// Clustered gives count vectors in overlapping clusters. The first are called
// words, and the rest "w" and their row.
func Clustered(count, dim int, words ...string) Vectors {
	const clusterSize = 50
	random, v := rand.New(rand.NewPCG(uint64(count), uint64(dim))), Vectors{Words: slices.Clone(words)}
	around := func(centre []float32, spread float64) []float32 {
		vector := slices.Clone(centre)
		for i := range vector {
			vector[i] += float32(spread * random.NormFloat64())
		}
		return vector
	}
	centres := make([][]float32, 1+count/clusterSize)
	for i := range centres {
		centres[i] = around(make([]float32, dim), 1)
	}
	for row := range count {
		if row >= len(words) {
			v.Words = append(v.Words, "w"+strconv.Itoa(row))
		}
		v.Vectors = append(v.Vectors, around(centres[random.IntN(len(centres))], 0.7))
	}
	return v
}

// Header is the line "COUNT DIM".
func (v Vectors) Header() string { return fmt.Sprintf("%d %d\n", len(v.Words), len(v.Vectors[0])) }

// Binary is word2vec binary, with end after each vector.
func (v Vectors) Binary(end string) []byte {
	data := []byte(v.Header())
	for i, word := range v.Words {
		data, _ = binary.Append(append(data, word+" "...), binary.LittleEndian, v.Vectors[i]) // floats always encode
		data = append(data, end...)
	}
	return data
}

// Lines is text with no header, and end after each vector.
func (v Vectors) Lines(end string) string {
	var data []byte
	for i, word := range v.Words {
		data = append(data, word...)
		for _, x := range v.Vectors[i] {
			data = strconv.AppendFloat(append(data, ' '), float64(x), 'g', -1, 32)
		}
		data = append(data, end...)
	}
	return string(data)
}

// File writes the vectors as word2vec binary in a new folder, and gives the path.
func (v Vectors) File(t testing.TB, name string) string {
	t.Helper()
	return WriteFile(t, name, v.Binary(""))
}

// WriteFile writes data in a new folder, and gives the path.
func WriteFile[T string | []byte](t testing.TB, name string, data T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed) // nothing here fails in memory
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

// Zip makes an archive of files, by name.
func Zip(files map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, _ := archive.Create(name) // nothing here fails in memory
		_, _ = io.WriteString(w, files[name])
	}
	_ = archive.Close()
	return out.Bytes()
}

// Damage flips one byte of a file, a share of the way into it.
func Damage(t testing.TB, path string, share float64) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		data[int(share*float64(len(data)-1))] ^= 0xFF
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
