package format

import (
	"encoding/json/jsontext"
	"time"

	"slotd/speech"
)

// AppendNative appends u as a line of the native format, with its newline. If u
// came from a Reader, reading the line gives exactly u again.
func AppendNative(dst []byte, u *speech.Utterance) []byte {
	dst = append(dst, '{')
	dst = appendOptional(dst, "id", u.ID)
	dst = appendOptional(dst, "call", u.Call)
	if !u.Time.IsZero() {
		dst = appendString(dst, "time", u.Time.UTC().Format(time.RFC3339Nano))
	}
	dst = appendString(dst, "text", u.Text)
	dst = appendOptional(dst, "prompt", u.Prompt)
	if len(u.NBest) > 0 {
		dst = appendObjects(dst, "nbest", u.NBest, appendHypothesis)
	}
	if u.Parsed {
		dst = appendObjects(dst, "frames", u.Frames, appendFrame)
	}
	if u.Understood != nil {
		dst = append(appendKey(dst, "understood"), '{')
		dst = append(appendReading(dst, u.Understood), '}')
	}
	return append(dst, '}', '\n')
}

func appendHypothesis(dst []byte, h speech.Hypothesis) []byte {
	dst = appendString(dst, "text", h.Text)
	if h.Scored {
		dst = jsontext.AppendFloat(appendKey(dst, "score"), h.Score, 64)
	}
	return dst
}

func appendFrame(dst []byte, frame speech.Frame) []byte {
	dst = appendString(appendString(dst, "frame", frame.Name), "filler", frame.Filler)
	if len(frame.Elements) == 0 {
		return dst
	}
	return appendObjects(dst, "elements", frame.Elements, func(dst []byte, e speech.Element) []byte {
		return appendString(appendString(dst, "name", e.Name), "text", e.Text)
	})
}

func appendReading(dst []byte, reading *speech.Reading) []byte {
	dst = appendOptional(dst, "intent", reading.Intent)
	if reading.Missed {
		dst = append(appendKey(dst, "missed"), "true"...)
	}
	if len(reading.Slots) == 0 {
		return dst
	}
	return appendObjects(dst, "slots", reading.Slots, func(dst []byte, s speech.SlotValue) []byte {
		return appendString(appendString(dst, "slot", s.Slot), "value", s.Value)
	})
}

func appendObjects[T any](dst []byte, key string, list []T, members func([]byte, T) []byte) []byte {
	dst = append(appendKey(dst, key), '[')
	for i, entry := range list {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(members(append(dst, '{'), entry), '}')
	}
	return append(dst, ']')
}

func appendOptional(dst []byte, key, value string) []byte {
	if value == "" {
		return dst
	}
	return appendString(dst, key, value)
}

func appendString(dst []byte, key, value string) []byte {
	dst, _ = jsontext.AppendQuote(appendKey(dst, key), value) // invalid UTF-8 becomes U+FFFD
	return dst
}

func appendKey(dst []byte, key string) []byte {
	if dst[len(dst)-1] != '{' {
		dst = append(dst, ',')
	}
	return append(append(append(dst, '"'), key...), '"', ':')
}
