package format

import (
	"errors"
	"testing"
)

// FuzzReader checks that any file is refused or read, that what is read can be
// written and read again, and that reading can stop at any byte and resume.
func FuzzReader(f *testing.F) {
	for _, name := range fixtures {
		for _, content := range savings(f, fixture(f, name)) {
			f.Add(content, uint(len(content)/2))
		}
	}
	f.Fuzz(func(t *testing.T, content string, cut uint) {
		whole, end, err := readFrom(content, Position{})
		if _, refused := errors.AsType[NotSpeechError](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, record := range whole {
			if record.Reason == "" {
				checkRoundTrip(t, record.Utterance)
			}
		}
		_, at, err := readFrom(content[:cut%uint(len(content)+1)], Position{})
		if err != nil || at.Settled && at.Format != end.Format {
			return // the start alone may be judged otherwise than the whole
		}
		rest, _, err := readFrom(content, at)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "resumed", append(whole[:at.Records:at.Records], rest...), whole)
	})
}

// FuzzJSON spends its time inside one line.
func FuzzJSON(f *testing.F) {
	for _, name := range fixtures[:2] {
		for _, line := range newSample([]byte(fixture(f, name)), true, 0).lines {
			f.Add(string(line[1:]))
		}
	}
	f.Fuzz(func(t *testing.T, members string) {
		records, _, _ := readFrom("{"+members, Position{})
		if len(records) > 0 && records[0].Reason == "" {
			checkRoundTrip(t, records[0].Utterance)
		}
	})
}
