package discover

import (
	"slices"
	"strings"

	"slotd/english"
)

// A sentence is one text, a caller's or the system's, as tokens and then as units.
type sentence struct {
	text        string
	tokens      []token
	units       []unit
	listsPeople bool // it may: it has "and", and the speaker
	times       int  // that callers said it, in the sample
}

// A token is one word where it stands.
type token struct {
	*word
	start, end int32
	capital    bool  // has a capital that its place does not explain
	opening    bool  // has a capital that its place does explain
	hyphened   bool  // to the token before
	verb       bool  // is used as one
	typ        Type  // of the typed value that it begins
	typed      uint8 // tokens in that value
}

// A unit is a stretch of tokens that acts as one word: a typed value, a phrase, a name or a single word.
type unit struct {
	key      key
	from, to int
	typ      Type
	form     form
	content  bool // it could be an untyped value
	name     bool
	verb     bool
}

// A form marks a unit that a rule of its own has found. Its words say little of its class.
type form uint8

const (
	plainForm   form = iota
	addressForm      // "221 west street"
	partyForm        // "me and my wife"
)

// outside stands before a text's first token and after its last.
var outside = &word{key: edge, stem: edge, class: english.Particle, use: fullStop | partsClauses, mark: true}

func wordAt(tokens []token, i int) *word {
	if i < 0 || i >= len(tokens) {
		return outside
	}
	return tokens[i].word
}

// first gives the first word of unit i.
func (s *sentence) first(i int) *word {
	if i < 0 || i >= len(s.units) {
		return outside
	}
	return s.tokens[s.units[i].from].word
}

// last gives the last token of unit i, which is its head.
func (s *sentence) last(i int) token { return s.tokens[s.units[i].to-1] }

// of gives the tokens of a unit.
func (s *sentence) of(u unit) []token { return s.tokens[u.from:u.to] }

// bytes gives the place in the text of units[from:to].
func (s *sentence) bytes(from, to int) (start, end int) {
	return int(s.tokens[s.units[from].from].start), int(s.last(to - 1).end)
}

// written gives units[from:to] as the text has them.
func (s *sentence) written(from, to int) string {
	start, end := s.bytes(from, to)
	return s.text[start:end]
}

// repeats reports whether s, which may be nil, has all the tokens.
func (s *sentence) repeats(tokens []token) bool {
	if s == nil {
		return false
	}
	for _, t := range tokens {
		if !slices.ContainsFunc(s.tokens, func(other token) bool { return other.key == t.key }) {
			return false
		}
	}
	return true
}

// spell gives tokens in lower case with a space between each two, and no possessive endings.
func spell(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].bare()
	}
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.bare()
	}
	return strings.Join(words, " ")
}

func phraseKey(tokens []token) key {
	k := tokens[0].key
	for _, t := range tokens[1:] {
		k = k.then(t.key)
	}
	return k
}
