package format

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"slotd/speech"
)

// readFrom reads all the records that follow a position.
func readFrom(content string, from Position) ([]Record, Position, error) {
	return readAll(strings.NewReader(content), from)
}

func readAll(file io.Reader, from Position) ([]Record, Position, error) {
	return readWith(Options{}, file, from)
}

func readWith(o Options, file io.Reader, from Position) (records []Record, end Position, err error) {
	reader, err := o.NewReader(file, from)
	if err != nil {
		return nil, from, err
	}
	for {
		record, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return records, reader.Position(), nil
		} else if err != nil {
			return records, reader.Position(), err
		}
		records = append(records, record)
	}
}

func read(t testing.TB, content string) ([]Record, Position) {
	t.Helper()
	records, end, err := readFrom(content, Position{})
	if err != nil {
		t.Fatalf("reading %.80q: %v", content, err)
	}
	return records, end
}

// texts gives each record's text, or "!" if it is rejected.
func texts(records []Record) (list []string) {
	for _, record := range records {
		if record.Reason != "" {
			list = append(list, "!")
		} else {
			list = append(list, record.Utterance.Text)
		}
	}
	return list
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%.120q (-want +got):\n%s", what, diff)
	}
}

func TestNumbersLinesAndTheOpenRecord(t *testing.T) {
	content := "\n" + `{"text":"one"}` + "\n\n{bad\n" + `{"text":"call 555 123 4567"}`
	records, end := read(t, content)
	for i := range records {
		records[i].Sum = 0
	}
	equal(t, "records", records, []Record{
		{Number: 1, Line: 2, Utterance: speech.Utterance{Text: "one"}},
		{Number: 2, Line: 4, Reason: "invalid JSON at byte 2 of the line"},
		{Number: 3, Line: 5, Utterance: speech.Utterance{Text: "call [number]"}, Open: true},
	})
	equal(t, "position", end, Position{Format: Native, Offset: 22, Line: 4, Records: 2, Settled: true})

	records, end, err := readFrom(content+"\n", end)
	if err != nil || end.Records != 3 {
		t.Fatalf("resumed to %+v: %v", end, err)
	}
	equal(t, "resumed", texts(records), []string{"call [number]"})
}
