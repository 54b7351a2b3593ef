package index_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"slotd/index"
	"slotd/index/vectortest"
)

func TestAFileIsConvertedOnceUntilItChanges(t *testing.T) {
	t.Parallel()
	library, path := newLibrary(t), vectortest.Clustered(40, 8).File(t, "my words.6B.txt.gz")
	loaded := opened(t)(library.Load(t.Context(), path, nil))
	if _, err := os.Stat(library.Dir); err == nil {
		t.Error("Load wrote to the library")
	}
	open := func() (set *index.Set, converted bool) {
		set = opened(t)(library.Open(t.Context(), path, func(string, int64, int64) { converted = true }))
		return set, converted
	}
	first, converted := open()
	if !converted || first.Checksum() != loaded.Checksum() || first.Name() != "my words.6B" || loaded.Name() != first.Name() {
		t.Errorf("Open gave %+v, and Load %+v", first.Info(), loaded.Info())
	}
	if _, converted := open(); converted {
		t.Error("an unchanged file was converted again")
	}
	check(t, os.WriteFile(path, vectortest.Clustered(41, 8).Binary(""), 0o600))
	if changed, _ := open(); changed.Len() != 41 || first.Word(39) != "w39" {
		t.Errorf("after a change, got %d words", changed.Len())
	}
}

func TestImportListRemove(t *testing.T) {
	t.Parallel()
	library, path := newLibrary(t), vectortest.Clustered(200, 8).File(t, "v.bin")
	check(t, importFile(t, library, "b", path).BuildGraph(t.Context(), nil))
	importFile(t, library, "a", path)
	infos, err := library.List(t.Context())
	check(t, err)
	if len(infos) != 3 || infos[0].Name != index.Builtin || infos[1].Graph || !infos[2].Graph || infos[2].Words != 200 || infos[2].Source != path {
		t.Fatalf("got %+v", infos)
	}
	if other := importFile(t, library, "b", vectortest.Clustered(200, 9).File(t, "v.bin")); other.HasGraph() || other.GraphError() != nil {
		t.Errorf("other vectors took the old graph: %+v", other.Info())
	}
	held := opened(t)(library.Open(t.Context(), "a", nil))
	check(t, errors.Join(library.Remove("a"), library.Remove("b")))
	wantError(t, held.BuildGraph(t.Context(), nil), "removed or replaced")
	if left, _ := filepath.Glob(filepath.Join(library.Dir, "b*")); len(left) > 0 || len(held.Nearest(nil, "w1", 5)) != 5 {
		t.Errorf("left %v", left)
	}
	wantError(t, library.Remove("b"), `no set is named "b"`)
	_, err = library.Load(t.Context(), "b", nil)
	wantError(t, err, "neither a file nor an imported set")
}

