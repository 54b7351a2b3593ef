package mapped

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestFileComesBackWholeOrNotAtAll(t *testing.T) {
	path, sections := filepath.Join(t.TempDir(), "file"), [][]byte{[]byte("first"), {}, bytes.Repeat([]byte{7}, alignment)}
	if err := Write(path, "test 1", "meta", sections...); err != nil {
		t.Fatal(err)
	}
	abandoned, err := Create[string](path, "test 1")
	if err != nil || abandoned.Close() != nil {
		t.Fatal(err)
	}
	file, err := Open[string](path, "test 1", Full)
	if err != nil || file.Meta != "meta" || !reflect.DeepEqual(file.Sections, sections) || file.Checksum != Checksum(sections...) {
		t.Fatalf("got %+v, %v", file, err)
	}
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Open[string](path, "test 2", Quick); !errors.Is(err, ErrVersion) {
		t.Errorf("in another format, got %v", err)
	}
	data, _ := os.ReadFile(path)
	for size := range data {
		if err := os.WriteFile(path, data[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Open[string](path, "test 1", Quick); !errors.Is(err, ErrDamaged) {
			t.Fatalf("cut to %d bytes, got %v", size, err)
		}
	}
}

func TestMemoryKeepsWhatWasWrittenAsItGrows(t *testing.T) {
	var m Memory
	var want []byte
	for i := range 300 {
		part := bytes.Repeat([]byte{byte(i)}, i)
		if _, err := m.Write(part); err != nil {
			t.Fatal(err)
		}
		want = append(want, part...)
	}
	if !bytes.Equal(m.Bytes(), want) {
		t.Error("the content changed")
	}
	if err := errors.Join(m.Close(), m.Close()); err != nil {
		t.Error(err)
	}
}
