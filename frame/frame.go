// Package frame tags text with the frames of FrameNet 1.7, so that utterances
// need no parser. Each word or phrase gets the frame that it evokes most often
// in FrameNet's annotated text, or most often before the preposition that
// follows it. The longest phrase wins. Function words and formulae such as
// "good morning" are not targets.
//
// The lexicon is embedded; `make lexicon` generates it anew.
package frame

import (
	"strings"
	"sync"

	"slotd/speech"
)

// Version changes whenever tagging would, so that stored counts can be redone.
// It is a digest of the lexicon and of the tagger's output, checked by a test.
const Version = "c386abadd1476be0"

var tokenBuffers = sync.Pool{New: func() any { return new([]speech.Token) }}

// Append appends the frames of u to dst: the parser's if u is parsed, and else
// the tagger's, in the order of the text. A tagged filler is in lower case with
// a space between its words, and holds no reference to u. Append may be called
// from many goroutines.
func Append(dst []speech.Frame, u *speech.Utterance) []speech.Frame {
	return appendFrames(dst, u, false)
}

// AppendGeneric is Append for comparison with SEMAFOR, which also marks generic
// words: "can", "have", "any", and the "thank" of "thank you".
func AppendGeneric(dst []speech.Frame, u *speech.Utterance) []speech.Frame {
	return appendFrames(dst, u, true)
}

func appendFrames(dst []speech.Frame, u *speech.Utterance, generic bool) []speech.Frame {
	if u.Parsed {
		return append(dst, u.Frames...)
	}
	nodes := lexicon()
	buffer := tokenBuffers.Get().(*[]speech.Token)
	*buffer = speech.AppendTokens((*buffer)[:0], u.Text)
	for tokens := *buffer; len(tokens) > 0; {
		target, length := longestForm(nodes, tokens, generic)
		if target != nil && (generic || !target.generic) {
			dst = append(dst, speech.Frame{Name: target.frame, Filler: target.filler})
		}
		tokens = tokens[length:]
	}
	tokenBuffers.Put(buffer)
	return dst
}

// longestForm finds the longest form that tokens begin with, if any, and says
// how many tokens to move on by. Marks and symbols are in no form.
func longestForm(nodes map[string]*node, tokens []speech.Token, generic bool) (target *node, length int) {
	var room [64]byte
	words := room[:0]
	length = 1
	for i, token := range tokens {
		if i > 0 && joinsWords(tokens[i-1:]) {
			continue
		}
		words = append(words, token.Text...)
		n := nodes[string(words)]
		if n == nil && strings.HasSuffix(token.Text, "'s") {
			n = nodes[string(words[:len(words)-len("'s")])]
		}
		if n == nil {
			break
		}
		if n.frame != "" || n.generic && !generic { // a formula hides its words
			target = n
			if !n.selected { // else the preposition is free to begin the next form
				length = i + 1
			}
		}
		if !n.continues {
			break
		}
		words = append(words, ' ')
	}
	return target, length
}

// joinsWords reports whether the second token is a hyphen that touches the
// first, as in "mother-in-law". One that stands apart is a dash.
func joinsWords(tokens []speech.Token) bool {
	return tokens[1].Text == "-" && tokens[0].End == tokens[1].Start
}
