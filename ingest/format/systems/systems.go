// Package systems reads the JSON that bots, recognisers and parsers write, a file for each.
//
// To add one, write a Shape and list it in Shapes.
package systems

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// The formats.
const (
	Rasa        = "rasa"
	Lex         = "lex"
	DSTC2       = "dstc2"
	Whisper     = "whisper"
	Vosk        = "vosk"
	Transcribe  = "transcribe"
	Transformer = "frame-semantic-transformer"
)

// A Shape is one kind of JSON object.
type Shape struct {
	Format string
	Fits   func(Object) bool
	Read   func(Object, *dialogue.Log)
}

// Shapes lists the shapes. An object has the first that fits.
var Shapes = [...]Shape{
	{Rasa, isRasaTracker, readRasaTracker},
	{Rasa, isRasaEvent, readRasaEvent},
	{Lex, isLex, readLex},
	{DSTC2, isDSTC2Log, readDSTC2Log},
	{DSTC2, isDSTC2Labels, readDSTC2Labels},
	{Transcribe, isTranscribe, readTranscribe},
	{Whisper, isWhisper, readWhisper},
	{Vosk, isVoskTranscript, readVoskTranscript},
	{Vosk, isVoskResult, readVoskResult},
	{Transformer, isTransformer, readTransformer},
}

// IsTelltale reports whether a key may show that an object with a "text" has one of the Shapes.
func IsTelltale(key []byte) bool {
	switch string(key) {
	case "event", "events", "sessionId", "session-id", "results", "segments", "monologues", "result", "alternatives", "partial", "sentence":
		return true
	}
	return false
}

// mostMembers is how many of an object's members are looked at.
const mostMembers = 1_000

// An Object is the members of a valid JSON object, but for those that are null.
type Object struct {
	Keys   []string
	Values []gjson.Result
}

// ObjectOf gives no members for any value but an object.
func ObjectOf(value gjson.Result) (o Object) {
	if value.IsObject() {
		for key, member := range value.ForEach {
			if member.Type != gjson.Null {
				o.Keys, o.Values = append(o.Keys, key.Str), append(o.Values, member)
			}
			if len(o.Keys) == mostMembers {
				break
			}
		}
	}
	return o
}

// Get gives the last member of that name.
func (o Object) Get(key string) gjson.Result {
	for i := len(o.Keys) - 1; i >= 0; i-- {
		if o.Keys[i] == key {
			return o.Values[i]
		}
	}
	return gjson.Result{}
}

// Has reports whether there is a member of that name.
func (o Object) Has(key string) bool { return o.Get(key).Exists() }

// Scalar gives a string's text, a number or truth value as written, and otherwise
// nothing. It is a copy, so that a kept word does not keep its whole document.
func Scalar(value gjson.Result) string {
	switch value.Type {
	case gjson.String:
		return strings.Clone(value.Str)
	case gjson.Number, gjson.True, gjson.False:
		return strings.Clone(value.Raw)
	}
	return ""
}

// Each yields the entries of a list, and nothing for any other value.
func Each(list gjson.Result) func(yield func(gjson.Result) bool) {
	return func(yield func(gjson.Result) bool) {
		if list.IsArray() {
			list.ForEach(func(_, entry gjson.Result) bool { return entry.Type == gjson.Null || yield(entry) })
		}
	}
}

// number reads a finite number, which may be in quotes.
func number(value gjson.Result) (n float64, ok bool) {
	n, err := strconv.ParseFloat(Scalar(value), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// hypotheses reads an n-best list, given the keys of each entry's words and score.
func hypotheses(list gjson.Result, textKey, scoreKey string) (nbest []speech.Hypothesis) {
	for entry := range Each(list) {
		score, scored := number(entry.Get(scoreKey))
		nbest = append(nbest, speech.Hypothesis{Text: Scalar(entry.Get(textKey)), Score: score, Scored: scored})
		if len(nbest) > mostMembers {
			break // it will be rejected
		}
	}
	return nbest
}

// mustBeText gives the fault of a member that should hold words.
func mustBeText(key string, value gjson.Result) error {
	if value.Type == gjson.String || value.Type == gjson.Number {
		return nil
	}
	return fmt.Errorf("%q must be a string", key)
}
