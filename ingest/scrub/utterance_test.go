package scrub

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"slotd/speech"
)

func checkUtterance(t *testing.T, u, want speech.Utterance) {
	t.Helper()
	if !Utterance(&u) {
		t.Error("nothing was masked")
	}
	if diff := cmp.Diff(want, u); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if Utterance(&u) || !cmp.Equal(want, u) {
		t.Errorf("scrubbing again gave %+v", u)
	}
}

func frames(fillers string) (list []speech.Frame) {
	for filler := range strings.SplitSeq(fillers, "|") {
		list = append(list, speech.Frame{Name: "F", Filler: filler})
	}
	return list
}

func nbest(texts ...string) (list []speech.Hypothesis) {
	for _, text := range texts {
		list = append(list, speech.Hypothesis{Text: text})
	}
	return list
}

func slots(values ...string) *speech.Reading {
	var reading speech.Reading
	for _, value := range values {
		reading.Slots = append(reading.Slots, speech.SlotValue{Slot: "s", Value: value})
	}
	return &reading
}

func TestEveryFieldIsScrubbed(t *testing.T) {
	build := func(s, filler string) speech.Utterance {
		return speech.Utterance{
			Call: "5551234567", ID: "5551234567", Text: s, Prompt: s, NBest: nbest(s),
			Frames:     []speech.Frame{{Name: s, Filler: filler, Elements: []speech.Element{{Name: s, Text: s}}}},
			Understood: &speech.Reading{Intent: s, Slots: []speech.SlotValue{{Slot: s, Value: s}}},
		}
	}
	checkUtterance(t, build("Ring  555 1234", "Ring  555 1234"), build("Ring [number]", "ring [number]"))
}

func TestNormalisingIsNotMasking(t *testing.T) {
	u := speech.Utterance{Text: " Thai  food", Frames: frames("Thai")}
	if Utterance(&u) || u.Text != "Thai food" || u.Frames[0].Filler != "thai" {
		t.Errorf("got %+v", u)
	}
}

func TestFramesOnEachDigit(t *testing.T) {
	checkUtterance(t, speech.Utterance{
		Text:   "ring double five two forty one nine hundred and book for two people",
		Frames: frames("ring|double|five|two|forty|one|nine|hundred|book|two|people"),
	}, speech.Utterance{
		Text:   "ring [number] and book for two people",
		Frames: frames("ring|" + strings.Repeat("[number]|", 7) + "book|two|people"),
	})
}

func TestFillerThatTheTextShowsIsKept(t *testing.T) {
	checkUtterance(t,
		speech.Utterance{Text: "for two on five five five two one two one", Frames: frames("two")},
		speech.Utterance{Text: "for two on [number]", Frames: frames("two")})
}

func TestElementsCutFromASecret(t *testing.T) {
	build := func(text, a, b, c string) speech.Utterance {
		return speech.Utterance{Text: text, Frames: []speech.Frame{{Name: "F", Filler: "card",
			Elements: []speech.Element{{Text: a}, {Text: b}, {Text: c}}}}}
	}
	checkUtterance(t,
		build("2 seats on card 4012 8888 2 1881", "card 4012", "2 1881", "2 seats"),
		build("2 seats on card [number]", "card [number]", "[number]", "2 seats"))
}

func TestHypothesesThatMishearASecret(t *testing.T) {
	checkUtterance(t, speech.Utterance{
		Text: "five five five one two three",
		NBest: nbest("five five five one two three", "five five five one two three four",
			"five five five wander three four", "nine nine nine won't two tree four", "a table for two at 7:30"),
	}, speech.Utterance{
		Text:  "[number]",
		NBest: nbest("[number]", "[number]", "[number] wander [number]", "nine nine nine won't [number] tree [number]", "a table for two at 7:30"),
	})
	checkUtterance(t,
		speech.Utterance{Text: "it is jo dot bloggs at example dot com", NBest: nbest("it is jo bloggs that example calm")},
		speech.Utterance{Text: "it is [email]", NBest: nbest("it is [email] that [email] calm")})
}

func TestSlotValuesThatArePieces(t *testing.T) {
	checkUtterance(t, speech.Utterance{
		Text:       "for two at 7:30 on five five five one two three oh, I am jo dot bloggs at example dot com",
		Understood: slots("555", "1230", "555129", "2", "19:30", "Bloggs", "jobloggs", "thai"),
	}, speech.Utterance{
		Text:       "for two at 7:30 on [number], I am [email]",
		Understood: slots("[number]", "[number]", "[number]", "2", "19:30", "[email]", "[email]", "thai"),
	})
}

func TestSecretInThePrompt(t *testing.T) {
	checkUtterance(t,
		speech.Utterance{Prompt: "Is it 555 123 4567?", Text: "yes 4567, for 5 at 1230", Understood: slots("5", "4567")},
		speech.Utterance{Prompt: "Is it [number]?", Text: "yes [number], for 5 at 1230", Understood: slots("5", "[number]")})
	checkUtterance(t,
		speech.Utterance{Prompt: "The card ending 1881?", Text: "4012 8888 8888 1881 for flight 8888"},
		speech.Utterance{Prompt: "The card ending [number]?", Text: "[number] for flight 8888"})
}
