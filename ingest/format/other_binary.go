package format

import (
	"bytes"
	"net/http"
	"strings"
	"unicode/utf8"
)

// archiveOrMedia knows a file by its signature. That comes first, since an
// archive may hold lines of speech as they are.
func archiveOrMedia(s *sample) string {
	const tarMagicAt = 257
	switch {
	case bytes.HasPrefix(s.head, []byte("%PDF-")):
		return "looks like a PDF document: save its text with an utterance a line"
	case len(s.head) > tarMagicAt && bytes.HasPrefix(s.head[tarMagicAt:], []byte("ustar")) && s.head[tarMagicAt-1] == 0:
		return "looks like a tar archive: unpack it"
	case !bytes.ContainsFunc(s.head[:min(len(s.head), 32)], isBinary):
		return "" // "BMW dealers" begins as a bitmap does
	}
	switch kind := http.DetectContentType(s.head); {
	case kind == "application/x-gzip":
		return "looks like a file that was gzipped twice: decompress it"
	case kind == "application/zip":
		return "looks like a zip archive or an office document: unpack it, or save it as CSV"
	case strings.HasPrefix(kind, "audio/"), strings.HasPrefix(kind, "video/"), kind == "application/ogg":
		return "looks like a recording: slotd reads a recogniser's transcripts, not audio"
	case strings.HasPrefix(kind, "image/"):
		return "looks like an image, not text"
	}
	return ""
}

// binary refuses a file in which most lines are not text.
func binary(s *sample) string {
	if start := bytes.Trim(s.head[:min(len(s.head), 64)], "\x00"); 3*bytes.Count(start, []byte{0}) > len(start) &&
		!bytes.Contains(start, make([]byte, padding)) && !bytes.ContainsFunc(start, func(r rune) bool { return r != 0 && isBinary(r) }) {
		return "looks like UTF-32, or UTF-16 with no byte-order mark: save it as UTF-8"
	}
	if 2*s.count(isGarbled) <= len(s.lines) {
		return ""
	}
	return "looks like binary data, or text in an old encoding: if it is text, save it as UTF-8"
}

// isGarbled tells binary data from a line of text with a stray byte or a few accents in Latin-1.
func isGarbled(line []byte) bool {
	if endsInsideCharacter(line, false) {
		return false
	}
	controls, invalid := 0, 0
	for rest := line; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if isBinary(r) {
			controls++
		} else if r == utf8.RuneError && size == 1 {
			invalid++
		}
		rest = rest[size:]
	}
	return controls > 0 && 8*(controls+invalid) > len(line) && controls+invalid > 1 || 3*invalid > len(line)
}

// isBinary reports whether r is a control character that text does not use.
func isBinary(r rune) bool { return r < ' ' && (r < '\t' || r > '\r') && r != '\x1b' }
