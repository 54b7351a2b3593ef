package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"slotd/ingest/format/dialogue"
	"slotd/speech"
)

// A parse gathers a sentence's frames, which a parser may give in any order and more than once.
type parse struct {
	frames []placedFrame
	seen   map[target]bool
	size   int
	parsed bool // a parser looked for frames
	fault  error
}

type target struct {
	start, end float64
	frame      string
}

type placedFrame struct {
	speech.Frame
	start float64
}

// add keeps the first analysis of a target, which is the best, unless its word was lost.
func (p *parse) add(start, end float64, frame speech.Frame) {
	p.parsed = true
	key := target{start, end, frame.Name}
	if p.seen[key] || hasLostWord(frame.Filler) || p.fault != nil {
		return
	}
	if p.seen == nil {
		p.seen = map[target]bool{}
	}
	p.seen[key], p.frames = true, append(p.frames, placedFrame{frame, start})
	for _, element := range frame.Elements {
		p.size += len(element.Text) + 1
	}
	if p.size += len(frame.Filler); p.size > maxRecord {
		p.fault = errLargeRecord
	} else if len(p.frames) > maxFrames {
		p.fault = fmt.Errorf("the sentence has more frames than the limit of %d", maxFrames)
	}
}

func (p *parse) turn(text string) (turn dialogue.Turn) {
	if turn.Fault = p.fault; p.fault != nil {
		return turn
	}
	turn.Text, turn.Parsed = text, p.parsed
	slices.SortStableFunc(p.frames, func(a, b placedFrame) int { return cmp.Compare(a.start, b.start) })
	for _, frame := range p.frames {
		turn.Frames = append(turn.Frames, frame.Frame)
	}
	return turn
}

// isLost knows what a parser writes for a word outside its vocabulary.
func isLost(word string) bool {
	return strings.EqualFold(strings.TrimSuffix(strings.TrimPrefix(word, "<"), ">"), "unk")
}

func hasLostWord(filler string) bool {
	return strings.ContainsAny(filler, "kK") && slices.ContainsFunc(strings.Fields(filler), isLost)
}
