package systems

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
)

// pause is the silence, in seconds, that ends a phrase.
const pause = 1.0

// isTranscribe knows the result of an Amazon Transcribe job.
func isTranscribe(o Object) bool { return o.Get("results").Get("transcripts").IsArray() }

// A phrase is words of one speaker with no pause or full stop among them. Whole
// phrases are put in order, or two people who talk at once would alternate by the word.
type phrase struct {
	speaker    string
	text       []byte
	start, end gjson.Result
	from, to   float64 // the same, in seconds
}

func readTranscribe(o Object, log *dialogue.Log) {
	results := ObjectOf(o.Get("results"))
	var phrases []phrase
	for channel := range Each(results.Get("channel_labels").Get("channels")) {
		name := Scalar(channel.Get("channel_label"))
		phrases = appendPhrases(phrases, channel.Get("items"), func(string, float64) string { return name })
	}
	slices.SortStableFunc(phrases, func(a, b phrase) int { return cmp.Compare(a.from, b.from) })
	if len(phrases) == 0 {
		phrases = appendPhrases(nil, results.Get("items"), speakerFinder(results.Get("speaker_labels").Get("segments")))
	}
	var segments []dialogue.Segment
	for _, p := range phrases {
		// A job's name can be used again, so a turn's number would not tell it from another recording's.
		segments = append(segments, dialogue.Segment{Speaker: p.speaker, Text: string(p.text), ID: Scalar(p.start) + "-" + Scalar(p.end)})
	}
	if len(segments) == 0 {
		segments = withoutItems(results)
	}
	log.Recording(Scalar(o.Get("jobName")), segments)
}

func appendPhrases(phrases []phrase, items gjson.Result, speakerOf func(label string, from float64) string) []phrase {
	first, stopped := len(phrases), true
	for value := range Each(items) {
		item := ObjectOf(value)
		word := item.Get("alternatives").Get("0.content").String()
		if item.Get("type").Str == "punctuation" {
			if len(phrases) > first {
				last := &phrases[len(phrases)-1]
				last.text, stopped = append(last.text, word...), stopped || strings.ContainsAny(word, ".?!")
			}
			continue
		}
		start := item.Get("start_time")
		from := start.Float()
		speaker := speakerOf(cmp.Or(item.Get("channel_label").Str, item.Get("speaker_label").Str), from)
		if stopped || speaker != phrases[len(phrases)-1].speaker || from-phrases[len(phrases)-1].to >= pause {
			if len(phrases) > dialogue.MaxTurns {
				break
			}
			phrases = append(phrases, phrase{speaker: speaker, start: start, from: from, text: make([]byte, 0, 64)})
		}
		last := &phrases[len(phrases)-1]
		last.text, last.end, stopped = append(append(last.text, ' '), word...), item.Get("end_time"), false
		last.to = last.end.Float()
	}
	return phrases
}

// speakerFinder gives an item's own label, or that of the last segment to have begun by its time.
func speakerFinder(list gjson.Result) func(label string, from float64) string {
	type segment struct {
		start   float64
		speaker string
	}
	var segments []segment
	for s := range OnePast(dialogue.MaxTurns, list) {
		if start, ok := number(s.Get("start_time")); ok {
			segments = append(segments, segment{start, s.Get("speaker_label").Str})
		}
	}
	slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(a.start, b.start) })
	return func(label string, from float64) string {
		if label != "" || len(segments) == 0 {
			return label
		}
		at, exact := slices.BinarySearchFunc(segments, from, func(s segment, start float64) int { return cmp.Compare(s.start, start) })
		if !exact {
			at = max(0, at-1)
		}
		return segments[at].speaker
	}
}

// withoutItems reads a result from which the single words have been stripped.
func withoutItems(results Object) (segments []dialogue.Segment) {
	list := results.Get("audio_segments")
	if !list.Get("0").Exists() {
		list = results.Get("transcripts")
	}
	for value := range OnePast(dialogue.MaxTurns, list) {
		s := ObjectOf(value)
		segment := dialogue.Segment{Speaker: cmp.Or(s.Get("channel_label").Str, s.Get("speaker_label").Str), Text: Scalar(s.Get("transcript"))}
		if s.Has("start_time") {
			segment.ID = Scalar(s.Get("start_time")) + "-" + Scalar(s.Get("end_time"))
		}
		segments = append(segments, segment)
	}
	return segments
}
