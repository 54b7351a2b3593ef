package format

import (
	"errors"

	"slotd/speech"
)

// errOtherShape is how the reader of one shape of JSON object declines a line.
// If all decline, it is the reason for the rejection.
var errOtherShape = errors.New(`the record has neither a "text" string nor an "nbest" list (keys are in lower case)`)

// shapes are the kinds of object that a line of JSON may hold. Each line is
// judged by itself, so a file may mix them.
var shapes = [...]struct {
	format string
	read   func(*cursor) speech.Utterance
}{
	{Native, readNative},
	{Semafor, readSemafor},
}

func parseJSON(line []byte) (speech.Utterance, error) {
	u, _, err := parseShape(line)
	return u, err
}

// parseShape also names the format that took the line, even if it is faulty.
func parseShape(line []byte) (u speech.Utterance, format string, err error) {
	if line[0] != '{' {
		return u, "", errors.New("the line is not a JSON object")
	}
	c := cursors.Get().(*cursor)
	defer cursors.Put(c)
	for _, shape := range shapes {
		c.reset(line)
		u = shape.read(c)
		if c.err == nil && c.decoder.InputOffset() < int64(len(line)) {
			c.fail(errors.New("more follows the JSON object: write one object a line, with no comma after it"))
		}
		if !errors.Is(c.err, errOtherShape) {
			return u, shape.format, c.err
		}
	}
	return u, "", errOtherShape
}