func TestNamesStayInsideTheLibrary(t *testing.T) {
	t.Parallel()
	library, source := newLibrary(t), index.Source{Path: vectortest.Clustered(2, 2).File(t, "v")}
	for _, name := range []string{"", "..", "../x", "a/b", ".hidden", "a:b", "a,b", "a b", index.Builtin} {
		if _, err := library.Import(t.Context(), name, source, nil); err == nil || library.Remove(name) == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func TestDamageIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	path := vectortest.Clustered(300, 8).File(t, "v.bin")
	for name, harm := range map[string]func(file string){
		"content": func(file string) { vectortest.Damage(t, file, 0.5) },
		"footer":  func(file string) { vectortest.Damage(t, file, 0.999) },
		"cut":     func(file string) { check(t, os.Truncate(file, 5000)) },
		"emptied": func(file string) { check(t, os.Truncate(file, 0)) },
	} {
		library := newLibrary(t)
		set := importFile(t, library, "v", path)
		check(t, errors.Join(set.BuildGraph(t.Context(), nil), set.Close()))

		harm(filepath.Join(library.Dir, "v.graph"))
		set = opened(t)(library.Load(t.Context(), "v", nil))
		if set.HasGraph() || !errors.Is(set.GraphError(), index.ErrDamaged) || len(set.Nearest(nil, "w1", 5)) != 5 {
			t.Errorf("%s: with a bad graph, got %+v", name, set.Info())
		}
		check(t, errors.Join(set.BuildGraph(t.Context(), nil), set.GraphError(), set.Close()))

		harm(filepath.Join(library.Dir, "v.vectors"))
		_, err := library.Load(t.Context(), "v", nil)
		wantError(t, err, "v.vectors is damaged or cut short; make it again")
		if !importFile(t, library, "v", path).HasGraph() {
			t.Errorf("%s: the repaired set lost its graph", name)
		}
	}
}

func TestOpenFindsDamageThatLeftNoTrace(t *testing.T) {
	t.Parallel()
	library := newLibrary(t)
	check(t, importFile(t, library, "v", vectortest.Clustered(50, 8).File(t, "v.bin")).Close())
	file := filepath.Join(library.Dir, "v.vectors")
	before, err := os.Stat(file)
	check(t, err)
	vectortest.Damage(t, file, 0.1)
	check(t, os.Chtimes(file, time.Time{}, before.ModTime()))
	if _, err := library.Open(t.Context(), "v", nil); !errors.Is(err, index.ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

// FuzzStoredFiles overwrites part of a set or graph and keeps the file's time,
// so that Load trusts it. The answers may be wrong, but there must be no crash.
func FuzzStoredFiles(f *testing.F) {
	sound := newLibrary(f)
	check(f, importFile(f, sound, "v", vectortest.Clustered(150, 4).File(f, "v.bin")).BuildGraph(f.Context(), nil))
	for _, at := range []uint16{56, 9600, 10200, 11000, 12900} {
		f.Add(false, at, []byte{0xFF, 0xFF, 0xFF, 0x7F})
		f.Add(true, at, slices.Repeat([]byte{0xF0}, 200))
	}
	f.Add(false, uint16(64), slices.Repeat([]byte{0xFF}, 64*140)) // nearly every scale is NaN
	f.Fuzz(func(t *testing.T, inGraph bool, at uint16, patch []byte) {
		library := index.Library{Dir: t.TempDir()}
		for name, patched := range map[string]bool{"v.vectors": !inGraph, "v.graph": inGraph} {
			data, readErr := os.ReadFile(filepath.Join(sound.Dir, name))
			info, statErr := os.Stat(filepath.Join(sound.Dir, name))
			check(t, errors.Join(readErr, statErr))
			if patched {
				copy(data[int(at)%len(data):], patch)
			}
			copied := filepath.Join(library.Dir, name)
			check(t, errors.Join(os.WriteFile(copied, data, 0o600), os.Chtimes(copied, time.Time{}, info.ModTime())))
		}
		set, err := library.Load(t.Context(), "v", nil)
		if err != nil {
			wantError(t, err, "damaged")
			return
		}
		defer set.Close()
		_, _ = set.Similar(t.Context(), []string{"w0", "w7 w149", "zzz"}, 120, false)
		_, _ = set.Similar(t.Context(), []string{"w0", "w7 w149"}, 150, true)
		set.Search(nil, []float32{1, 2, 3, 4}, 150)
	})
}

func TestBuiltinKnowsEverydayEnglish(t *testing.T) {
	t.Parallel()
	set := load(t, index.Builtin)
	if set.Checksum() != "3cae5a7397e4efcf" || set.WantsGraph() { // the same on every processor
		t.Errorf("got %+v", set.Info())
	}
	for word, want := range map[string]string{"cheap": "inexpensive", "tuesday": "wednesday", "gastropub": "brasserie", "denver": "colorado"} {
		listings, err := set.Similar(t.Context(), []string{word}, 10, false)
		check(t, err)
		if !slices.ContainsFunc(listings[0].Neighbors, func(s index.Similarity) bool { return s.Word == want }) {
			t.Errorf("no %q in %v", want, listings[0])
		}
	}
}
