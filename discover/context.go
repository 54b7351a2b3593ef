package discover

import (
	"slices"

	"slotd/english"
)

// neighbour gives the key by which the unit at i is known to those around it.
func (s *sentence) neighbour(i int) key {
	if i < 0 || i >= len(s.units) {
		return edge
	}
	u := s.units[i]
	switch t := s.tokens[u.to-1]; {
	case u.typ != Untyped:
		return u.key
	case t.use&fullStop != 0:
		return edge
	case u.name:
		return someName
	default:
		return t.key
	}
}

// context gives the features of the place between units from and to.
func (s *sentence) context(from, to int) [4]key {
	left, right := s.neighbour(from-1), s.neighbour(to)
	farLeft, farRight := edge, edge
	if left != edge {
		farLeft = s.neighbour(from - 2)
	}
	if right != edge {
		farRight = s.neighbour(to + 1)
	}
	return [4]key{leftWord.then(left), rightWord.then(right), leftPair.then(farLeft).then(left), rightPair.then(right).then(farRight)}
}

// question gives the tokens with which a prompt asks for something: its
// questions, or else its last sentence.
func (s *sentence) question() []token {
	start, from, to := 0, -1, 0
	for i, t := range s.tokens {
		if t.text == "?" {
			if from < 0 {
				from = start
			}
			to = i + 1
		}
		if t.use&fullStop != 0 && i+1 < len(s.tokens) {
			start = i + 1
		}
	}
	if from < 0 {
		return s.tokens[start:]
	}
	return s.tokens[from:to]
}

// appendPromptCues appends a feature for each word that says what the prompt asks for.
func appendPromptCues(cues []key, prompt *sentence) []key {
	if prompt == nil {
		return cues
	}
	start := len(cues)
	for _, t := range prompt.question() {
		telling := t.content() && !t.capital && t.sign&^(dateUnit|dayPart) == 0 || t.is(english.Question|english.Preposition)
		if cue := promptWord.then(t.stem); telling && !slices.Contains(cues[start:], cue) {
			cues = append(cues, cue)
		}
	}
	return cues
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
