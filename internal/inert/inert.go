// Package inert keeps text from steering a terminal, or from reordering what stands around it.
package inert

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// Steers reports whether a character can steer a terminal, break a line or turn it round.
func Steers(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == '\ufeff' || r == 0xfffe || r == 0xffff
}

// Line replaces each character that Steers by U+FFFD.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if Steers(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Lines is Line for each line of a text.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// JSON gives a value as JSON on one line, with each character that Steers escaped.
func JSON[T any](value T) (string, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	text := strings.TrimSuffix(encoded.String(), "\n")
	if !strings.ContainsFunc(text, Steers) {
		return text, nil
	}
	var escaped strings.Builder
	for _, r := range text {
		if Steers(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String(), nil
}
