package format

import (
	"path/filepath"
	"testing"

	"slotd/speech"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	return contentOf(t, filepath.Join("testdata", name))
}

func TestSemafor(t *testing.T) {
	frame := func(name, filler string, elements ...string) speech.Frame {
		f := speech.Frame{Name: name, Filler: filler}
		for i := 0; i < len(elements); i += 2 {
			f.Elements = append(f.Elements, speech.Element{Name: elements[i], Text: elements[i+1]})
		}
		return f
	}
	parsed := func(text string, frames ...speech.Frame) speech.Utterance {
		return speech.Utterance{Text: text, Parsed: true, Frames: frames}
	}
	records, end := read(t, fixture(t, "semafor.txt"))
	var got []speech.Utterance
	for _, record := range records {
		got = append(got, record.Utterance)
		equal(t, "rejected", record.Reason != "", record.Number == 3)
	}
	equal(t, "format", end.Format, Semafor)
	equal(t, "utterances", got, []speech.Utterance{
		parsed("I can't find the Thai place (near the post office).",
			frame("Capability", "can", "Entity", "I", "Event", "n't find"),
			frame("Origin", "thai", "Origin", "Thai"), frame("Buildings", "post office")),
		parsed(`"Okay", I'm gonna go, I cannot stay!`),
		{},
		parsed("Ring [number] for 2", frame("Cardinal_numbers", "[number]", "Number", "[number]"),
			frame("Cardinal_numbers", "[number]"), frame("Cardinal_numbers", "2")),
		parsed("We wanna pay $5", frame("Desiring", "want", "Event", "pay $5")),
		parsed("Soup and/or bread", frame("Food", "soup", "Food", "Soup")),
		{Call: "7", Parsed: true},
	})
}
