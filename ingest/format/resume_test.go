package format

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// savings gives the ways in which the same lines may be saved.
func savings(t testing.TB, clean string) map[string]string {
	t.Helper()
	utf16 := func(order unicode.Endianness, s string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	crlf, nuls := strings.ReplaceAll(clean, "\n", "\r\n"), strings.Repeat("\x00", 20)
	return map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE": utf16(unicode.LittleEndian, crlf), "UTF-16BE": utf16(unicode.BigEndian, clean),
		"spaces": strings.ReplaceAll(clean, "\n", " \t\n  "), "joined": strings.ReplaceAll(clean, "\n", "\n\ufeff"),
		"NULs": nuls + strings.ReplaceAll(clean, "\n", "\n"+nuls), "DOS": crlf + "\x1a",
		"gzip": gzipped(t, clean), "gzip of UTF-16": gzipped(t, utf16(unicode.LittleEndian, crlf)),
	}
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	if _, err := io.WriteString(w, content); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return packed.String()
}

var fixtures = []string{"native.jsonl", "semafor.txt", "plain.txt"}

func TestSavedAnyWayReadsTheSame(t *testing.T) {
	for _, name := range fixtures {
		want, _ := read(t, fixture(t, name))
		for way, content := range savings(t, fixture(t, name)) {
			got, _ := read(t, content)
			equal(t, name+" "+way, got, want)
		}
	}
}

// TestGrowingByteByByte reads a file again after each byte that is written to it.
func TestGrowingByteByByte(t *testing.T) {
	for _, name := range []string{"native.jsonl", "plain.txt"} {
		want, _ := read(t, fixture(t, name))
		for way, content := range savings(t, fixture(t, name)) {
			var got []Record
			var at Position
			for size := range len(content) + 1 {
				records, end, err := readFrom(content[:size], at)
				if err != nil {
					t.Fatalf("%s %s at %d bytes: %v", name, way, size, err)
				}
				for _, record := range records {
					if !record.Open {
						got = append(got, record)
					} else if record.Number != len(got)+1 || record.Reason != "" && !record.Unfinished {
						t.Fatalf("%s %s at %d bytes: %+v", name, way, size, record)
					}
				}
				at = end
			}
			equal(t, name+" "+way, got, want)
		}
	}
}

func TestOpenLines(t *testing.T) {
	type state struct{ Rejected, Unfinished bool }
	for content, want := range map[string]state{
		`{"text":"a"}`: {}, "hello": {}, `{"text":"a"}` + strings.Repeat("\x00", 2*maxLine): {},
		`{`: {true, true}, `{"text":"a","id":1`: {true, true}, `{"text":"\u00`: {true, true}, `{"text":nu`: {true, true},
		`{"frames":[{"target":{"name":"F"`: {true, true}, "caf\xc3": {true, true},
		`{"text":1}`: {true, false}, `{"text"x`: {true, false},
	} {
		records, end := read(t, content)
		if len(records) != 1 || !records[0].Open || end != (Position{}) {
			t.Fatalf("%.40q gave %+v and %+v", content, records, end)
		}
		equal(t, content, state{records[0].Reason != "", records[0].Unfinished}, want)
	}
}

func TestEmptyFiles(t *testing.T) {
	for _, content := range []string{"", " \r\n\n", "\ufeff", "\xff\xfe", "\x00\x00\x00"} {
		if records, end := read(t, content); len(records) != 0 || end != (Position{}) {
			t.Errorf("%q gave %+v and %+v", content, records, end)
		}
	}
}

func TestRecordAfterAHoleIsRead(t *testing.T) {
	records, _ := read(t, `{"text":"a"}`+"\n"+`{"text":"lo`+strings.Repeat("\x00", 3*headSize)+`{"text":"b"}`+"\n")
	equal(t, "records", texts(records), []string{"a", "!", "b"})
}

func TestSumHidesWhatIsMasked(t *testing.T) {
	sum := func(line string) uint64 { return readOne(t, line).Sum }
	for _, pattern := range []string{`{"text":"ring N"}`, `{"text":"ring N",`, `{"text":"ring N","id":[]}`} {
		with := func(n string) uint64 { return sum(strings.Replace(pattern, "N", n, 1)) }
		if with("5550104477") != with("5550109999") || with("12") == with("13") {
			t.Errorf("%s: the sum must depend on all but the masked digits", pattern)
		}
	}
}

func TestPipe(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	const lines = 10_000
	go func() {
		defer w.Close()
		_, _ = io.Copy(w, strings.NewReader(strings.Repeat(`{"text":"a"}`+"\n", lines)))
	}()
	records, _, err := readAll(r, Position{})
	if err != nil || !slices.Equal(texts(records), slices.Repeat([]string{"a"}, lines)) {
		t.Errorf("read %d records: %v", len(records), err)
	}
}

func TestReadErrorIsNotAnEnd(t *testing.T) {
	failure := errors.New("disk failed")
	for _, lines := range []int{1, headSize / 8} {
		file := io.MultiReader(strings.NewReader(strings.Repeat("thai food\n", lines)+"half"), iotest.ErrReader(failure))
		records, _, err := readAll(file, Position{})
		if !errors.Is(err, failure) || slices.Contains(texts(records), "half") {
			t.Errorf("read %d records: %v", len(records), err)
		}
	}
}

func TestEndlessLineTakesBoundedMemory(t *testing.T) {
	parts := []io.Reader{strings.NewReader(`{"text":"`)}
	megabyte := strings.Repeat("a", 1<<20)
	for range 100 {
		parts = append(parts, strings.NewReader(megabyte))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	records, _, err := readAll(io.MultiReader(append(parts, strings.NewReader("\n"+`{"text":"b"}`))...), Position{})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err != nil || allocated > 10*maxLine {
		t.Errorf("allocated %d bytes: %v", allocated, err)
	}
	equal(t, "records", texts(records), []string{"!", "b"})
}
