package systems

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
	"slotd/speech"
)

const (
	// longestWord bounds the search for a trigger's end, in characters.
	longestWord = 100
	// A record may have no more, so one that has is rejected.
	mostFrames   = 5_000
	mostElements = 20_000
)

// isTransformer knows a result of frame-semantic-transformer, written out as JSON.
func isTransformer(o Object) bool {
	return o.Get("sentence").Type == gjson.String && o.Get("frames").IsArray() && !o.Has("text") && !o.Has("tokens")
}

func readTransformer(o Object, log *dialogue.Log) {
	var turn dialogue.Turn
	turn.Text, turn.Parsed = Scalar(o.Get("sentence")), true
	turn.Call, turn.ID, turn.Prompt = Scalar(o.Get("call")), Scalar(o.Get("id")), Scalar(o.Get("prompt"))
	turn.Time, turn.Fault = when.Parse(Scalar(o.Get("time")), log.Order)
	type located struct {
		speech.Frame
		at int64
	}
	var frames []located
	elements := 0
	sentence := []rune(turn.Text) // a location counts as Python does
	for value := range OnePast(mostFrames, o.Get("frames")) {
		f := ObjectOf(value)
		frame := located{Name: Scalar(f.Get("name")), Elements: transformerElements(f)}
		if location := f.Get("trigger_location"); location.Exists() {
			if frame.at = location.Int(); frame.at < 0 || frame.at >= int64(len(sentence)) {
				turn.Fault = errors.New(`a "trigger_location" lies outside the sentence`)
				break
			}
			frame.Filler = firstWord(sentence[frame.at:])
		}
		if frames, elements = append(frames, frame), elements+len(frame.Elements); elements > mostElements {
			break
		}
	}
	slices.SortStableFunc(frames, func(a, b located) int { return cmp.Compare(a.at, b.at) })
	for _, frame := range frames {
		turn.Frames = append(turn.Frames, frame.Frame)
	}
	log.Add(turn)
}

func transformerElements(frame Object) (elements []speech.Element) {
	for _, key := range [...]string{"frame_elements", "elements"} {
		for element := range OnePast(mostElements, frame.Get(key)) {
			if name := Scalar(element.Get("name")); name != "" {
				elements = append(elements, speech.Element{Name: name, Text: Scalar(element.Get("text"))})
			}
		}
	}
	return elements
}

// firstWord keeps the marks within "drop-off", "can't" and "7:30", and drops a possessive.
func firstWord(text []rune) string {
	word, _, _ := strings.Cut(strings.TrimSpace(string(text[:min(len(text), longestWord)])), " ")
	isEdge := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) }
	word = strings.TrimLeftFunc(word, isEdge)
	for i, r := range word {
		inNumber := strings.ContainsRune(".,:", r) && i > 0 && unicode.IsDigit(rune(word[i-1]))
		if isEdge(r) && !inNumber && !strings.ContainsRune("-'’", r) {
			word = word[:i]
			break
		}
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimRightFunc(word, isEdge), "'s"), "’s")
}
