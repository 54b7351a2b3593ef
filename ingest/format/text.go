package format

import (
	"bytes"

	"slotd/ingest/format/dialogue"
)

// readText reads a line of plain text. A line of JSON among such lines is read
// as JSON, so that keys and brackets are never taken for speech.
func (j *objects) readText(e *entry, log *dialogue.Log) {
	switch {
	case resemblesJSON(e.source):
		j.readLine(e, log)
	case isGarbled(e.source):
		log.Reject(errBinaryLine)
	default:
		e.plain = true
		log.Add(dialogue.Turn{Text: string(e.source)})
	}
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
