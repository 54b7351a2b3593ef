package systems

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/when"
	"slotd/speech"
)

// mostHeld is how many of a session's values are looked at; an intent has at most 100 slots.
const mostHeld = 200

// isLex knows an entry of an Amazon Lex V2 conversation log.
func isLex(o Object) bool {
	return o.Has("sessionId") && (o.Has("inputTranscript") || o.Has("sessionState") || o.Has("responseReason"))
}

func readLex(o Object, log *dialogue.Log) {
	state := ObjectOf(o.Get("sessionState"))
	held := ObjectOf(state.Get("intent"))
	e := &dialogue.Exchange{
		Spoken: o.Has("inputTranscript") && !strings.EqualFold(o.Get("inputMode").Str, "DTMF") &&
			cmp.Or(o.Get("responseReason").Str, "UtteranceResponse") == "UtteranceResponse",
		Reply:   lexReply(o.Get("messages")),
		Elicits: Scalar(state.Get("dialogAction").Get("slotToElicit")),
		State:   lexState(held.Get("slots")),
	}
	e.Call, e.ID, e.Text = Scalar(o.Get("sessionId")), Scalar(o.Get("requestId")), Scalar(o.Get("inputTranscript"))
	e.Time, e.Fault = when.Parse(Scalar(o.Get("timestamp")), log.Order)
	if e.ID == "" {
		e.ID = Scalar(o.Get("timestamp"))
	}
	if e.Spoken {
		e.Fault = cmp.Or(e.Fault, mustBeText("inputTranscript", o.Get("inputTranscript")))
	}
	e.NBest = hypotheses(o.Get("transcriptions"), "transcription", "transcriptionConfidence")
	dialogue.Rank(e.NBest)
	intent := Scalar(held.Get("name"))
	if intent != "" || o.Has("missedUtterance") {
		e.Understood = &speech.Reading{Intent: intent, Missed: o.Get("missedUtterance").Bool() || intent == "FallbackIntent"}
	}
	log.Exchange(e)
}

// lexReply leaves out cards and custom payloads, which nobody hears.
func lexReply(messages gjson.Result) string {
	var said []string
	for value := range OnePast(mostMembers, messages) {
		message := ObjectOf(value)
		if kind := message.Get("contentType").Str; kind != "CustomPayload" && kind != "ImageResponseCard" {
			said = append(said, withoutSSML(Scalar(message.Get("content"))))
		}
	}
	return strings.Join(said, " ")
}

func lexState(slots gjson.Result) (state []dialogue.Held) {
	hold := func(name string, value gjson.Result) {
		words := Scalar(value.Get("originalValue"))
		meaning := cmp.Or(Scalar(value.Get("interpretedValue")), words)
		if meaning != "" && len(state) < mostHeld {
			state = append(state, dialogue.Held{Slot: strings.Clone(name), Value: meaning, Words: cmp.Or(words, meaning)})
		}
	}
	for _, slot := range ObjectOf(slots) {
		filled := ObjectOf(slot.Value())
		if !filled.Get("values").Get("0").Exists() {
			hold(slot.Key, filled.Get("value"))
		}
		for one := range OnePast(mostHeld, filled.Get("values")) {
			hold(slot.Key, one.Get("value"))
		}
	}
	// Lex writes them in no fixed order.
	slices.SortStableFunc(state, func(a, b dialogue.Held) int { return cmp.Compare(a.Slot, b.Slot) })
	return state
}

var ssml = sync.OnceValues(func() (pause, tag *regexp.Regexp) {
	return regexp.MustCompile(`<(break\b[^<>]*|/?[ps])>`), regexp.MustCompile(`<[^<>]*>`)
})

// withoutSSML gives the words of a message that may be marked up for a synthesiser.
func withoutSSML(message string) string {
	if !strings.Contains(message, "<speak") {
		return message
	}
	pause, tag := ssml()
	return html.UnescapeString(tag.ReplaceAllLiteralString(pause.ReplaceAllLiteralString(message, " "), ""))
}
