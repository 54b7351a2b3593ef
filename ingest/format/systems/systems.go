// Package systems reads the JSON that bots, recognisers and parsers write, a file for each.
//
// To add one, write a Shape and list it in shapes.
package systems

import (
	"slices"

	"slotd/ingest/format/dialogue"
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
	if worded && slices.ContainsFunc(o, isOnlyNative) {
		return nil
	}
	for i := range shapes {
		if shape := &shapes[i]; (shape.worded || !worded) && allowed(shape.Format) && shape.fits(o) {
			return shape
		}
	}
	return nil
}

func isOnlyNative(m Member) bool {
	return m.Key == "call" || m.Key == "nbest" || m.Key == "prompt" || m.Key == "frames" || m.Key == "understood"
}

// IsTelltale reports whether a key may show that an object with a "text" has a Shape.
func IsTelltale(key []byte) bool {
	return string(key) == "event" || string(key) == "segments" || string(key) == "result"
}
