package format

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/dialogue"
	"slotd/ingest/format/systems"
	"slotd/ingest/format/when"
)

// A wrapping is what an object holds in place of words of its own.
type wrapping struct {
	content gjson.Result // a list of records, or a record, perhaps as a string
	batch   bool         // CloudWatch's: a slice of a log, in which a call may go on from the last
}

// wrapped finds the records within an export's envelope, a call with its turns,
// a batch from CloudWatch or a row of Rasa's SQL store.
func wrapped(o systems.Object) *wrapping {
	if o.HasWords() {
		return nil
	}
	for _, m := range o {
		if m.Raw[0] != '[' && m.Raw[0] != '{' && !strings.HasPrefix(m.Raw, `"{`) {
			continue
		}
		switch value := m.Value(); headingKey(m.Key) {
		case "logevents":
			if value.IsArray() {
				return &wrapping{value, true}
			}
		case "events":
			if value.Get("0.message").Exists() || value.IsArray() && (o.Has("searchedLogStreams") || o.Has("nextForwardToken")) {
				return &wrapping{value, true}
			}
		case "message", "data":
			if holdsEntry(value) {
				return &wrapping{content: value}
			}
			fallthrough
		case "turns", "utterances", "messages", "transcript", "transcription", "dialogue", "dialog", "conversation",
			"calls", "conversations", "dialogues", "sessions", "records", "rows", "results", "items", "sentences":
			if value.IsArray() && value.Get("0").IsObject() {
				return &wrapping{content: value}
			}
		}
	}
	return nil
}

// holdsEntry reports whether a member is an entry of a bot's log, or a string with one.
func holdsEntry(value gjson.Result) bool {
	if value.Type == gjson.String && strings.HasPrefix(value.Str, "{") {
		value = gjson.Parse(value.Str)
	}
	return value.IsObject() && (value.Get("event").Exists() || value.Get("sessionId").Exists())
}

func (v *visit) takeWrapped(o systems.Object, w *wrapping, call string) (format string) {
	v.depth, v.unwrapped = v.depth+1, v.unwrapped+1
	defer func() { v.depth-- }()
	if at := v.options.findColumns(keysOf(o), nil).at[callField]; at >= 0 {
		call = cmp.Or(systems.Scalar(o[at].Value()), call)
	}
	switch {
	case w.batch:
		return v.takeBatch(o, w.content)
	case !w.content.IsArray():
		return v.takeEmbedded(w.content, call)
	}
	first := len(v.log.Turns)
	v.log.Apart(func() {
		for record := range systems.Each(w.content) {
			if format = cmp.Or(format, v.take(record, call)); len(v.log.Turns) > dialogue.MaxTurns || v.glance && format != "" {
				break
			}
		}
	})
	if format == "" { // it was some other list after all
		v.log.Turns = v.log.Turns[:first]
		v.log.Reject(errOtherShape)
	}
	return format
}

// takeEmbedded reads a record that may have been written into a string.
func (v *visit) takeEmbedded(record gjson.Result, call string) (format string) {
	if record.Type == gjson.String {
		var err error
		if record, err = v.cursor.parse([]byte(strings.TrimSpace(record.Str))); err != nil {
			v.log.Reject(err)
			return ""
		}
	}
	return v.take(record, call)
}

// takeBatch reads CloudWatch's events in order of time, since it lists them stream by stream.
func (v *visit) takeBatch(o systems.Object, events gjson.Result) (format string) {
	type event struct {
		message gjson.Result
		time    time.Time
	}
	var batch []event
	others := 0
	for e := range systems.OnePast(dialogue.MaxTurns, events) {
		message := e.Get("message")
		if text := strings.TrimSpace(message.String()); strings.HasPrefix(text, "{") {
			t, _ := when.Parse(systems.Scalar(gjson.Get(text, "timestamp")), "") // the entry's reader reports a bad one
			batch = append(batch, event{message, t})
		} else {
			others++
		}
	}
	if len(batch)+others > dialogue.MaxTurns {
		v.log.Reject(dialogue.ErrTooManyTurns)
		return systems.Lex
	}
	if len(batch) == 0 && others > 0 && o.Get("messageType").Str != "CONTROL_MESSAGE" {
		v.log.Reject(errOtherShape)
		return ""
	}
	slices.SortStableFunc(batch, func(a, b event) int { return a.time.Compare(b.time) })
	for _, e := range batch {
		format = cmp.Or(format, v.takeEmbedded(e.message, ""))
	}
	if len(batch) == 0 {
		return systems.Lex
	}
	return format
}
