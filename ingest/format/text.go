package format

import (
	"bytes"
	"errors"

	"slotd/speech"
)

// parseText reads a line of plain text. A line of JSON among such lines is read
// as JSON, so that keys and brackets are never taken for speech.
func parseText(line []byte) (speech.Utterance, error) {
	if resemblesJSON(line) {
		return parseJSON(line)
	}
	if isGarbled(line) {
		return speech.Utterance{}, errors.New("the line looks like binary data, not text")
	}
	return speech.Utterance{Text: string(line)}, nil
}

// resemblesJSON reports whether line is a JSON object, or the start or the end
// of one. "{laughs} yes" is not.
func resemblesJSON(line []byte) bool {
	if rest, ok := bytes.CutPrefix(line, []byte("{")); ok {
		rest = bytes.TrimSpace(rest)
		if len(rest) == 0 || bytes.IndexByte([]byte(`"'}`), rest[0]) >= 0 {
			return true
		}
	}
	return bytes.HasSuffix(line, []byte(`"}`)) ||
		bytes.Contains(line, []byte(`":`)) && bytes.ContainsAny(line, "{}")
}
