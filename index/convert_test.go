package index_test

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"slotd/index"
	"slotd/index/vectortest"
)

func TestEveryFormatGivesTheSameSet(t *testing.T) {
	t.Parallel()
	v := vectortest.Clustered(60, 12, "42", "</s>", "café", ".\u00a0.\u00a0.", "New_York", "1e5")
	lines := v.Lines("\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(v.Header() + lines)
	check(t, err)
	want := load(t, v.File(t, "plain.bin"))
	if !slices.Equal(wordsOf(want), v.Words) || want.Dim() != 12 {
		t.Fatalf("got %q of %d dimensions", wordsOf(want), want.Dim())
	}
	for name, data := range map[string]string{
		"the C tool's binary": string(v.Binary("\n")),
		"word2vec text":       v.Header() + v.Lines(" \n"),
		"GloVe":               lines,
		"no last newline":     strings.TrimSuffix(lines, "\n"),
		"CRLF":                strings.ReplaceAll(v.Header()+lines, "\n", "\r\n"),
		"blank lines":         "\n \n" + v.Header() + "\n" + v.Lines("\n\n"),
		"tabs":                strings.ReplaceAll(v.Header()+lines, " ", "\t"),
		"aligned":             strings.ReplaceAll(lines, " ", "   "),
		"BOM":                 "\ufeff" + lines,
		"BOM and header":      "\ufeff" + v.Header() + lines,
		"UTF-16":              utf16,
		"gzipped binary":      string(vectortest.Gzip(v.Binary(""))),
		"gzipped text":        string(vectortest.Gzip([]byte(lines))),
		"zipped on a Mac":     string(vectortest.Zip(map[string]string{"v/": "", "v/a.vec": lines, "__MACOSX/v/._a.vec": "x"})),
	} {
		if got := load(t, vectortest.WriteFile(t, "v.dat", data)); got.Checksum() != want.Checksum() {
			t.Errorf("%s: got another set, of the words %q", name, wordsOf(got))
		}
	}
}

func TestRecordsSurviveTheBordersOfChunks(t *testing.T) {
	t.Parallel()
	v := vectortest.Clustered(3000, 100)
	binary, text := load(t, vectortest.WriteFile(t, "a", v.Binary("\n"))), load(t, vectortest.WriteFile(t, "b", v.Lines("\n")))
	if !slices.Equal(wordsOf(binary), v.Words) || binary.Checksum() != text.Checksum() {
		t.Errorf("got %d and %d words, with checksums %s and %s", binary.Len(), text.Len(), binary.Checksum(), text.Checksum())
	}
	_, err := newLibrary(t).Load(t.Context(), vectortest.WriteFile(t, "c", v.Lines("\n")+"last 1 2\n"), nil)
	wantError(t, err, "line 3001: 2 numbers where 100 are expected")
}

func TestWordsThatAreLeftOutOrMended(t *testing.T) {
	t.Parallel()
	set := load(t, vectortest.WriteFile(t, "v.txt",
		"cat 1 0\ncat 0 1\nCat 1 1\nnothing 0 0\n/c/fr/chat 1 2\n/c/en/dog 2 1\ncaf\xc3 3 1\nat home 1 3\n"))
	if want := []string{"cat", "Cat", "/c/en/dog", "caf\ufffd", "at home"}; !slices.Equal(wordsOf(set), want) {
		t.Errorf("got %q, want %q", wordsOf(set), want)
	}
	if cat, _ := set.Vector("cat"); math.Abs(float64(cat[0])-1) > 1e-6 || cat[1] != 0 {
		t.Errorf("cat is %v, not its first vector", cat)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	v := vectortest.Clustered(5, 8)
	binary, zipped := v.Binary(""), vectortest.Gzip(v.Binary(""))
	for data, message := range map[string]string{
		"":                              "the file is empty",
		"<!DOCTYPE html>\n<html>":       "not a file of word vectors",
		"v.txt\x00\x00ustar\x00a 1 2\n": "unpack it first",
		"\xba\x16\x4f\x2f\x0c\x00":      "use the .vec file",
		"3 2":                           "promises 3 words, but it has 0",
		"3 2\na 1 2\n":                  "cut short: its header promises 3 words, but it has 1",
		"1 2\na 1 2\nb 2 1\n":           "promises 1 words, but it has 2",
		"99999999999 300\n":             "slotd takes 1 to 50000000",
		"2 100000\n\x00\x01":            "slotd takes 2 to 4096",
		"2 -3\n":                        "slotd takes 2 to 4096",
		"2 3\na 1 2\nb 1 2\n":           "line 2: 2 numbers where 3 are expected",
		"a 1 2\nb 1 2 3\n":              "line 2: 3 numbers where 2 are expected",
		"a n/a 1 2\nb 1 2 3\n":          `as in the first line, whose word is "a n/a"`,
		"a 1 2\n\nb 1 0,5\n":            `line 3: "0,5" is not a number`,
		"a 1 2\nb 1 NaN\n":              "line 2: the vector holds a value that is not a finite number",
		"a 1 2\rb 2 1\r":                "lines must end with LF or CRLF",
		"a 0 0\n":                       "no English word with a vector",
		string(binary[:len(binary)-1]):  "word 5: the file is cut short",
		string(zipped[:len(zipped)-9]):  "the compressed file is cut short",
		string(vectortest.Zip(map[string]string{"a": "x", "b": "y"})): `holds ["a" "b"]`,
		"PK\x03\x04 and no more":                         "the zip archive is damaged",
		"a 1 2\n" + strings.Repeat("b", 5000) + " 1 2\n": "line 2: the word is longer than",
		"a 1 2\n" + strings.Repeat("b", 2<<20):           "line 2: the line is longer than",
		"1 2\n" + strings.Repeat("\x01", 2<<20):          "word 1: the word is longer than",
	} {
		library := newLibrary(t)
		_, err := library.Import(t.Context(), "bad", index.Source{Path: vectortest.WriteFile(t, "bad", data)}, nil)
		wantError(t, err, message)
		left, _ := os.ReadDir(library.Dir)
		if slices.ContainsFunc(left, func(file os.DirEntry) bool { return !strings.HasSuffix(file.Name(), "lock") }) {
			t.Errorf("%q: left %v", message, left)
		}
	}
}

func TestLimitAndMember(t *testing.T) {
	t.Parallel()
	archive := vectortest.WriteFile(t, "v.zip", vectortest.Zip(map[string]string{"README": "hello", "d/v.txt": "9 2\na 1 2\nb 2 1\nc 1"}))
	set := opened(t)(newLibrary(t).Import(t.Context(), "v", index.Source{Path: archive, Member: "v.txt", Limit: 2}, nil))
	if !slices.Equal(wordsOf(set), []string{"a", "b"}) {
		t.Errorf("got %q", wordsOf(set))
	}
}

func TestConversionStopsWhenCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	library := newLibrary(t)
	_, err := library.Import(ctx, "v", index.Source{Path: vectortest.Clustered(10, 4).File(t, "v")}, func(string, int64, int64) { cancel() })
	if !errors.Is(err, context.Canceled) || library.Has("v") {
		t.Errorf("got %v, and stored is %v", err, library.Has("v"))
	}
}

func FuzzLoad(f *testing.F) {
	v := vectortest.Clustered(3, 2)
	for _, seed := range [][]byte{
		v.Binary(""), v.Binary("\n"), []byte(v.Lines("\n")), []byte(v.Header() + v.Lines(" \r\n")),
		vectortest.Gzip(v.Binary("")), vectortest.Zip(map[string]string{"v": v.Lines("\n")}),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		set, err := index.Library{}.Load(t.Context(), vectortest.WriteFile(t, "v", data), nil)
		if err != nil {
			return
		}
		defer set.Close()
		for _, word := range wordsOf(set) {
			if word == strings.TrimSpace(word) && !set.Has(word) {
				t.Errorf("%q is stored but not found", word)
			}
			for _, neighbor := range set.Nearest(nil, word, 3) {
				if !(math.Abs(float64(neighbor.Similarity)) < 1.001) {
					t.Errorf("%q has a neighbour at %v", word, neighbor.Similarity)
				}
			}
		}
	})
}
