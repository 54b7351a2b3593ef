package systems

import (
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
)

// Whisper's own thresholds for a segment that is silence, or a loop of repeated words.
const (
	silenceAbove = 0.6
	unsureBelow  = -1.0
	loopAbove    = 2.4
)

// isWhisper also knows the output of its relatives, some of which name speakers.
func isWhisper(o Object) bool {
	segments := whisperSegments(o)
	first := segments.Get("0")
	return first.Get("text").Exists() && (first.Get("start").Exists() || first.Get("timestamps").Exists()) ||
		segments.IsArray() && !first.Exists() && o.Has("language") && strings.TrimSpace(o.Get("text").Str) == ""
}

func whisperSegments(o Object) gjson.Result {
	if o.Has("segments") {
		return o.Get("segments")
	}
	return o.Get("transcription") // as whisper.cpp has it
}

func readWhisper(o Object, log *dialogue.Log) {
	var segments []dialogue.Segment
	for value := range OnePast(dialogue.MaxTurns, whisperSegments(o)) {
		s := ObjectOf(value)
		segment := dialogue.Segment{
			Speaker: Scalar(s.Get("speaker")), Text: Scalar(s.Get("text")),
			ID: Scalar(s.Get("end")) + Scalar(s.Get("avg_logprob")),
		}
		if isImagined(s, segment.Text) {
			segment.Text = ""
		}
		segments = append(segments, segment)
	}
	log.Recording("", segments)
}

// isImagined reports whether Whisper wrote words where there were none. Given
// silence, it often writes what ends the videos that it learned from.
func isImagined(segment Object, text string) bool {
	switch strings.ToLower(strings.Trim(text, " .!")) {
	case "thanks for watching", "thank you for watching", "please subscribe", "subtitles by the amara.org community":
		return true
	}
	return segment.Get("no_speech_prob").Float() > silenceAbove && segment.Get("avg_logprob").Float() < unsureBelow ||
		segment.Get("compression_ratio").Float() > loopAbove && repeats(text)
}

// repeats tells a loop from the sound segments beside it, which share its compression ratio.
func repeats(text string) bool {
	words, distinct := strings.Fields(strings.ToLower(text)), map[string]bool{}
	for _, word := range words {
		distinct[strings.Trim(word, ".,?!")] = true
	}
	return len(words) > 3*len(distinct)
}
