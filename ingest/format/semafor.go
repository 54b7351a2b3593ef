package format

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"slotd/ingest/format/systems"
	"slotd/speech"
)

// A span is a frame's target or one of its elements, as SEMAFOR writes it.
type span struct {
	name       string
	tokens     []string
	start, end float64 // token numbers; the end is exclusive
}

type semaforFrame struct {
	target   span
	elements []speech.Element
}

// isSemafor also knows the line that SEMAFOR's server writes in place of a sentence.
func isSemafor(o systems.Object) bool {
	first := o.Get("frames").Get("0")
	switch {
	case o.Get("text").IsArray() || !o.Has("text") && !o.Has("nbest") && o.Has("tokens"):
		return o.Has("frames") || o.Get("error").Type == gjson.String
	case first.Exists():
		return first.Get("target").IsObject() && !first.Get("frame").Exists()
	}
	return o.Get("error").Type == gjson.String && len(o) == 1
}

// readSemafor reads a sentence as SEMAFOR 3 or one of its forerunners wrote it.
// Keys of the native format that were added to it, such as "call", count too.
func readSemafor(c *cursor) speech.Utterance {
	var (
		r                 nativeRecord
		frames            []semaforFrame
		tokens            []string
		hasTokens, failed bool
	)
	for key := range c.object("the record") {
		switch string(key) {
		case "frames":
			frames, r.Parsed = nil, true
			for range c.list(`"frames"`, maxFrames) {
				frames = append(frames, readSemaforFrame(c))
			}
		case "tokens", "text":
			if c.kind() != '[' {
				r.readKey(c, key)
				continue
			}
			tokens, hasTokens = nil, true
			for range c.list(`"tokens"`, maxTokens) {
				tokens = append(tokens, c.text("a token"))
			}
		case "error":
			failed = c.value().Kind() == '"'
		default:
			r.readKey(c, key)
		}
	}
	switch {
	case failed && !hasTokens:
		c.fail(errParserFailed)
	case !r.Parsed || !hasTokens && len(frames) == 0:
		c.fail(errOtherShape)
	case !hasTokens && !r.hasText:
		c.fail(errors.New(`the parse has neither "tokens" nor "text"`))
	case !r.hasText:
		r.Text = joinPenn(tokens)
	}
	slices.SortStableFunc(frames, func(a, b semaforFrame) int { return cmp.Compare(a.target.start, b.target.start) })
	for _, frame := range frames {
		if words := filler(frame.target, tokens); !hasLostWord(words) {
			r.Frames = append(r.Frames, speech.Frame{Name: frame.target.name, Filler: words, Elements: frame.elements})
		}
	}
	return r.Utterance
}

var errParserFailed = errors.New(`the line holds an "error" in place of a sentence: its parser failed`)

// filler gives a target's words. One that ends in half a contraction, such as the
// "ca" of "ca n't", gets the word that the half stands for.
func filler(target span, sentence []string) string {
	if last := len(target.tokens) - 1; last >= 0 && target.end >= 0 && target.end < float64(len(sentence)) {
		target.tokens[last] = wholeWord(target.tokens[last], sentence[int(target.end)])
	}
	return joinPenn(target.tokens)
}

func readSemaforFrame(c *cursor) (frame semaforFrame) {
	for key := range c.object(`an entry of "frames"`) {
		switch string(key) {
		case "target":
			frame.target = readSpan(c, `"target"`)
		case "annotationSets":
			frame.elements = readBestSet(c)
		case "frame_elements":
			frame.elements = readSemaforElements(c)
		default:
			c.value()
		}
	}
	if frame.target.name == "" || len(frame.target.tokens) == 0 {
		c.fail(errors.New(`each SEMAFOR frame needs a "target" with a name and a text`))
	}
	c.countElements(len(frame.elements))
	return frame
}

// readBestSet gives the elements of the set with the lowest rank. The others are
// rival analyses of the same frame.
func readBestSet(c *cursor) (best []speech.Element) {
	bestRank := math.Inf(1)
	for range c.list(`"annotationSets"`, maxHypotheses) {
		var elements []speech.Element
		rank := 0.0
		for key := range c.object("an annotation set") {
			switch string(key) {
			case "rank":
				rank = c.number(`"rank"`)
			case "frameElements":
				elements = readSemaforElements(c)
			default:
				c.value()
			}
		}
		if rank < bestRank {
			best, bestRank = elements, rank
		}
	}
	return best
}

func readSemaforElements(c *cursor) (elements []speech.Element) {
	for range c.list("a list of frame elements", maxElements) {
		element := readSpan(c, "a frame element")
		elements = append(elements, speech.Element{Name: element.name, Text: joinPenn(element.tokens)})
	}
	return elements
}

// readSpan reads a named span, whose place and text are in "spans" or, in the
// earlier shapes, beside its name.
func readSpan(c *cursor, what string) (s span) {
	for key := range c.object(what) {
		switch string(key) {
		case "name":
			s.name = c.text(`a span's "name"`)
		case "spans":
			for range c.list(`"spans"`, maxTokens) {
				for key := range c.object(`an entry of "spans"`) {
					s.readKey(c, key)
				}
			}
		default:
			s.readKey(c, key)
		}
	}
	return s
}

// readKey adds to the span, which may have several parts ("pick" and "up").
func (s *span) readKey(c *cursor, key []byte) {
	switch string(key) {
	case "start":
		s.start = c.number(`"start"`)
	case "end":
		s.end = c.number(`"end"`)
	case "text":
		for token := range strings.FieldsSeq(c.text(`a span's "text"`)) {
			if len(s.tokens) == maxTokens {
				c.fail(errors.New("a span has more tokens than a sentence may"))
				return
			}
			s.tokens = append(s.tokens, token)
		}
	default:
		c.value()
	}
}
