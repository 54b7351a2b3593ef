package format

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonDocument refuses JSON that is not an object a line.
func jsonDocument(s *sample) string {
	const (
		array    = "looks like a JSON array: write one object a line, for example with jq -c '.[]'"
		indented = `looks like indented JSON: write one object a line, each with a "text", for example with jq -c`
	)
	first := s.lines[0]
	switch {
	case first[0] == '[':
		if end, valid := firstValue(trim(s.head)); valid && (end > len(first) || len(s.lines) == 1) {
			return array
		}
	case first[0] == '{' && len(s.lines) > 1 && (s.lines[1][0] != '{' || first[len(first)-1] == '['):
		if len(first) == 1 && s.lines[1][0] == '"' {
			return indented
		}
		if end, valid := firstValue(trim(s.head)); valid && end > len(first) {
			return indented
		}
	}
	return ""
}

// firstValue finds the end of the JSON value that text begins with. One that is
// cut short is valid, and ends where text does.
func firstValue(text []byte) (end int, valid bool) {
	value, err := jsontext.NewDecoder(bytes.NewBuffer(text),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)).ReadValue()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(text), true
	}
	return len(value), err == nil
}

// foreignJSON refuses logs that have a "text" which is not one turn of a caller.
func foreignJSON(s *sample) string {
	first := s.lines[0]
	switch {
	case hasKeys(first, "event", "timestamp") &&
		(hasKeys(first, "parse_data") || hasKeys(first, "policy") || hasKeys(first, "sender_id")):
		return `looks like a Rasa event stream, which mixes the bot's turns with the caller's: keep the "user" events, as {"call", "text"}`
	case hasKeys(first, "segments", "language", "text") && bytes.Contains(first, []byte(`"no_speech_prob"`)):
		return "looks like a Whisper transcript of a whole recording: write a segment a line, for example with jq -c '.segments[] | {text}'"
	}
	return ""
}

// hasKeys reports whether line is an object with all the given keys.
func hasKeys(line []byte, keys ...string) bool {
	if line[0] != '{' || !bytes.Contains(line, []byte(keys[0])) {
		return false
	}
	c := cursors.Get().(*cursor)
	defer cursors.Put(c)
	c.reset(line)
	found := 0
	for key := range c.object("the record") {
		for i, wanted := range keys {
			if string(key) == wanted {
				found |= 1 << i
			}
		}
		c.value()
	}
	return found == 1<<len(keys)-1
}

// speechlessJSON refuses many lines of JSON of which none is even meant as a record.
func speechlessJSON(s *sample) string {
	if s.most(aFewLines+1, func(line []byte) bool {
		return !bytes.Contains(line, []byte(`"text"`)) && !bytes.Contains(line, []byte(`"nbest"`)) &&
			!bytes.Contains(line, []byte(`"frames"`))
	}) {
		return `looks like JSON lines of another kind, since they have neither "text" nor "nbest": put the caller's words under "text"`
	}
	return ""
}
