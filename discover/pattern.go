package discover

import (
	"math/bits"
	"slices"
	"strings"
)

// A pattern matches tokens as a regular expression matches letters. Bit i of
// from says that a match may begin at token i, and bit i of the result that
// one ends before token i, so all readings are followed at once.
type pattern func(tokens []token, from uint32) uint32

// longestMatch is the most tokens that a pattern can match.
const longestMatch = 31

// match gives the length of the longest match at the start of tokens.
func (p pattern) match(tokens []token) int {
	return max(0, bits.Len32(p(tokens[:min(len(tokens), longestMatch)], 1))-1)
}

// one matches a token that passes the test.
func one(test func(*word) bool) pattern {
	return func(tokens []token, from uint32) (to uint32) {
		for ; from != 0; from &= from - 1 {
			if i := bits.TrailingZeros32(from); i < len(tokens) && test(tokens[i].word) {
				to |= 2 << i
			}
		}
		return to
	}
}

// signed matches a token with any of the signs.
func signed(s sign) pattern { return one(func(w *word) bool { return w.sign&s != 0 }) }

// anyOf matches any one of the words.
func anyOf(words string) pattern {
	var keys []key
	for text := range strings.FieldsSeq(words) {
		keys = append(keys, keyOf(text))
	}
	return one(func(w *word) bool { return slices.Contains(keys, w.key) })
}

func seq(parts ...pattern) pattern {
	return func(tokens []token, from uint32) uint32 {
		for _, part := range parts {
			if from = part(tokens, from); from == 0 {
				break
			}
		}
		return from
	}
}

func either(choices ...pattern) pattern {
	return func(tokens []token, from uint32) (to uint32) {
		for _, choice := range choices {
			to |= choice(tokens, from)
		}
		return to
	}
}

func maybe(parts ...pattern) pattern {
	p := seq(parts...)
	return func(tokens []token, from uint32) uint32 { return from | p(tokens, from) }
}

// repeated matches its parts any number of times, or not at all.
func repeated(parts ...pattern) pattern {
	p := seq(parts...)
	return func(tokens []token, from uint32) uint32 {
		for next := from; next != 0; from |= next {
			next = p(tokens, next) &^ from
		}
		return from
	}
}
