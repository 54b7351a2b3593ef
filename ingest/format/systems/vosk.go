package systems

import (
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
)

// isVoskResult knows what a recogniser gives as it goes. A final result with
// nothing but its "text" is a native record.
func isVoskResult(o Object) bool {
	if o.Has("call") || o.Has("id") || o.Has("time") || o.Has("prompt") || o.Has("nbest") {
		return false
	}
	return o.Get("partial").Type == gjson.String && !o.Has("text") ||
		o.Has("text") && o.Get("result").Get("0.word").Exists() ||
		!o.Has("text") && o.Get("alternatives").Get("0.text").Exists()
}

func readVoskResult(o Object, log *dialogue.Log) {
	var turn dialogue.Turn
	switch {
	case o.Has("text"):
		turn.Text, turn.Fault = Scalar(o.Get("text")), mustBeText("text", o.Get("text"))
	case o.Has("alternatives"):
		turn.Hear(hypotheses(o.Get("alternatives"), "text", "confidence"))
	default:
		return // a final result will repeat it
	}
	log.Add(turn)
}

// isVoskTranscript knows what the command-line transcriber writes for a whole recording.
func isVoskTranscript(o Object) bool {
	return o.Get("monologues").IsArray() && (o.Has("schemaVersion") || o.Get("monologues").Get("0.terms").Exists())
}

func readVoskTranscript(o Object, log *dialogue.Log) {
	var segments []dialogue.Segment
	for monologue := range OnePast(dialogue.MaxTurns, o.Get("monologues")) {
		var text strings.Builder
		for term := range Each(monologue.Get("terms")) {
			if term.Get("type").Str != "PUNCTUATION" {
				text.WriteByte(' ')
			}
			text.WriteString(Scalar(term.Get("text")))
		}
		speaker := Scalar(monologue.Get("speaker.id"))
		if speaker == "unknown" {
			speaker = ""
		}
		segments = append(segments, dialogue.Segment{Speaker: speaker, Text: text.String(), ID: Scalar(monologue.Get("end"))})
	}
	log.Recording("", segments)
}
