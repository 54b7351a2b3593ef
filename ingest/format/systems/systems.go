// Package systems reads the JSON that bots, recognisers and parsers write, a file for each.
//
// To add one, write a Shape and list it in shapes.
package systems

import (
	"fmt"
	"math"
	"slices"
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
	Read   func(Object, *dialogue.Log)

	fits   func(Object) bool
	worded bool // it may have a "text" of its own, as a native record does
}

var shapes = [...]Shape{
	{Rasa, readRasaTracker, isRasaTracker, false},
	{Rasa, readRasaEvent, isRasaEvent, true},
	{Lex, readLex, isLex, false},
	{DSTC2, readDSTC2Log, isDSTC2Log, false},
	{DSTC2, readDSTC2Labels, isDSTC2Labels, false},
	{Transcribe, readTranscribe, isTranscribe, false},
	{Whisper, readWhisper, isWhisper, true},
	{Vosk, readVoskTranscript, isVoskTranscript, false},
	{Vosk, readVoskResult, isVoskResult, true},
	{Transformer, readTransformer, isTransformer, false},
}

// ShapeOf gives the first shape of an allowed format that fits, or nil. No other
// key takes a native record for something else, unless it is all that a system writes.
func ShapeOf(o Object, allowed func(format string) bool) *Shape {
	worded := o.HasWords()
	if worded && slices.ContainsFunc(o.Keys, isOnlyNative) {
		return nil
	}
	for i := range shapes {
		if shape := &shapes[i]; (shape.worded || !worded) && allowed(shape.Format) && shape.fits(o) {
			return shape
		}
	}
	return nil
}

func isOnlyNative(key string) bool {
	return key == "call" || key == "nbest" || key == "prompt" || key == "frames" || key == "understood"
}

// IsTelltale reports whether a key may show that an object with a "text" has a Shape.
func IsTelltale(key []byte) bool {
	return string(key) == "event" || string(key) == "segments" || string(key) == "result"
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

// HasWords reports whether the object has what a native record needs.
func (o Object) HasWords() bool { return o.Get("text").Type == gjson.String || o.Has("nbest") }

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
